"""Sparse tables over pairs of word types, and the cells of a bitext.

A sentence pair of n and m words has n * m cells, source word by source word, and the pairs' cells lie end to
end. Nothing here hashes: work is grouped by source type, whose row is spread over a dense scratch array.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array, Rows, offsets_of
from corpora.text import Bitext


def cell_offsets(bitext: Bitext) -> Array:
    """Where each sentence pair's cells begin, and where the last ones end."""
    return offsets_of(bitext.source.lengths * bitext.target.lengths)


def outer_cells(bitext: Bitext, weights: Sequence[Array]) -> Array:
    """Cells that hold the product of their words' weights, which are given by word id for each side."""
    source, target = bitext.source, bitext.target
    cells = np.empty(cell_offsets(bitext)[-1], np.float32)
    _outer(source.offsets, weights[0][source.words.ids], target.offsets, weights[1][target.words.ids], cells)
    return cells


@dataclass(frozen=True, eq=False)
class CountTable(Rows):
    """Counts, in a row per source type: int32 target types, each with two float32 values."""

    columns: Array
    values: Array

    def __post_init__(self) -> None:
        self.check(self.columns, self.values)

    @classmethod
    def tally(cls, height: int, rows: Array, columns: Array, values: Array) -> Self:
        """Add up the values that share a row and a column."""
        return cls(*_tally(height, columns.max(initial=0) + 1, rows, columns, values))

    @classmethod
    def empty(cls, height: int) -> Self:
        """A table of `height` rows with no entries."""
        return cls(np.zeros(height + 1, np.int64), np.zeros(0, np.int32), np.zeros((0, 2), np.float32))

    @classmethod
    def sum(cls, tables: Sequence["CountTable"]) -> Self:
        """Add up tables of the same height."""
        parts = zip(*((table.rows, table.columns, table.values) for table in tables), strict=True)
        return cls.tally(len(tables[0]), *map(np.concatenate, parts))

    def margin(self, side: int, values: Array, size: int) -> Array:
        """Add up one value per entry, by source type (side 0) or by target type (side 1)."""
        return np.bincount(self.columns if side else self.rows, values, size)


@dataclass(frozen=True, eq=False)
class ScoreTable(Rows):
    """A table of one float32 score per pair of types, to be looked up for every cell."""

    columns: Array
    values: Array

    def add_to(self, cells: Array, bitext: Bitext, types: Sequence[Array], weights: Sequence[Array]) -> None:
        """Add to each cell its score times its words' weights. Both are given by word id, for each side."""
        source, target = bitext.source, bitext.target
        width = max(types[1].max(initial=0), self.columns.max(initial=0)) + 1
        _look_up(
            (self.offsets, self.columns, self.values, width),
            (source.offsets, source.rows, types[0][source.words.ids], weights[0][source.words.ids]),
            (target.offsets, types[1][target.words.ids], weights[1][target.words.ids]),
            cell_offsets(bitext),
            cells,
        )


@kernel
def _outer(source_offsets: Array, left: Array, target_offsets: Array, right: Array, cells: Array) -> None:
    cell = 0
    for pair in range(len(source_offsets) - 1):
        first, m = target_offsets[pair], target_offsets[pair + 1] - target_offsets[pair]
        for i in range(source_offsets[pair], source_offsets[pair + 1]):
            for j in range(m):  # unsigned indices spare Numba its test for negative ones
                cells[np.uint64(cell + j)] = left[i] * right[np.uint64(first + j)]
            cell += m


@kernel
def _group(keys: Array, height: int) -> tuple[Array, Array]:
    """A stable counting sort: the offsets of each key's items, and the items."""
    offsets = np.zeros(height + 2, np.int64)
    for key in keys:
        offsets[key + 2] += 1
    for key in range(height):
        offsets[key + 2] += offsets[key + 1]
    order = np.empty(len(keys), np.uint32)
    for item, key in enumerate(keys):
        order[offsets[key + 1]] = item
        offsets[key + 1] += 1
    return offsets, order


@kernel
def _tally(height: int, width: int, rows: Array, columns: Array, values: Array) -> tuple[Array, Array, Array]:
    starts, order = _group(rows, height)
    offsets = np.zeros(height + 1, np.int64)
    distinct, sums = np.empty(len(rows), np.int32), np.zeros((len(rows), 2), np.float32)
    places = np.full(width, -1)
    size = 0
    for row in range(height):
        for k in range(starts[row], starts[row + 1]):
            item = order[k]
            column = columns[item]
            new = places[column] < offsets[row]
            place = size if new else places[column]
            size += new
            places[column], distinct[place] = place, column
            sums[place, 0] += values[item, 0]
            sums[place, 1] += values[item, 1]
        offsets[row + 1] = size
    return offsets, distinct[:size].copy(), sums[:size].copy()


@kernel
def _look_up(table: tuple, source: tuple, target: tuple, starts: Array, cells: Array) -> None:
    offsets, columns, values, width = table
    source_offsets, pairs, source_types, source_weights = source
    target_offsets, target_types, target_weights = target
    groups, order = _group(source_types, len(offsets) - 1)
    dense = np.zeros(width, np.float32)
    for row in range(len(offsets) - 1):
        if groups[row] == groups[row + 1] or offsets[row] == offsets[row + 1]:
            continue
        entries = range(np.uint64(offsets[row]), np.uint64(offsets[row + 1]))
        for k in entries:
            dense[np.uint32(columns[k])] = values[k]
        for k in range(groups[row], groups[row + 1]):
            word = order[k]
            pair, weight = pairs[word], source_weights[word]
            first, m = target_offsets[pair], target_offsets[pair + 1] - target_offsets[pair]
            cell = starts[pair] + (word - source_offsets[pair]) * m
            for j in range(m):
                other = np.uint64(first + j)
                score = dense[np.uint32(target_types[other])]
                cells[np.uint64(cell + j)] += weight * target_weights[other] * score
        for k in entries:
            dense[np.uint32(columns[k])] = 0
