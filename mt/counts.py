"""Distributions given a chain of ever wider contexts, interpolated as by Witten and Bell.

A context is a 64-bit hash. Callers pass `levels`: an array of contexts per level, the narrowest first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array, offsets_of, ranges
from mt.keys import distinct

Levels = Sequence[Array]

_BITS = np.uint64(24)  # an entry is a context whose lowest bits have made room for an outcome
_OUTCOME = np.uint64((1 << 24) - 1)
_NEGLIGIBLE = 0.01  # `likeliest` saves time by passing over smaller shares


class Choices(NamedTuple):
    """Possible outcomes, each with its probability and the number of the query that it answers."""

    query: Array
    outcome: Array
    probability: Array

    def where(self, mask: Array) -> "Choices":
        """The choices where `mask` is true."""
        return Choices(*(column[mask] for column in self))

    def scale(self, factors: Array) -> "Choices":
        """Multiply by a factor per query."""
        return self._replace(probability=self.probability * factors[self.query])

    def for_items(self, queries: Array) -> "Choices":
        """Copy the choices of `queries[i]` to each item i. The choices must be sorted by query."""
        lengths = np.bincount(self.query, minlength=queries.max(initial=0) + 1)
        found = ranges(offsets_of(lengths)[queries], lengths[queries])
        items = np.repeat(np.arange(len(queries)), lengths[queries])
        return Choices(items, self.outcome[found], self.probability[found])

    def ranks(self) -> Array:
        """Each choice's place among those of its query, the likeliest first."""
        bits = self.probability.astype(np.float32).view(np.int32).astype(np.int64)
        falling = np.where(bits < 0, bits + (1 << 31), ~bits) + (1 << 31)  # floats sort as these integers do
        order = np.argsort(self.query.astype(np.int64) << 32 | falling, kind="stable")
        ranks = np.empty(len(order), np.int64)
        ranks[order] = np.arange(len(order)) - offsets_of(np.bincount(self.query))[self.query[order]]
        return ranks


def merge(parts: Sequence[Choices], limit: int) -> Choices:
    """Add up the parts, and keep the `limit` likeliest outcomes of each query, sorted by query."""
    query, outcome, probability = (np.concatenate(column) for column in zip(*parts, strict=True))
    examples, inverse = distinct(query.astype(np.int64) << 32 | outcome)
    merged = Choices(query[examples], outcome[examples], np.bincount(inverse, probability, len(examples)))
    return merged.where(merged.ranks() < limit)


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each outcome, an integer below 2 ** 24, was seen in each context."""

    entries: Array
    counts: Array

    @classmethod
    def of(cls, levels: Levels, outcomes: Array | Sequence[Array]) -> Self:
        """Count outcomes in their contexts. `outcomes` is one array for all levels, or an array for each."""
        each = [outcomes] * len(levels) if isinstance(outcomes, np.ndarray) else outcomes
        entries = np.concatenate([_entries(*pair) for pair in zip(levels, each, strict=True)])
        entries, counts = np.unique(entries, return_counts=True)
        return cls(entries, counts.astype(np.int32))

    def seen(self, contexts: Array) -> Array:
        """How often each context occurred."""
        return self._totals[self._rows(contexts)]

    def probability(self, levels: Levels, outcomes: Array, prior: Array | float = 0.0) -> Array:
        """The probability of each outcome; `prior` is what it has when no context was ever seen."""
        shares, rest = self._shares(levels)
        counts = np.append(self.counts, 0)
        probability = rest * prior
        for contexts, (_, share) in zip(levels, shares, strict=True):
            probability += share * counts[_find(self.entries, _entries(contexts, outcomes))]
        return probability

    def probability_true(self, levels: Levels, prior: Array | float = 0.0) -> Array:
        """The probability of True, where the outcomes that were counted are booleans."""
        return self.probability(levels, np.ones(len(levels[0]), int), prior)

    def likeliest(self, levels: Levels, limit: int) -> tuple[Choices, Array]:
        """Up to `limit` outcomes per query, and the probability that is left for outcomes never seen."""
        shares, rest = self._shares(levels)
        entries, offsets = self._common
        parts = []
        for rows, share in shares:
            lengths = np.diff(offsets)[rows] * (share * self._totals[rows] > _NEGLIGIBLE)
            found = entries[ranges(offsets[rows], lengths)]
            query = np.repeat(np.arange(len(rows)), lengths)
            parts.append(Choices(query, self._outcomes(found), share[query] * self.counts[found]))
        return merge(parts, limit), rest

    def sample(self, levels: Levels, random: np.random.Generator) -> Array:
        """An outcome per query, or -1 where no context was ever seen."""
        shares, rest = self._shares(levels)
        point = random.random(len(rest)) * (1 - rest)
        before = offsets_of(self.counts)
        outcomes = np.full(len(rest), -1)
        for rows, share in shares:
            mass = share * self._totals[rows]
            here = np.flatnonzero((point >= 0) & (point < mass))
            event = before[self._offsets[rows[here]]] + (point[here] / share[here]).astype(np.int64)
            outcomes[here] = self._outcomes(np.searchsorted(before[:-1], event, "right") - 1)
            point -= mass
        return outcomes

    def _shares(self, levels: Levels) -> tuple[list[tuple[Array, Array]], Array]:
        """At each level, the queries' rows and the probability that one count is worth; then the rest."""
        rest = np.ones(len(levels[0]))
        shares = []
        for contexts in levels:
            rows = self._rows(contexts)
            totals = self._totals[rows]
            share = rest / np.maximum(totals + np.diff(self._offsets)[rows], 1)
            shares.append((rows, share))
            rest = rest - share * totals
        return shares, rest

    def _rows(self, contexts: Array) -> Array:
        return _find(self._contexts, contexts & ~_OUTCOME)

    def _outcomes(self, entries: Array) -> Array:
        return (self.entries[entries] & _OUTCOME).astype(np.int64)

    @cached_property
    def _offsets(self) -> Array:
        """A row of entries per context, and an empty one for contexts never seen."""
        starts = np.flatnonzero(np.diff(self.entries >> _BITS, prepend=~np.uint64(0)))
        return np.append(starts, [len(self.entries)] * 2)

    @cached_property
    def _contexts(self) -> Array:
        return self.entries[self._offsets[:-2]] & ~_OUTCOME

    @cached_property
    def _totals(self) -> Array:
        return np.diff(offsets_of(self.counts)[self._offsets])

    @cached_property
    def _common(self) -> tuple[Array, Array]:
        """The entries worth offering, with the offsets of their rows: all but the long tails."""
        largest = np.maximum.reduceat(np.append(self.counts, 0), self._offsets[:-1])
        common = self.counts >= _NEGLIGIBLE * np.repeat(largest, np.diff(self._offsets))
        return np.flatnonzero(common), offsets_of(common)[self._offsets]


def _entries(contexts: Array, outcomes: Array) -> Array:
    return contexts & ~_OUTCOME | outcomes.astype(np.uint64) & _OUTCOME


@kernel
def _find(haystack: Array, needles: Array) -> Array:
    """The index of each needle in a sorted array, or the array's length.

    Hashes spread evenly, so a needle's value tells about where it lies, and the search widens from there.
    """
    n = len(haystack)
    places = np.full(len(needles), n)
    for i in range(len(needles) if n else 0):
        needle = needles[i]
        low = high = min(int(needle / 2.0**64 * n), n - 1)
        step = 16
        while low > 0 and haystack[low] > needle:
            low, high, step = max(low - step, 0), low, step * 4
        while high < n - 1 and haystack[high] < needle:
            low, high, step = high, min(high + step, n - 1), step * 4
        while low < high:
            middle = (low + high) // 2
            if haystack[middle] < needle:
                low = middle + 1
            else:
                high = middle
        if haystack[low] == needle:
            places[i] = low
    return places
