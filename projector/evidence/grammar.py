"""What is believed of the target's grammar: word order, clitics, and words with no counterpart."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

import numpy as np

from corpora.io.archive import State
from corpora.ragged import Array
from corpora.spelling import fold
from corpora.treebank import UNKNOWN, Treebank
from projector.evidence.word_list import WordList
from projector.ud.labels import universal

BEFORE, EITHER, AFTER = -1, 0, 1  # where a dependent stands, beside its head
SIDE_NAMES = {BEFORE: "before", EITHER: "either", AFTER: "after"}
STATED = "as you stated"  # in place of evidence

# A side for each relation. A key such as "case of" is an exception for one function word of the source.
Sides = dict[str, int]

_LIKELIER = 0.6  # the share of the evidence that a side needs to be forced
_DIFFERENT = 0.3  # and how far that share must be from the source's
_NOMINALS, _PREDICATES = ("NOUN", "PROPN", "PRON"), ("VERB", "ADJ")
# What UD says of a function word in each relation: its tag, and the tags of its usual heads.
PARTICLES = {
    "case": ("ADP", _NOMINALS),
    "det": ("DET", _NOMINALS),
    "clf": ("NOUN", ("NUM",)),
    "mark": ("SCONJ", _PREDICATES),
    "aux": ("AUX", ("VERB",)),
    "advmod": ("PART", (*_PREDICATES, *_NOMINALS)),
    "cop": ("AUX", ("ADJ", *_NOMINALS)),
    "cc": ("CCONJ", (*_PREDICATES, *_NOMINALS)),
}


@dataclass(frozen=True)
class Grammar:
    """A grammar, stated by a linguist or inferred. What is missing or None is left open."""

    order: Sides = field(default_factory=dict)
    prefixes: list[str] | None = None  # clitics
    suffixes: list[str] | None = None
    absent: list[str] | None = None  # function words of the first source that the target lacks
    # Function words of the target that the sources lack, each with its relation and its side.
    particles: list[tuple[str, str, int]] | None = None
    evidence: dict[str, str] = field(default_factory=dict, compare=False)  # remarks, by key in grammar.toml
    shares: dict[str, float] = field(default_factory=dict, compare=False)  # of the evidence, for `AFTER`

    @property
    def has_clitics(self) -> bool:
        return bool(self.prefixes or self.suffixes)

    @property
    def stated_order(self) -> Sides:
        """The sides that a linguist stated."""
        return {key: side for key, side in self.order.items() if self.evidence.get(key) == STATED}

    def only_clitics(self) -> "Grammar":
        """What this grammar says of clitics, with all else left open."""
        evidence = {key: text for key, text in self.evidence.items() if key in ("prefixes", "suffixes")}
        return Grammar(prefixes=self.prefixes, suffixes=self.suffixes, evidence=evidence)

    def overruled(self, stated: "Grammar") -> Self:
        """This grammar, with all that `stated` says in place of its own beliefs."""
        lists: dict[str, Any] = {name: x for name, x in vars(stated).items() if isinstance(x, list)}
        order = {key: side for key, side in self.order.items() if key.split()[0] not in stated.order}
        shares = {key: share for key, share in self.shares.items() if key in order}
        evidence = self.evidence | stated.evidence
        return replace(self, order=order | stated.order, shares=shares, evidence=evidence, **lists)

    def moves(self, source: Treebank) -> Sides:
        """The sides for a source to be aligned in: those stated, and those that clearly differ from its own.

        Where both languages mostly agree, a translation tends to share the source's exceptions too.
        """
        sides, actual = dict(self.order), actual_sides(source)
        for key, share in self.shares.items():
            uses = actual[wanted_sides(source, {key: AFTER}) != EITHER]
            differs = len(uses) and abs(share - (uses == AFTER).mean()) >= _DIFFERENT
            sides[key] = side_of(share, _LIKELIER) if differs else EITHER
        return sides

    def constrain(self, trees: Treebank) -> Treebank:
        """Partial trees without the edges that point against this grammar's order."""
        wrong = wanted_sides(trees, self.order) * actual_sides(trees) < 0
        head = np.where(wrong, UNKNOWN, trees.head).astype(np.int32)
        return replace(trees, head=head, deprel=trees.deprel.where(wrong, "_")) if wrong.any() else trees

    def word_list(self) -> WordList:
        """The tags and relations that the particles may have."""
        words = WordList()
        for word, relation, _ in self.particles or ():
            words.tags.setdefault(word, []).append(PARTICLES[relation][0])
            words.relations.setdefault(word, []).append(relation)
        return words

    def state(self) -> State:
        return asdict(replace(self, evidence={}, shares={}))

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(**state)


NO_CLITICS = Grammar(prefixes=[], suffixes=[])


def side_of(share_after: float, needed: float) -> int:
    """The side that has the `needed` share of the evidence, if one has."""
    return AFTER if share_after >= needed else BEFORE if 1 - share_after >= needed else EITHER


def actual_sides(trees: Treebank) -> Array:
    """The side of its head on which each word stands, and `EITHER` for a word without one."""
    return np.sign(np.arange(trees.size) - trees.parents) * (trees.parents >= 0)


def wanted_sides(trees: Treebank, sides: Sides) -> Array:
    """The side that `sides` gives each word."""
    relations = trees.deprel.map(universal)
    wanted = relations.apply(lambda relation: sides.get(relation, EITHER), np.int8)
    for relation in {key.split()[0] for key in sides if " " in key}:
        words, usual = np.flatnonzero(relations.among(relation)), sides.get(relation, EITHER)
        keys = trees.form[words].compact().map(fold)
        wanted[words] = np.array([sides.get(f"{relation} {key}", usual) for key in keys.vocabulary])[keys.ids]
    return wanted
