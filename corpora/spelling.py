"""Spellings that should count as the same word."""

import unicodedata
from functools import lru_cache

import regex

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼʻꞌ`´", "'"))
_ACCENTS = regex.compile(r"[\u0300-\u036f]")


@lru_cache(maxsize=1 << 17)
def fold(word: str) -> str:
    """Lower case, NFC and one apostrophe for all its look-alikes."""
    if word.isascii():
        return word.lower().replace("`", "'")
    return unicodedata.normalize("NFC", word.lower()).translate(_APOSTROPHES)


@lru_cache(maxsize=1 << 17)
def bare(word: str) -> str:
    """`fold`, and no accents. The vowel signs of other scripts stay."""
    if word.isascii():
        return fold(word)
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", fold(word)))) or word


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)
