"""Putting each head's dependents in another language's order, as in the Galactic Dependencies.

A family is a head with its dependents. Each family is ordered on its own, so subtrees move whole.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array, Rows, offsets_of, ranges
from corpora.treebank import Treebank
from mt.counts import Counts, Levels
from mt.keys import context, digests
from projector.evidence.grammar import actual_sides
from projector.translation.tree_edits import relations
from projector.ud.labels import HEAD_FIRST

EVIDENCE = 5  # pairs seen in the target at which half of the swaps are made
NOISE = 0.1  # a smaller share of swaps is taken for chance
SAME_SIDE = (*HEAD_FIRST, "goeswith", "punct")  # never cross their heads
FORBIDDEN = 1e3  # a cost that no gain outweighs
LARGEST_FAMILY = 100  # a larger one is a list, and keeps its order


class _Families(NamedTuple):
    """A row per word: itself and its dependents, from left to right; and every two members of a row."""

    rows: Rows
    members: Array
    left: Array
    right: Array

    @classmethod
    def of(cls, treebank: Treebank) -> Self:
        """Collect the families of whole or partial trees."""
        dependents = np.flatnonzero(treebank.parents >= 0)
        heads = np.append(np.arange(treebank.size), treebank.parents[dependents])
        members = np.append(np.arange(treebank.size), dependents)
        rows = Rows(offsets_of(np.bincount(heads, minlength=treebank.size)))
        sizes = rows.lengths[rows.rows]
        later = (sizes - rows.positions - 1) * (sizes <= LARGEST_FAMILY)
        places = np.arange(rows.size)
        members = members[np.argsort(heads * treebank.size + members)]
        return cls(rows, members, np.repeat(places, later), ranges(places + 1, later))

    def side_gains(self, sides: Array) -> Array:
        """For each pair, a decisive gain or cost if its swap puts a dependent on or off its given side."""
        heads, left, right = self.rows.rows[self.left], self.members[self.left], self.members[self.right]
        return FORBIDDEN / 2 * ((right == heads) * sides[left] - (left == heads) * sides[right])

    def levels(self, treebank: Treebank) -> tuple[Levels, Array]:
        """The contexts of each pair, which ignore its order; and its order: 0, 1, or -1 between equals."""
        heads = self.rows.rows
        tags = digests(treebank.upos)
        relation = digests(relations(treebank))[self.members]
        relation[self.members == heads] = 0
        kind = context(relation, tags[self.members])
        a, b, head = self.left, self.right, tags[heads[self.left]]
        order = np.where(relation[a] == relation[b], -1, relation[a] < relation[b])
        coarse = context(head, relation[a] + relation[b])
        return [context(coarse, kind[a] + kind[b]), coarse], order


@dataclass(frozen=True, eq=False)
class WordOrder:
    """Which of two members of a family comes first, counted over whole or partial trees."""

    counts: Counts

    @classmethod
    def of(cls, treebank: Treebank) -> Self:
        """Count the order of every two members of a family that differ in relation."""
        levels, order = _Families.of(treebank).levels(treebank)
        return cls(Counts.of([level[order >= 0] for level in levels], order[order >= 0]))


def reorder_words(
    treebank: Treebank,
    source: WordOrder,
    target: WordOrder,
    new: Array,
    random: np.random.Generator | None,
    boost: float = 1,
    sides: Array | None = None,
) -> Array:
    """The words of the treebank, in a new order within each sentence.

    Two members of a family swap often enough to turn the source's order into the target's, times `boost`.
    So what both orders share, such as the style of a Bible, moves nothing. Without `random`, the likelier
    order wins. `new` words keep their side of the head, and go where the target has them among their sisters.
    A word with one of `sides` other than 0 ends up on that side of its head.
    """
    families = _Families.of(treebank)
    levels, order = families.levels(treebank)
    usual = source.counts.probability(levels, order, 0.5)
    wanted = target.counts.probability(levels, order, usual)
    seen = target.counts.seen(levels[-1])
    swap = boost * (1 - wanted / usual).clip(min=0) * seen / (seen + EVIDENCE) * (order >= 0)
    # One threshold serves a whole family, so that a word can pass several others at once.
    threshold = random.uniform(NOISE, 1, treebank.size) if random else np.full(treebank.size, 0.5)
    heads = families.rows.rows[families.left]
    gains = swap - threshold[heads]

    relation = relations(treebank)
    left, right = families.members[families.left], families.members[families.right]
    marks, same_side = relation.among("punct"), relation.among(*SAME_SIDE) | new
    gains[marks[left] | marks[right]] = -NOISE
    gains = np.where((new[left] | new[right]) & (order >= 0), 1 - 2 * wanted, gains)
    gains[(left == heads) & same_side[right] | (right == heads) & same_side[left]] = -FORBIDDEN
    if sides is not None:
        gains = np.where((forced := families.side_gains(sides * ~same_side)) != 0, forced, gains)
    return _apply_gains(treebank, families, gains)


def to_sides(treebank: Treebank, sides: Array) -> Array:
    """The words of the treebank, each on its given side of its head, with the fewest other swaps."""
    families = _Families.of(treebank)
    left, right = families.members[families.left], families.members[families.right]
    sides = np.where(sides == 0, actual_sides(treebank), sides)
    marks = relations(treebank).among("punct")
    return _apply_gains(
        treebank, families, families.side_gains(sides) - NOISE * (1 + (marks[left] | marks[right]))
    )


def _apply_gains(treebank: Treebank, families: _Families, gains: Array) -> Array:
    """The words in the order that gains the most, given a gain for swapping each pair of `families`."""
    members = _arrange(families.rows.offsets, families.members, gains)
    # Sentences with no swap keep their crossing edges.
    moved = np.bincount(treebank.rows[members[members != families.members]], minlength=len(treebank)) > 0
    words = _linearise(families.rows.offsets, members, np.flatnonzero(treebank.parents < 0))
    return np.where(moved[treebank.rows], words, np.arange(treebank.size))


@kernel
def _arrange(offsets: Array, members: Array, gains: Array) -> Array:
    """Move one member at a time to where the gains of the swapped pairs add up to most."""
    arranged = members.copy()
    pair = 0
    for family in range(len(offsets) - 1):
        start, n = offsets[family], offsets[family + 1] - offsets[family]
        if not 1 < n <= LARGEST_FAMILY:
            continue
        passing = np.zeros((n, n))  # the gain when the first, standing left of the second, passes it
        for i in range(n):
            for j in range(i + 1, n):
                passing[i, j], passing[j, i] = gains[pair], -gains[pair]
                pair += 1
        order = np.arange(n)
        while True:
            best, origin, goal = 1e-9, 0, 0
            for i in range(n):
                for step in (-1, 1):
                    gain = 0.0
                    for j in range(i + step, n if step > 0 else -1, step):
                        gain += step * passing[order[i], order[j]]
                        if gain > best:
                            best, origin, goal = gain, i, j
            if origin == goal:
                break
            step = 1 if goal > origin else -1
            for i in range(origin, goal, step):
                order[i], order[i + step] = order[i + step], order[i]
        for i in range(n):
            arranged[start + i] = members[start + order[i]]
    return arranged


@kernel
def _linearise(offsets: Array, members: Array, roots: Array) -> Array:
    words, stack = np.empty(len(offsets) - 1, np.int64), np.empty(len(members), np.int64)
    opened = np.zeros(len(words), np.bool_)
    written = 0
    for root in roots:
        stack[0], depth = root, 1
        while depth:
            depth -= 1
            word = stack[depth]
            if opened[word]:
                words[written] = word
                written += 1
                continue
            opened[word] = True
            for k in range(offsets[word + 1] - 1, offsets[word] - 1, -1):
                stack[depth] = members[k]
                depth += 1
    return words
