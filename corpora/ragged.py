"""Rows of unequal length, stored as flat values over int64 offsets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray


def offsets_of(lengths: ArrayLike) -> Array:
    """The offsets of rows with these lengths."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def ranges(starts: Array, lengths: Array) -> Array:
    """`arange(start, start + length)` for each start and length, end to end."""
    offsets = offsets_of(lengths)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)


def chunks(costs: Array, budget: float) -> list[slice]:
    """Cut items into runs that cost about `budget` each.

    The cuts do not depend on the number of cores, so results are the same on every machine.
    """
    bins = (np.cumsum(costs) - costs) // budget
    cuts = [*np.flatnonzero(np.diff(bins, prepend=-1)).tolist(), len(costs)]
    return [slice(start, end) for start, end in pairwise(cuts)]


@dataclass(frozen=True, eq=False)
class Rows:
    """Base of every ragged container: row `i` holds the items from `offsets[i]` to `offsets[i + 1]`."""

    offsets: Array

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def size(self) -> int:
        """The number of items in all rows."""
        return int(self.offsets[-1])

    @cached_property
    def lengths(self) -> Array:
        """The number of items in each row."""
        return np.diff(self.offsets)

    @cached_property
    def rows(self) -> Array:
        """The row of each item."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    @cached_property
    def positions(self) -> Array:
        """The 0-based place of each item in its row."""
        return (np.arange(self.size) - self.offsets[self.rows]).astype(np.int32)

    def rows_of(self, items: Array) -> Array:
        """The row of each of these items. For a few items, this is cheaper than `rows`."""
        return np.searchsorted(self.offsets, items, "right") - 1

    def span(self, row: int) -> slice:
        """The slice of the items that belong to one row."""
        return slice(int(self.offsets[row]), int(self.offsets[row + 1]))

    def sums(self, values: Array) -> Array:
        """Add up one value per item, row by row."""
        return np.bincount(self.rows, values, len(self))

    def select(self, rows: Array | Sequence[int]) -> tuple[Array, Array]:
        """The offsets that these rows have on their own, and the indices of their items."""
        rows = np.asarray(rows, np.int64)
        lengths = self.lengths[rows]
        return offsets_of(lengths), ranges(self.offsets[rows], lengths)

    def check(self, *columns: Array) -> None:
        """Raise `ValueError` unless the offsets are valid and each column has one value per item."""
        if self.offsets.dtype != np.int64 or self.offsets[0] != 0 or (self.lengths < 0).any():
            raise ValueError("offsets must be int64, start at 0 and never fall")
        if any(len(column) != self.size for column in columns):
            raise ValueError(f"every column must have {self.size} items")
