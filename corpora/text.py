"""Strings as integer ids: columns, tokenised texts and bitexts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Self, overload

import numpy as np
from numpy.typing import DTypeLike

from corpora.ragged import Array, Rows, offsets_of


@dataclass(frozen=True, eq=False)
class Column:
    """A string per word: int32 ids into a vocabulary of distinct strings, not all of which need occur."""

    ids: Array
    vocabulary: Sequence[str]

    def __post_init__(self) -> None:
        if self.ids.dtype != np.int32:
            raise ValueError(f"ids must be int32, not {self.ids.dtype}")

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        """Number the strings in the order in which they first occur."""
        index: dict[str, int] = defaultdict(count().__next__)
        return cls(np.fromiter(map(index.__getitem__, strings), np.int32, len(strings)), tuple(index))

    @classmethod
    def full(cls, size: int, string: str = "_") -> Self:
        """A column that has the same string for each of `size` words."""
        return cls(np.zeros(size, np.int32), (string,))

    @classmethod
    def concat(cls, columns: Sequence["Column"]) -> Self:
        """Join columns end to end, merging their vocabularies."""
        if all(column.vocabulary is columns[0].vocabulary for column in columns):
            return cls(np.concatenate([column.ids for column in columns]), columns[0].vocabulary)
        merged = cls.of([string for column in columns for string in column.vocabulary])
        starts = offsets_of([len(column.vocabulary) for column in columns])
        ids = [merged.ids[start + column.ids] for start, column in zip(starts, columns, strict=False)]
        return cls(np.concatenate(ids), merged.vocabulary)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, words: Array | slice) -> "Column":
        return Column(self.ids[words], self.vocabulary)

    def strings(self) -> list[str]:
        """The string of each word."""
        if len(self) < len(self.vocabulary):
            return [self.vocabulary[i] for i in self.ids.tolist()]
        return np.array(self.vocabulary, object)[self.ids].tolist()

    def counts(self) -> Array:
        """How often each string of the vocabulary occurs."""
        return np.bincount(self.ids, minlength=len(self.vocabulary))

    def counter(self) -> Counter[str]:
        """`counts` by string, in the order of the vocabulary. A string that does not occur counts 0."""
        return Counter(dict(zip(self.vocabulary, self.counts().tolist(), strict=True)))

    def compact(self) -> "Column":
        """The same strings over a vocabulary of only those that occur."""
        used = self.counts() > 0
        ids = (np.cumsum(used, dtype=np.int32) - 1)[self.ids]
        return Column(ids, tuple(self.vocabulary[i] for i in np.flatnonzero(used).tolist()))

    def map(self, function: Callable[[str], str]) -> "Column":
        """Rewrite every string, with one call per distinct string."""
        return Column.of([function(string) for string in self.vocabulary])[self.ids]

    def apply(self, function: Callable[[str], Any], dtype: DTypeLike = bool) -> Array:
        """A number per word, with one call per distinct string."""
        return np.fromiter(map(function, self.vocabulary), dtype, len(self.vocabulary))[self.ids]

    def among(self, *strings: str) -> Array:
        """Which words have one of these strings."""
        return self.apply(frozenset(strings).__contains__)

    def index(self, strings: Sequence[str]) -> Array:
        """The place of each word's string in `strings`, or -1."""
        places = {string: i for i, string in enumerate(strings)}
        return self.apply(lambda string: places.get(string, -1), np.int32)

    def equals(self, other: "Column") -> Array:
        """Which words have the same string in both columns."""
        return self.index(other.vocabulary) == other.ids

    def where(self, mask: Array, other: "Column | str") -> "Column":
        """A copy that has `other`'s strings where `mask` is true."""
        both = Column.concat([self, Column.full(len(self), other) if isinstance(other, str) else other])
        return both[np.arange(len(self)) + mask * len(self)]

    def state(self) -> list[Any]:
        """The column as data for a model file."""
        return [self.ids, list(self.vocabulary)]

    @classmethod
    def from_state(cls, state: list[Any]) -> Self:
        """Rebuild a column from its `state`."""
        return cls(state[0], tuple(state[1]))


@dataclass(frozen=True, eq=False)
class Text(Rows):
    """Tokenised text: a row of words per sentence or verse. Rows may be empty."""

    words: Column

    def __post_init__(self) -> None:
        self.check(self.words.ids)

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]]) -> Self:
        """Make a text from the words of each row."""
        index: dict[str, int] = defaultdict(count().__next__)
        ids: list[int] = []
        offsets = [0]
        for row in rows:
            ids += map(index.__getitem__, row)
            offsets.append(len(ids))
        return cls(np.array(offsets, np.int64), Column(np.array(ids, np.int32), tuple(index)))

    @classmethod
    def concat(cls, texts: Sequence["Text"]) -> Self:
        """Join the rows of several texts."""
        lengths = np.concatenate([text.lengths for text in texts])
        return cls(offsets_of(lengths), Column.concat([text.words for text in texts]))

    @overload
    def __getitem__(self, row: int) -> list[str]: ...

    @overload
    def __getitem__(self, row: slice) -> list[list[str]]: ...

    def __getitem__(self, row: int | slice) -> list[str] | list[list[str]]:
        """One row, or a list of rows, as a list of lists would give them."""
        chosen = range(len(self))[row]
        if isinstance(chosen, range):
            return [self[i] for i in chosen]
        return self.words[self.span(chosen)].strings()

    def __iter__(self) -> Iterator[list[str]]:
        return (self[i] for i in range(len(self)))

    def take(self, rows: Array | Sequence[int]) -> "Text":
        """The given rows, in the given order."""
        offsets, words = self.select(rows)
        return Text(offsets, self.words[words])

    def map(self, function: Callable[[str], str]) -> "Text":
        """Rewrite every word, with one call per distinct word."""
        return Text(self.offsets, self.words.map(function))


@dataclass(frozen=True, eq=False)
class Bitext:
    """Two texts whose rows translate each other."""

    source: Text
    target: Text

    def __post_init__(self) -> None:
        if len(self.source) != len(self.target):
            raise ValueError(f"{len(self.source)} source rows against {len(self.target)} target rows")

    def __len__(self) -> int:
        return len(self.source)

    def take(self, pairs: Array | Sequence[int]) -> "Bitext":
        """The given pairs of rows, in the given order."""
        return Bitext(self.source.take(pairs), self.target.take(pairs))

    def swapped(self) -> "Bitext":
        """The same pairs with source and target exchanged."""
        return Bitext(self.target, self.source)
