"""The linguist's word list: what tags and relations words may have, their glosses, and what is banned."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

import numpy as np

from corpora.errors import InputError
from corpora.io.archive import State
from corpora.ragged import Array
from corpora.spelling import fold
from corpora.text import Bitext, Column, Text
from corpora.treebank import ROOT, UNKNOWN, Treebank
from projector.evidence.distribution import Distribution
from projector.ud.labels import universal

Entries = dict[str, list[str]]

_UNSEEN = np.float32(1e-12)  # the chance of an allowed label that the classifier rules out


@dataclass(frozen=True)
class WordList:
    """The tags, relations and glosses that a linguist has given to words.

    Words are spelt as `corpora.spelling.fold` leaves them. To constrain an annotation makes it obey the list;
    the empty list changes nothing.
    """

    tags: Entries = field(default_factory=dict)
    relations: Entries = field(default_factory=dict)  # any word may be the root as well
    glosses: dict[str, str] = field(default_factory=dict)
    banned: list[str] = field(default_factory=list)  # tags and relations that only listed words may have

    def __or__(self, other: "WordList") -> "WordList":
        """Both lists. Where they differ on a word, `other` is right."""
        banned = sorted({*self.banned, *other.banned})
        return WordList(
            self.tags | other.tags, self.relations | other.relations, self.glosses | other.glosses, banned
        )

    def constrain_tags(self, tags: Distribution, forms: Column) -> Distribution:
        """Remove from a tagger's choices the tags that the list rules out."""
        return self._restrict(tags, forms, self.tags)

    def constrain_labels(self, labels: Distribution, forms: Column) -> Distribution:
        """Remove from a labeller's choices the relations that the list rules out."""
        return self._restrict(labels, forms, self.relations)

    def constrain_projected(self, treebank: Treebank) -> Treebank:
        """Make projected trees obey the list. A wrong tag shows a wrong link, so its edges are dropped."""
        if not (self.tags or self.relations or self.banned):
            return treebank
        upos, wrong = self._correct(treebank.upos, treebank.form, self.tags)
        cut = wrong | np.append(wrong, False)[treebank.parents]
        deprel, _ = self._correct(treebank.deprel.where(cut, "_"), treebank.form, self.relations)
        head = np.where(cut, UNKNOWN, treebank.head).astype(np.int32)
        return replace(treebank, upos=upos, head=head, deprel=deprel.where(head == ROOT, treebank.deprel))

    def constrain_translated(self, treebank: Treebank, seed: int = 0) -> Treebank:
        """Make translated trees obey the list.

        Their trees are right and their words may be wrong, so a word that may not have its tag is replaced by
        a listed word that may.
        """
        if not self.tags:
            return self.constrain_projected(treebank)
        upos, wrong = self._correct(treebank.upos, treebank.form, self.tags)
        listed, random = treebank.form.map(fold).among(*self.tags), np.random.default_rng(seed)
        words = np.arange(treebank.size)
        for tag in sorted(treebank.upos[wrong].compact().vocabulary):
            places, others = wrong & treebank.upos.among(tag), np.flatnonzero(listed & upos.among(tag))
            if len(others):
                words[places] = random.choice(others, places.sum())
        return self.constrain_projected(replace(treebank, form=treebank.form[words]))

    def glossary(self) -> Bitext | None:
        """The glosses as source and the words as target, for the aligner."""
        if not self.glosses:
            return None
        return Bitext(Text.of(map(str.split, self.glosses.values())), Text.of(map(str.split, self.glosses)))

    def _allowed_classes(
        self, forms: Column, classes: Sequence[str], entries: Entries
    ) -> tuple[Array, Array]:
        """The classes that each entry allows, with a last row for other words, and each word's row."""
        rows = [_is_named(classes, listed) for listed in entries.values()]
        table = np.array([*rows, ~_is_named(classes, self.banned)])
        return table, forms.compact().map(fold).index(list(entries))

    def _restrict(self, choices: Distribution, forms: Column, entries: Entries) -> Distribution:
        if not entries and not _is_named(choices.classes, self.banned).any():
            return choices
        choices = choices.including(label for listed in entries.values() for label in listed)
        table, rows = self._allowed_classes(forms, choices.classes, entries)
        if not table[-1].any():
            raise InputError("the word list bans all that the model knows; ban less")
        weights = (choices.probabilities + _UNSEEN) * table[rows]
        return Distribution(choices.classes, weights / weights.sum(1, keepdims=True))

    def _correct(self, labels: Column, forms: Column, entries: Entries) -> tuple[Column, Array]:
        """Replace each ruled-out label by the word's only listed one, or "_". Also say which were wrong."""
        table, rows = self._allowed_classes(forms, labels.vocabulary, entries)
        unfit = ~table[rows, labels.ids]
        sole = Column.of([listed[0] if len(listed) == 1 else "_" for listed in entries.values()] + ["_"])
        return labels.where(unfit, sole[rows]), unfit & ~labels.among("_")

    def state(self) -> State:
        return asdict(self)

    @classmethod
    def from_state(cls, state: State) -> "WordList":
        return cls(**state)


def _is_named(classes: Sequence[str], names: Sequence[str]) -> Array:
    """Which classes are among the names. A relation's name stands for its subtypes too."""
    return np.array([label in names or universal(label) in names for label in classes])
