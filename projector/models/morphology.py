"""LEMMA and FEATS, for a model whose treebank has them."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import numpy as np

from corpora.io.archive import State
from corpora.progress import Advance, share, silent
from corpora.spelling import nfc
from corpora.text import Column
from corpora.treebank import Treebank
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.loop import Schedule
from projector.learning.words import Words
from projector.models.context import with_tree
from projector.ud.guidelines import external_tags, fits

_SPELLING = (
    *("upos", "upos word", "upos shape", "upos word[:2]", "upos word[:4]", "upos word[-2:] length"),
    *(f"upos word[-{n}:]" for n in range(1, 6)),
)
FEATS = (
    *_SPELLING,
    *("upos deprel", "upos deprel word[-2:]", "deprel word", "upos prev.word", "upos next.word"),
    *("upos prev.word[-2:]", "upos next.word[-2:]", "upos deprel head.word[-2:]", "upos marker.word"),
    *("upos leftmost.word", "upos leftmost.deprel leftmost.word[-2:]", "upos deprel head.deprel"),
    *("upos children word[-2:]", "upos deprel head.marker.word", "upos deprel head.leftmost.word"),
)
LEMMA = (
    *_SPELLING,
    "feats",
    "feats word",
    "feats word[-1:]",
    "feats word[-2:]",
    "feats word[-3:]",
    "upos shape prev.shape",
)
SCHEDULE = Schedule(epochs=4, rate=0.15)
COMMONEST = 400  # time grows with their number, and the rarer ones are not learnt anyway


def edit_script(form: str, lemma: str) -> str:
    """The way from a form to its lemma, around their longest common part. `edited` follows it.

    Its fields, with tabs between them: whether to lower the case, the prefix to take off, the prefix to put
    on, and the same for suffixes.
    """
    lower = lemma == lemma.lower()
    form = form.lower() if lower else form
    start, place, size = SequenceMatcher(None, form, lemma, autojunk=False).find_longest_match()
    return "\t".join(
        ("lower" * lower, form[:start], lemma[:place], form[start + size :], lemma[place + size :])
    )


def edited(form: str, script: str) -> str | None:
    """The lemma, or None if the script does not fit the form."""
    lower, old_prefix, prefix, old_suffix, suffix = script.split("\t")
    form = form.lower() if lower else form
    rest = form.removeprefix(old_prefix)
    if not form.startswith(old_prefix) or not rest.endswith(old_suffix):
        return None
    return nfc(prefix + rest.removesuffix(old_suffix) + suffix).strip() or None


def _joined(*columns: Column) -> Column:
    """The strings of each word, with tabs between them."""
    codes = np.ravel_multi_index([c.ids for c in columns], [len(c.vocabulary) for c in columns])
    _, first, ids = np.unique(codes, return_index=True, return_inverse=True)
    rows = zip(*(column[first].strings() for column in columns), strict=True)
    return Column(ids.astype(np.int32), list(map("\t".join, rows)))


def _commonest(column: Column) -> Column:
    """The column, with its rare strings unknown."""
    return column.where(~np.isin(column.ids, np.argsort(-column.counts(), kind="stable")[:COMMONEST]), "_")


def _seen(words: Words, treebank: Treebank) -> Words:
    return with_tree(words, treebank).with_columns(upos=treebank.upos, deprel=treebank.deprel)


@dataclass(frozen=True, eq=False)
class Lemmatiser:
    """A word seen with its tag keeps its commonest lemma. Any other takes the likeliest script that fits."""

    known: dict[str, str]  # by form and tag, with a tab between them
    scripts: Classifier

    def lemmas(self, words: Words, treebank: Treebank) -> Column:
        lemmas = _joined(treebank.form, treebank.upos).map(lambda key: self.known.get(key, ""))
        new = np.flatnonzero(lemmas.among(""))
        ranks = np.argsort(-self.scripts.scores(words)[new])[:, :20].tolist()
        guesses = Column.of(list(map(self._guess, treebank.form[new].strings(), ranks)))
        places = np.arange(treebank.size)
        places[new] = treebank.size + np.arange(len(new))
        return Column.concat([lemmas, guesses])[places]

    def _guess(self, form: str, scripts: list[int]) -> str:
        return next(filter(None, (edited(form, self.scripts.classes[i]) for i in scripts)), form)


def _train_lemmatiser(words: Words, treebank: Treebank, schedule: Schedule, advance: Advance) -> Lemmatiser:
    entries = _joined(treebank.form, treebank.upos, treebank.lemma)
    rarest_first = (
        entries.vocabulary[i].rpartition("\t") for i in np.argsort(entries.counts(), kind="stable")
    )
    known = {key: lemma for key, _, lemma in rarest_first if lemma != "_"}
    scripts = entries.map(lambda entry: edit_script(*entry.split("\t")[::2]))
    # New words behave like the rare ones, so each entry teaches once.
    repeated = np.ones(treebank.size, bool)
    repeated[np.unique(entries.ids, return_index=True)[1]] = False
    evidence = _commonest(scripts.where(repeated | treebank.lemma.among("_"), "_"))
    return Lemmatiser(known, train_classifier(words, evidence, [LEMMA], schedule, advance))


@dataclass(frozen=True, eq=False)
class Morphology:
    """It reads the finished tree, so it changes no tag and no edge. A column that was not learnt is kept."""

    features: Classifier | None
    lemmatiser: Lemmatiser | None

    def annotate(self, words: Words, treebank: Treebank) -> Treebank:
        words = _seen(words, treebank)
        if self.features:
            feats = self.features.best(self.features.scores(words)).map(
                lambda label: label.partition("\t")[2]
            )
            unfit = ~fits(external_tags(feats), treebank.deprel)
            treebank = replace(treebank, feats=feats.where(unfit, feats.map(_without_external_tag)))
        if self.lemmatiser:
            lemmas = self.lemmatiser.lemmas(words.with_columns(feats=treebank.feats), treebank)
            treebank = replace(treebank, lemma=lemmas)
        return treebank

    def state(self) -> State:
        state: State = {"features": self.features and self.features.state()}
        if self.lemmatiser:
            state |= {"known": self.lemmatiser.known, "scripts": self.lemmatiser.scripts.state()}
        return state

    @classmethod
    def from_state(cls, state: State) -> "Morphology":
        return cls(
            state["features"] and Classifier.from_state(state["features"]),
            Lemmatiser(state["known"], Classifier.from_state(state["scripts"])) if "known" in state else None,
        )


def _without_external_tag(feats: str) -> str:
    return "|".join(pair for pair in feats.split("|") if not pair.startswith("ExtPos=")) or "_"


def train_morphology(treebank: Treebank, seed: int = 0, advance: Advance = silent) -> Morphology | None:
    """Learn each of the two columns from the sentences that have it. None if no sentence has either."""
    schedule, features, lemmatiser = replace(SCHEDULE, seed=seed), None, None
    if len(trees := _having(treebank, treebank.feats)):
        labels = _commonest(_joined(trees.upos, trees.feats))
        words = _seen(Words.of(trees.text), trees)
        features = train_classifier(words, labels, [FEATS], schedule, share(advance, 0, 0.6))
    if len(trees := _having(treebank, treebank.lemma)):
        words = _seen(Words.of(trees.text), trees).with_columns(feats=trees.feats)
        lemmatiser = _train_lemmatiser(words, trees, schedule, share(advance, 0.6, 1))
    return Morphology(features, lemmatiser) if features or lemmatiser else None


def _having(treebank: Treebank, column: Column) -> Treebank:
    return treebank.take(np.flatnonzero(treebank.sums(~column.among("_"))))
