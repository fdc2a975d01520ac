"""Word links of a bitext."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from corpora.ragged import Array, Rows, offsets_of
from corpora.text import Bitext


def spread_offsets(rows: Rows, places: Array, size: int) -> Array:
    """The offsets of `size` rows: these at the rising `places`, and empty ones between."""
    lengths = np.zeros(size, np.int64)
    lengths[places] = rows.lengths
    return offsets_of(lengths)


@dataclass(frozen=True, eq=False)
class Links(Rows):
    """A row of links per sentence pair: 0-based int32 word positions, and a float32 probability."""

    source: Array
    target: Array
    probability: Array

    def __post_init__(self) -> None:
        self.check(self.source, self.target, self.probability)

    @classmethod
    def of(cls, rows: Sequence[Sequence[tuple[int, int]]]) -> "Links":
        """Certain links, from a list of (source, target) positions per pair."""
        source, target = np.array([link for row in rows for link in row], np.int32).reshape(-1, 2).T.copy()
        return cls(offsets_of([len(row) for row in rows]), source, target, np.ones(len(source), np.float32))

    @classmethod
    def concat(cls, parts: Sequence["Links"]) -> "Links":
        """Join the rows of several parts."""
        columns = zip(*((p.lengths, p.source, p.target, p.probability) for p in parts), strict=True)
        lengths, *rest = map(np.concatenate, columns)
        return cls(offsets_of(lengths), *rest)

    @overload
    def __getitem__(self, pair: int) -> list[tuple[int, int]]: ...

    @overload
    def __getitem__(self, pair: slice) -> list[list[tuple[int, int]]]: ...

    def __getitem__(self, pair: int | slice) -> list[tuple[int, int]] | list[list[tuple[int, int]]]:
        """One row, or a list of rows, as a list of lists would give them."""
        chosen = range(len(self))[pair]
        if isinstance(chosen, range):
            return [self[i] for i in chosen]
        span = self.span(chosen)
        return list(zip(self.source[span].tolist(), self.target[span].tolist(), strict=True))

    def __iter__(self) -> Iterator[list[tuple[int, int]]]:
        return (self[i] for i in range(len(self)))

    def words(self, bitext: Bitext) -> tuple[Array, Array]:
        """Each link's two words, as indices among all the words of their side."""
        return bitext.source.offsets[self.rows] + self.source, bitext.target.offsets[self.rows] + self.target

    def codes(self) -> Array:
        """An int64 per link: its pair, then 16 bits for each position."""
        return (self.rows.astype(np.int64) << 16 | self.source) << 16 | self.target

    def spread(self, pairs: Array, size: int) -> "Links":
        """Undo `take` of rising `pairs` from `size` rows: the other rows are empty."""
        return Links(spread_offsets(self, pairs, size), self.source, self.target, self.probability)

    def in_order(self) -> "Links":
        """The same links, by source and then target position within each pair."""
        order = np.argsort(self.codes(), kind="stable")
        return Links(self.offsets, self.source[order], self.target[order], self.probability[order])

    def keep(self, mask: Array) -> "Links":
        """The links where `mask` is true, in the same rows."""
        offsets = offsets_of(mask)[self.offsets]
        return Links(offsets, self.source[mask], self.target[mask], self.probability[mask])

    def take(self, pairs: Array) -> "Links":
        """The rows of these pairs."""
        offsets, links = self.select(pairs)
        return Links(offsets, self.source[links], self.target[links], self.probability[links])

    def outside(self, bitext: Bitext) -> Array:
        """Which links point beyond their sentences."""
        source, target = bitext.source.lengths[self.rows], bitext.target.lengths[self.rows]
        return (self.source >= source) | (self.target >= target)

    def pair_scores(self, bitext: Bitext) -> Array:
        """For each pair, the mean probability of its words' best links: low for a mistranslation."""
        total = np.zeros(len(self))
        for text, words in zip((bitext.source, bitext.target), self.words(bitext), strict=True):
            best = np.zeros(text.size, np.float32)
            np.maximum.at(best, words, self.probability)
            total += text.sums(best)
        return total / np.maximum(bitext.source.lengths + bitext.target.lengths, 1)

    def one_to_one(self, bitext: Bitext, threshold: float = 0.5) -> "Links":
        """The links above `threshold` that share no word with another such link."""
        sure = self.keep(self.probability > threshold)
        source, target = sure.words(bitext)
        return sure.keep((np.bincount(source)[source] == 1) & (np.bincount(target)[target] == 1))
