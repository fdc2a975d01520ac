"""Source words with their factors: what is known about each besides its form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import regex

from corpora.ragged import Array
from corpora.spelling import fold, is_sign
from corpora.text import Column, Text
from mt.keys import context, digests

NAME = "PROPN"
LONGEST_WORD = 40  # letters; anything longer is copied
_WORD = regex.compile(
    r"['-]?\p{L}[\p{L}\p{M}\p{Cf}'·‐ -]*"
)  # a word may have spaces inside, as in Vietnamese


@dataclass(frozen=True, eq=False)
class Factors:
    """A form, lemma, universal tag and role for each word; "_" where one is not known.

    A role is a key for whatever helps to choose the inflection, such as "obl" with "in".
    """

    form: Column
    folded: Column
    lemma: Column
    tag: Column
    word_key: Array
    tag_key: Array
    role_key: Array
    capital: Array
    translatable: Array

    @classmethod
    def of(cls, form: Column, lemma: Column, tag: Column, role_key: Array) -> Self:
        """Derive the keys and flags from the columns."""
        folded = folded_words(form)
        keys = digests(folded), digests(tag), role_key
        return cls(form, folded, lemma, tag, *keys, has_capital(form), folded.apply(is_word))

    @classmethod
    def plain(cls, form: Column) -> Self:
        """The factors of words with no annotation."""
        blank = Column.full(len(form))
        return cls.of(form, blank, blank, digests(blank))

    @classmethod
    def concat(cls, parts: Sequence["Factors"]) -> Self:
        """Join the words of several parts."""
        fields = zip(*(vars(part).values() for part in parts), strict=True)
        joined: list[Any] = [
            Column.concat(f) if isinstance(f[0], Column) else np.concatenate(f) for f in fields
        ]
        return cls(*joined)

    @property
    def inflection(self) -> list[Array]:
        """The contexts that decide a translation's ending, the narrowest first."""
        tag, role = self.tag_key, self.role_key
        return [context(tag, role, digests(self.folded, -2)), context(tag, role), context(tag)]

    def __len__(self) -> int:
        return len(self.form)

    def __getitem__(self, words: Array) -> "Factors":
        return Factors(*(field[words] for field in vars(self).values()))


def folded_words(words: Column) -> Column:
    """The words as the models hold them, with `fold` applied."""
    return words.compact().map(fold)


def has_capital(words: Column) -> Array:
    """Which words begin with a capital."""
    return words.apply(lambda word: word[:1].isupper())


def is_word(form: str) -> bool:
    """Whether a folded form is translated at all. Marks, numbers, codes and addresses are copied."""
    return len(form) <= LONGEST_WORD and (form.isalpha() or _WORD.fullmatch(form) is not None)


def sentence_initial(text: Text) -> Array:
    """Which words could owe a capital to their place: first in a row, or after a mark that is no comma."""
    inside = text.words.apply(lambda word: word == "," or not is_sign(word))
    return (text.positions == 0) | ~np.roll(inside, 1)
