"""Normalising spellings for look-up, and telling punctuation from words."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

import regex

from corpora.text import Column

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼʻꞌ`´", "'"))
# Typewriter stand-ins count too: "`", "<" and ">" for quotes, and "|" for a danda.
_PUNCTUATION = regex.compile(r"[[\p{P}`]--[%‰&@#§]]+|<+|>+|\|+", regex.V1)
_ACCENTS = regex.compile(r"[\u0300-\u036f]")


@lru_cache(maxsize=1 << 17)
def fold(word: str) -> str:
    """Normalise a word for look-up: lower case, NFC, and one apostrophe for all its look-alikes."""
    if word.isascii():
        return word.lower().replace("`", "'")
    return unicodedata.normalize("NFC", word.lower()).translate(_APOSTROPHES)


@lru_cache(maxsize=1 << 17)
def bare(word: str) -> str:
    """Fold a word and remove its accents. The vowel signs of other scripts stay."""
    if word.isascii():
        return fold(word)
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", fold(word)))) or word


def nfc(text: str) -> str:
    """The text in Unicode's composed normal form, which UD requires."""
    return unicodedata.normalize("NFC", text)


@dataclass(frozen=True)
class Apostrophes:
    """How a text writes the apostrophes that `fold` makes alike, so that outputs can have them back."""

    usual: str = "'"  # the commonest one in words
    exceptions: dict[str, str] = field(default_factory=dict)  # the lower-case spelling of a folded word

    @classmethod
    def of(cls, words: Column) -> Self:
        """Learn the apostrophes from the words of a text."""
        spellings: Counter[str] = Counter()
        shapes: Counter[str] = Counter()
        for word, count in words.counter().items():
            if count and "'" in fold(word):
                spellings[nfc(word.lower())] += count
        for word, count in spellings.items():
            for character in word if len(word) > 1 else ():
                shapes[character] += count * (fold(character) == "'")
        usual = max(+shapes, key=shapes.__getitem__, default="'")
        commonest = {fold(word): word for word, _ in reversed(spellings.most_common())}
        return cls(usual, {key: word for key, word in commonest.items() if word != key.replace("'", usual)})

    def restore(self, folded: str) -> str:
        """Spell a folded word with the text's own apostrophes."""
        return self.exceptions.get(folded) or folded.replace("'", self.usual)


def lower_case(words: Column) -> Column:
    """One string for all the words that `fold` makes alike: their commonest spelling, in lower case."""
    return words.map(fold).map(Apostrophes.of(words).restore)


def is_punctuation(form: str) -> bool:
    """Whether UD would tag a token PUNCT."""
    return bool(_PUNCTUATION.fullmatch(form))


def is_sign(form: str) -> bool:
    """Whether a token has no letter or digit: punctuation, or a symbol such as "$"."""
    return not (form.isalnum() or any(map(str.isalnum, form)))
