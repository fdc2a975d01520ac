"""Predicting LEMMA and FEATS, for a model whose treebank has them."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import numpy as np

from corpora.io.archive import State
from corpora.progress import Advance, silent, substage
from corpora.spelling import nfc
from corpora.text import Column
from corpora.treebank import Treebank
from projector.evidence.voting import commonest_values
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.loop import Schedule
from projector.learning.words import Words
from projector.models.context import with_tree
from projector.ud.guidelines import external_tags, fits, without_attribute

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
    *("feats", "feats word", "feats word[-1:]", "feats word[-2:]", "feats word[-3:]"),
    "upos shape prev.shape",
)
SCHEDULE = Schedule(epochs=4, rate=0.15)
MAX_LABELS = 400  # edit scripts or feature sets; time grows with them, and rarer ones are not learnt anyway


def edit_script(form: str, lemma: str) -> str:
    """Describe how a form becomes its lemma, by the changes around their longest common part.

    Its fields, with tabs between them: whether to lower the case, the prefix to take off, the prefix to put
    on, and the same for suffixes.
    """
    lower = lemma == lemma.lower()
    form = form.lower() if lower else form
    start, place, size = SequenceMatcher(None, form, lemma, autojunk=False).find_longest_match()
    return "\t".join(
        ("lower" * lower, form[:start], lemma[:place], form[start + size :], lemma[place + size :])
    )


def apply_edit_script(form: str, script: str) -> str | None:
    """The lemma that an `edit_script` makes of a form, or None if the script does not fit it."""
    lower, old_prefix, prefix, old_suffix, suffix = script.split("\t")
    form = form.lower() if lower else form
    rest = form.removeprefix(old_prefix)
    if not form.startswith(old_prefix) or not rest.endswith(old_suffix):
        return None
    return nfc(prefix + rest.removesuffix(old_suffix) + suffix).strip() or None


def _join_columns(*columns: Column) -> Column:
    """The strings of each word, with tabs between them."""
    codes = np.ravel_multi_index([c.ids for c in columns], [len(c.vocabulary) for c in columns])
    _, first, ids = np.unique(codes, return_index=True, return_inverse=True)
    rows = zip(*(column[first].strings() for column in columns), strict=True)
    return Column(ids.astype(np.int32), list(map("\t".join, rows)))


def _drop_rare(column: Column) -> Column:
    """The column, with its rare strings unknown."""
    common = np.argsort(-column.counts(), kind="stable")[:MAX_LABELS]
    return column.where(~np.isin(column.ids, common), "_")


def _tree_context(words: Words, treebank: Treebank) -> Words:
    return with_tree(words, treebank).with_columns(upos=treebank.upos, deprel=treebank.deprel)


@dataclass(frozen=True, eq=False)
class Lemmatiser:
    """Predicts lemmas.

    A word that was seen with its tag gets its commonest lemma, and any other the likeliest edit script that
    fits.
    """

    known: dict[str, str]  # by form and tag, with a tab between them
    scripts: Classifier

    def lemmas(self, words: Words, treebank: Treebank) -> Column:
        """The lemma of each tagged word."""
        lemmas = _join_columns(treebank.form, treebank.upos).map(lambda key: self.known.get(key, ""))
        new = np.flatnonzero(lemmas.among(""))
        ranks = np.argsort(-self.scripts.scores(words)[new])[:, :20].tolist()
        guesses = Column.of(list(map(self._guess, treebank.form[new].strings(), ranks)))
        places = np.arange(treebank.size)
        places[new] = treebank.size + np.arange(len(new))
        return Column.concat([lemmas, guesses])[places]

    def _guess(self, form: str, scripts: list[int]) -> str:
        return next(filter(None, (apply_edit_script(form, self.scripts.classes[i]) for i in scripts)), form)


def _train_lemmatiser(words: Words, treebank: Treebank, schedule: Schedule, advance: Advance) -> Lemmatiser:
    entries = _join_columns(treebank.form, treebank.upos, treebank.lemma)
    known = commonest_values(_join_columns(treebank.form, treebank.upos), treebank.lemma)
    scripts = entries.map(lambda entry: edit_script(*entry.split("\t")[::2]))
    # New words behave like the rare ones, so each entry teaches once.
    repeated = np.ones(treebank.size, bool)
    repeated[np.unique(entries.ids, return_index=True)[1]] = False
    evidence = _drop_rare(scripts.where(repeated | treebank.lemma.among("_"), "_"))
    return Lemmatiser(known, train_classifier(words, evidence, [LEMMA], schedule, advance))


@dataclass(frozen=True, eq=False)
class Morphology:
    """Predicts FEATS and LEMMA from the finished tree, so that it changes no tag and no edge."""

    features: Classifier | None
    lemmatiser: Lemmatiser | None

    def annotate(self, words: Words, treebank: Treebank) -> Treebank:
        """Fill FEATS and LEMMA. A column that was not learnt is kept."""
        words = _tree_context(words, treebank)
        if self.features:
            labels = self.features.best(self.features.scores(words))
            feats = labels.map(lambda label: label.partition("\t")[2])
            unfit = ~fits(external_tags(feats), treebank.deprel)
            treebank = replace(treebank, feats=feats.where(unfit, without_attribute(feats, "ExtPos")))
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


def train_morphology(treebank: Treebank, seed: int = 0, advance: Advance = silent) -> Morphology | None:
    """Learn each of the two columns from the sentences that have it. None if no sentence has either."""
    schedule, features, lemmatiser = replace(SCHEDULE, seed=seed), None, None
    if len(trees := _sentences_with(treebank, treebank.feats)):
        labels = _drop_rare(_join_columns(trees.upos, trees.feats))
        words = _tree_context(Words.of(trees.text), trees)
        features = train_classifier(words, labels, [FEATS], schedule, substage(advance, 0, 0.6))
    if len(trees := _sentences_with(treebank, treebank.lemma)):
        words = _tree_context(Words.of(trees.text), trees).with_columns(feats=trees.feats)
        lemmatiser = _train_lemmatiser(words, trees, schedule, substage(advance, 0.6, 1))
    return Morphology(features, lemmatiser) if features or lemmatiser else None


def _sentences_with(treebank: Treebank, column: Column) -> Treebank:
    return treebank.take(np.flatnonzero(treebank.sums(~column.among("_"))))
