"""Dropping the function words that the target lacks, and inserting those that it needs."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from corpora.treebank import Treebank
from mt.counts import Counts, Levels
from mt.factors import folded_words
from mt.keys import context, digests, distinct
from projector.projection.aligned import AlignedSource
from projector.translation.tree_edits import rearrange, relations
from projector.ud.labels import FUNCTION_TAGS, OPEN_CLASSES

INSERTED = {  # the relations that an inserted word may have, and its tags in each
    "advmod": ("PART",),
    "aux": ("AUX",),
    "case": ("ADP", "PART"),
    "cop": ("AUX",),
    "det": ("DET",),
    "expl": ("PRON",),
    "mark": ("ADP", "PART", "SCONJ"),
    "nsubj": ("PRON",),
}
REACH = 3  # words between an unlinked function word and its head, at most
LEAST_EDGES = 5  # projected edges that must agree on what a word is before it may be inserted
LEAST_UNLINKED = 0.3  # the share of its occurrences in which such a word must have no link
SIDES = (-1, 1)


def optional_words(treebank: Treebank) -> Array:
    """The function words that a tree can do without: those with a head and no dependents."""
    leaf = np.bincount(treebank.parents + 1, minlength=treebank.size + 1)[1:] == 0
    return leaf & (treebank.parents >= 0) & treebank.upos.among(*FUNCTION_TAGS)


@dataclass(frozen=True, eq=False)
class Omissions:
    """Which source function words the target leaves out.

    `linked` counts whether a function word is linked when its head is. It is dropped as far as that falls
    below `usual`, the same rate for content words.
    """

    linked: Counts
    usual: float

    @classmethod
    def learn(cls, aligned: AlignedSource, sources: Array) -> Self:
        """Count over the source text. `sources` are its words that have one-to-one links."""
        source = aligned.parsed.treebank
        linked = np.bincount(sources, minlength=source.size) > 0
        under_linked = (source.parents >= 0) & linked[source.parents]
        content = linked[under_linked & source.upos.among(*OPEN_CLASSES)]
        words = np.flatnonzero(under_linked & optional_words(source))
        return cls(
            Counts.of(_word_levels(source, words), linked[words]),
            float((content.sum() + 1) / (len(content) + 1)),
        )

    def draw(self, treebank: Treebank, random: np.random.Generator | None) -> Array:
        """Choose the words to drop: at random, or else those that are left out more often than not."""
        words = np.flatnonzero(optional_words(treebank))
        linked = self.linked.probability_true(_word_levels(treebank, words), self.usual)
        threshold = random.random(len(words)) if random else 0.5
        return np.bincount(words[linked / self.usual < threshold], minlength=treebank.size) > 0


@dataclass(frozen=True, eq=False)
class Insertions:
    """Which target word with no source word stands before or after each kind of head.

    Outcome 0 is none, and `1 + i` is `forms[i]` with `tags[i]` and `deprels[i]`.
    """

    forms: list[str]
    tags: list[str]
    deprels: list[str]
    counts: Counts

    @classmethod
    def learn(cls, aligned: AlignedSource, sources: Array, targets: Array) -> Self:
        """Count unlinked function words beside heads. `sources` and `targets` are the one-to-one links."""
        target = aligned.projection.treebank
        words = folded_words(target.form)
        typical = _typical_uses(target, words)
        outcomes = _outcomes_beside(target, words, typical, _often_unlinked(aligned, words))
        hosts = aligned.parsed.treebank.upos.among(*OPEN_CLASSES)[sources]
        levels = _head_levels(aligned.parsed.treebank, sources[hosts])
        counts = Counts.of(levels, outcomes[:, targets[hosts]].ravel())
        return cls(
            words[typical].strings(),
            target.upos[typical].strings(),
            relations(target)[typical].strings(),
            counts,
        )

    def apply(self, treebank: Treebank, random: np.random.Generator | None) -> tuple[Treebank, Array]:
        """The treebank with words inserted next to their heads, and the old index of each word, or -1."""
        heads, sides, words = self._draw(treebank, random)
        old_words = np.arange(treebank.size)
        order = np.argsort(np.append(3 * old_words, 3 * heads + sides))
        grown = rearrange(
            treebank, np.append(old_words, heads)[order], np.append(treebank.parents, heads)[order]
        )
        columns = {"form": self.forms, "upos": self.tags, "deprel": self.deprels}
        filled: dict[str, Any] = {
            name: Column.concat([getattr(treebank, name), Column.of(strings)[words]])[order]
            for name, strings in columns.items()
        }
        return replace(grown, **filled), np.where(order < treebank.size, order, -1)

    def _draw(self, treebank: Treebank, random: np.random.Generator | None) -> tuple[Array, Array, Array]:
        """The head, side and word of each insertion."""
        heads = np.flatnonzero(treebank.upos.among(*OPEN_CLASSES))
        levels = _head_levels(treebank, heads)
        if random:
            outcomes = self.counts.sample(levels, random)
        else:
            best, _ = self.counts.likeliest(levels, 1)
            outcomes = np.bincount(best.query, best.outcome, len(levels[0])).astype(int)
        heads, sides = np.tile(heads, len(SIDES)), np.repeat(SIDES, len(heads))
        words = np.maximum(outcomes - 1, 0).astype(np.int32)
        new = np.flatnonzero(outcomes > 0)
        # No word gets a second subject or determiner.
        present = context(treebank.parents, digests(relations(treebank).map(_nominal)))
        added = context(heads[new], digests(Column.of(self.deprels)[words[new]]))
        once = np.sort(distinct(added)[0])
        new = new[once[~np.isin(added[once], present)]]
        return heads[new], sides[new], words[new]


def _often_unlinked(aligned: AlignedSource, words: Column) -> Array:
    """The unlinked occurrences of target words that often lack a link, not just in a free translation."""
    linked = np.bincount(aligned.words(aligned.links)[1], minlength=len(words)) > 0
    unlinked = aligned.pairing.target_words[~linked[aligned.pairing.target_words]]
    often = words[unlinked].counts() > LEAST_UNLINKED * words[aligned.pairing.target_words].counts()
    return unlinked[often[words.ids[unlinked]]]


def _outcomes_beside(target: Treebank, words: Column, typical: Array, unlinked: Array) -> Array:
    """For each side of each word, the outcome that depends on it there.

    An unlinked word's head is taken to be the nearest word with the tag, and on the side, that the head has
    in its `typical` use.
    """
    outcome_of = np.zeros(len(words.vocabulary), int)
    outcome_of[words.ids[typical]] = 1 + np.arange(len(typical))
    unlinked = unlinked[outcome_of[words.ids[unlinked]] > 0]
    outcomes = np.zeros((len(SIDES), target.size), int)
    for distance in range(1, REACH + 1):
        outcome = outcome_of[words.ids[unlinked]]
        use = typical[outcome - 1]
        side = np.sign(use - target.parents[use])
        heads = (unlinked - side * distance).clip(0, target.size - 1)
        fits = target.upos.ids[heads] == target.upos.ids[target.parents[use]]
        fits &= target.rows[heads] == target.rows[unlinked]
        outcomes[(side[fits] > 0).astype(int), heads[fits]] = outcome[fits]
        unlinked = unlinked[~fits]
    return outcomes


def _nominal(relation: str) -> str:
    return "nsubj" if relation == "csubj" else relation


def _typical_uses(target: Treebank, words: Column) -> Array:
    """For each target function word, an occurrence with its commonest tag, relation, side and head tag."""
    edges = np.flatnonzero(target.parents >= 0)
    heads, relation = target.parents[edges], relations(target)
    use = words.ids[edges], target.upos.ids[edges], relation.ids[edges], heads < edges, target.upos.ids[heads]
    examples, use_of = distinct(context(*use))
    counts = np.bincount(use_of, minlength=len(examples))
    ranked = np.lexsort((-counts, words.ids[edges[examples]]))
    best = ranked[np.diff(words.ids[edges[examples[ranked]]], prepend=-1) > 0]
    typical = edges[examples[best[counts[best] >= LEAST_EDGES]]]
    uses = zip(target.upos[typical].strings(), relation[typical].strings(), strict=True)
    return typical[[tag in INSERTED.get(deprel, ()) for tag, deprel in uses]]


def _word_levels(treebank: Treebank, words: Array) -> Levels:
    word, tag = digests(folded_words(treebank.form[words])), digests(treebank.upos[words])
    relation = digests(relations(treebank)[words])
    return [context(word, tag, relation), context(word, tag), context(tag)]


def _head_levels(treebank: Treebank, heads: Array) -> Levels:
    """The contexts of the left side of each head, and then of the right side of each."""
    relation = digests(relations(treebank))
    function = np.flatnonzero(treebank.upos.among(*FUNCTION_TAGS) & (treebank.parents >= 0))
    function_words = np.zeros(treebank.size, np.uint64)
    np.add.at(function_words, treebank.parents[function], relation[function])
    sides, heads = np.repeat(np.arange(len(SIDES)), len(heads)), np.tile(heads, len(SIDES))
    tag = context(sides, digests(treebank.upos)[heads])
    return [context(tag, relation[heads], function_words[heads]), context(tag, relation[heads]), tag]
