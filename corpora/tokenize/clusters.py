"""Grapheme clusters: the smallest units of a text without spaces, inside which no word ends."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

import regex

from corpora.text import Column
from corpora.tokenize.marks import COMBINING, UNSPACED

CLUSTER = regex.compile(
    rf"""
    (?: \p{{Logical_Order_Exception}}+ (?=\p{{L}}) )?  # vowels before their consonant, as in Thai and Lao
    .
    (?: [{COMBINING}\p{{InSC=Vowel_Dependent}}--\p{{Logical_Order_Exception}}]
      | (?<=[\p{{InCB=Linker}}\p{{InSC=Invisible_Stacker}}]\u200d?) \p{{L}}  # after a virama or coeng
      | \p{{L}} \p{{M}}? [\p{{InSC=Pure_Killer}}\p{{InSC=Consonant_Killer}}]  # a final or silent consonant
    )*
    """,
    regex.V1 | regex.S | regex.VERBOSE,
)


@lru_cache(maxsize=1 << 16)
def script(character: str) -> str:
    """A character's class: digit, numeral, its script (from a letter's Unicode name) or its category."""
    first = character[0]
    if first.isnumeric():
        return "digit" if first.isdigit() else "numeral"
    return unicodedata.name(first, "").partition(" ")[0] if first.isalpha() else unicodedata.category(first)


def main_script(words: Column) -> str:
    """The script in which most of the words begin, or "" if none begins with a letter."""
    counts: Counter[str] = Counter()
    for word, count in words.counter().items():
        if word[0].isalpha():
            counts[script(word[0])] += count
    return max(counts, key=counts.__getitem__, default="")


def split_clusters(tokens: Iterable[str], name: str) -> list[str]:
    """Cut the letters of the script `name`, and of any script without spaces, into grapheme clusters.

    Numbers, marks and words in other scripts stay as they are.
    """
    units: list[str] = []
    for unspaced, group in groupby(tokens, lambda token: bool(UNSPACED.match(token))):
        if unspaced:
            units += CLUSTER.findall("".join(group))
            continue
        for token in group:
            for is_cut, run in groupby(CLUSTER.findall(token), lambda cluster: script(cluster) == name):
                clusters = list(run)
                units += clusters if is_cut else ["".join(clusters)]
    return units
