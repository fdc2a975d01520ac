"""Comparing two ways of cutting the same characters into words."""

import numpy as np

from corpora.ragged import Array, offsets_of
from corpora.text import Text


def without_spaces(form: str) -> str:
    """The form without any spaces in it, as in a number written 1 000."""
    return "".join(form.split())


def spellings(text: Text) -> list[str]:
    """The characters of each row, which are the same however it is cut."""
    words, offsets = text.words.map(without_spaces).strings(), text.offsets.tolist()
    return ["".join(words[start:end]) for start, end in zip(offsets, offsets[1:], strict=False)]


def character_offsets(text: Text) -> Array:
    """Where each word starts among all the characters that are no spaces, and where the last one ends."""
    return offsets_of(text.words.apply(lambda form: len(without_spaces(form)), np.int64))


def matching_words(text: Text, other: Text) -> Array:
    """For each word, the word of `other` that spans the same characters, or -1."""
    ours, theirs = character_offsets(text), character_offsets(other)
    found = np.searchsorted(theirs[:-1], ours[:-1], "right") - 1
    return np.where((theirs[found] == ours[:-1]) & (theirs[found + 1] == ours[1:]), found, -1)
