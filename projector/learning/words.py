"""Atoms, the parts that features are made of. An atom is one property of each word, as a stable hash."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np
import regex

from corpora.jit import kernel
from corpora.ragged import Array, offsets_of
from corpora.spelling import bare, fold
from corpora.text import Column, Text

NOTHING = np.uint32(0)  # the atom of a pointer that leads to no word
_WHOLE = ("word", "word[:]", "word[:5]", "word[-5:]")  # atoms that nearly identify a word
_SLICE = re.compile(r"word\[(-?\d*):(-?\d*)\]")
_SHAPES = regex.compile(r"([\p{Lu}\p{Lt}]\p{M}*)|([\p{L}\p{M}]+)|(\p{N})|([\p{Quotation_Mark}`])")
_RUNS = re.compile(r"(.)\1{2,}")


def digest(string: str) -> int:
    """Hash a string to 32 bits, the same in every run, so that a model fits any corpus."""
    return zlib.crc32(string.encode()) or 1


@lru_cache(maxsize=1 << 17)
def shape(form: str) -> str:
    """A word's pattern of capitals, letters, digits and marks: McDonald's gives XxXx"x, 1,500 gives 9,99."""
    if form.isalpha() and form[1:].islower():
        return "Xx" if form[0].isupper() else "x"
    return _RUNS.sub(r"\1\1", _SHAPES.sub(lambda match: 'Xx9"'[(match.lastindex or 1) - 1], form))


@kernel
def _slice_digests(letters: Array, offsets: Array, start: int, stop: int) -> Array:
    digests = np.empty(len(offsets) - 1, np.uint32)
    for i in range(len(digests)):
        length = offsets[i + 1] - offsets[i]
        first = max(length + start, 0) if start < 0 else min(start, length)
        last = max(length + stop, 0) if stop < 0 else min(stop, length)
        value = 0x811C9DC5  # FNV-1a
        for k in range(offsets[i] + first, offsets[i] + last):
            value = ((value ^ letters[k]) * 0x01000193) & 0xFFFFFFFF
        digests[i] = value
    return digests


@dataclass(frozen=True, eq=False)
class Spelling:
    """The atoms that depend on a word's form alone, made once per distinct form."""

    forms: Column
    made: dict[str, Array] = field(default_factory=dict)

    @cached_property
    def _letters(self) -> tuple[Array, Array]:
        words = [bare(form) for form in self.forms.vocabulary]
        letters = np.frombuffer("".join(words).encode("utf-32-le"), np.int32)
        return letters, offsets_of([len(word) for word in words])

    def __getitem__(self, name: str) -> Array:
        if name not in self.made:
            self.made[name] = self._by_type(name)[self.forms.ids]
        return self.made[name]

    def _by_type(self, name: str) -> Array:
        if name == "length":
            return np.minimum(np.diff(self._letters[1]), 12).astype(np.uint32)
        if name in ("word", "shape"):
            rewrite = fold if name == "word" else shape
            return np.array([digest(rewrite(form)) for form in self.forms.vocabulary], np.uint32)
        if not (bounds := _SLICE.fullmatch(name)):
            raise KeyError(f"no atom is called {name}")
        return _slice_digests(*self._letters, int(bounds[1] or 0), int(bounds[2] or 1 << 30))


@dataclass(frozen=True, eq=False)
class Words:
    """Sentences as features see them.

    An atom's name is a column, after any pointers to follow: `word[-3:]`, `next.upos`, `head.prev.word`.
    `word`, its slices, `shape`, `length`, `prev` and `next` are always there. A pointer holds an index
    among all words, or -1.
    """

    text: Text
    spelling: Spelling
    columns: dict[str, Array]
    pointers: dict[str, Array]

    @classmethod
    def of(cls, text: Text) -> "Words":
        """The words of a text, with only the atoms that are always there."""
        index = np.arange(text.size)
        pointers = {
            "prev": np.where(text.positions > 0, index - 1, -1),
            "next": np.where(text.positions < text.lengths[text.rows] - 1, index + 1, -1),
        }
        return cls(text, Spelling(text.words.compact()), {}, pointers)

    def with_columns(self, **columns: Column | Array) -> "Words":
        """Add columns of strings or of small numbers."""
        hashed = {
            name: column.apply(digest, np.uint32)
            if isinstance(column, Column)
            else column.astype(np.uint32) + 1
            for name, column in columns.items()
        }
        return replace(self, columns=self.columns | hashed)

    def with_pointers(self, **pointers: Array) -> "Words":
        """Add pointers, each of which holds for every word the index of another, or -1."""
        return replace(self, pointers=self.pointers | pointers)

    def rarity(self, count: float) -> Array:
        """Each word's chance of being masked: near 1 if it is rare, and a half if it occurs `count` times."""
        _, types, counts = np.unique(self.spelling["word"], return_inverse=True, return_counts=True)
        return count / (count + counts[types])

    def mask(self, hidden: Array, names: Sequence[str] = _WHOLE) -> "Words":
        """Replace the atoms `names` of the `hidden` words by an unknown value, to imitate unseen words."""
        return replace(self, columns=self.columns | {n: np.where(hidden, 1, self.spelling[n]) for n in names})

    def atom(self, name: str) -> Array:
        """The value of the named atom for each word."""
        pointer, _, rest = name.partition(".")
        if rest:
            target = self.pointers[pointer]
            return np.where(target < 0, NOTHING, self.atom(rest)[target])
        return self.columns[name] if name in self.columns else self.spelling[name]
