"""64-bit keys for strings and their combinations. They depend on no vocabulary, so models can keep them."""

from collections.abc import Sequence

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array, offsets_of
from corpora.text import Column

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SHIFT = np.uint64(29)


def code_points(strings: Sequence[str]) -> tuple[Array, Array]:
    """The offsets of the strings among their letters, and the letters."""
    offsets = offsets_of(np.fromiter(map(len, strings), np.int64, len(strings)))
    return offsets, np.frombuffer("".join(strings).encode("utf-32-le"), "<u4")


def digests(words: Column, letters: int = 0) -> Array:
    """A key for each word; or for so many of its first `letters`, or its last ones if that is negative."""
    return _digests(*code_points(words.vocabulary), letters)[words.ids]


def context(*parts: Array) -> Array:
    """Hash several arrays of integers into one key per item."""
    mixed = np.full(len(parts[0]), len(parts), np.uint64) * _MIXER
    for part in parts:
        mixed = (mixed ^ (mixed >> _SHIFT) ^ part.astype(np.uint64, copy=False)) * _MIXER
    return mixed


def distinct(keys: Array) -> tuple[Array, Array]:
    """The first item with each distinct key, in the keys' order; and for each item, the number of its key."""
    unique, inverse = np.unique(keys, return_inverse=True)
    examples = np.full(len(unique), len(keys))
    np.minimum.at(examples, inverse, np.arange(len(keys)))
    return examples, inverse


@kernel
def _digests(offsets: Array, points: Array, letters: int) -> Array:
    keys = np.empty(len(offsets) - 1, np.uint64)
    for word in range(len(keys)):
        start, end = offsets[word], offsets[word + 1]
        if letters > 0:
            end = min(end, start + letters)
        elif letters < 0:
            start = max(start, end + letters)
        key = np.uint64(letters + 1000) * _MIXER
        for i in range(start, end):
            key = (key ^ (key >> _SHIFT) ^ np.uint64(points[i])) * _MIXER
        keys[word] = key ^ (key >> _SHIFT)
    return keys
