"""Comparing words letter by letter, in one script or across two.

`similarity` comes from the same alignment of letters that teaches transliteration: each letter keeps its
place, and vowels prefer vowels. That is too slow for every cell of a bitext, so `aligners.cognates` has a
measure of its own. `look_alikes` is no third measure, but a search by this one.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from aligners.cognates import romanize
from corpora.jit import kernel
from corpora.ragged import Array
from corpora.text import Column, Text
from mt.counts import Choices, merge
from mt.keys import code_points

COGNATE = 0.65  # the similarity from which two linked words count as related
_NEIGHBOURS = 12  # listed words that are compared on either side, in the order of consonant skeletons
_VOWELS = "aeiouy"
_NO_VOWELS = str.maketrans("", "", _VOWELS)
_SAME, _BOTH_VOWELS, _ANY = 10, 3, 1  # rewards for pairing two letters


def letters_of(words: Column) -> Text:
    """A row of letters per word."""
    offsets, points = code_points(words.strings())
    alphabet = np.flatnonzero(np.bincount(points))
    letters = Column(np.searchsorted(alphabet, points).astype(np.int32), tuple(map(chr, alphabet.tolist())))
    return Text(offsets, letters)


def similarity(source: Column, target: Column) -> Array:
    """From 0 to 1 for each pair of words: the Dice coefficient of the letters that sound alike, in order."""
    spelt = [letters_of(Column.of(side.vocabulary)) for side in (source, target)]
    return _align(*_sounds(spelt[0]), *_sounds(spelt[1]), source.ids, target.ids)[0]


def look_alikes(words: Column, word_list: Sequence[str], least: float, limit: int) -> Choices:
    """Find up to `limit` listed words per word whose `similarity` is at least `least`.

    Outcomes are indices into the list, with the similarity in place of a probability. Only words with a
    nearby consonant `skeleton` are compared, since comparing all would take quadratic time.
    """
    keys = [f"{skeleton(word)} {word}" for word in word_list]
    order = np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int32)
    keys.sort()
    places = words.compact().apply(lambda word: bisect_left(keys, f"{skeleton(word)} {word}"), np.int64)
    window = places[:, None] + np.arange(-_NEIGHBOURS, _NEIGHBOURS)
    inside = (window >= 0) & (window < len(keys))
    query, outcome = inside.nonzero()[0], order[window[inside]]
    found = Choices(query, outcome, similarity(words[query], Column(outcome, word_list)))
    return merge([found.where(found.probability >= least)], limit)


def align_letters(source: Text, target: Text) -> Array:
    """How many target letters stand for each source letter. Added ones go with the letter before them."""
    pairs = np.arange(len(source), dtype=np.int32)
    return _align(*_sounds(source), *_sounds(target), pairs, pairs)[1]


@lru_cache(maxsize=1 << 16)
def sound(letter: str) -> str:
    """The first Latin letter of a letter's usual transcription."""
    return romanize(letter)[:1] or "'"


def skeleton(word: str) -> str:
    """The consonants of a word, which related languages tend to keep."""
    return romanize(word).translate(_NO_VOWELS)


def _sounds(letters: Text) -> tuple[Array, Array]:
    """Offsets, and a code per letter that is negative for vowels."""
    codes = letters.words.map(sound).apply(lambda s: -ord(s) if s in _VOWELS else ord(s), np.int8)
    return letters.offsets, codes


@kernel
def _reward(a: int, b: int) -> int:
    return _SAME if a == b else _BOTH_VOWELS if a < 0 and b < 0 else _ANY


@kernel
def _align(
    offsets: Array, sounds: Array, other_offsets: Array, other_sounds: Array, words: Array, others: Array
) -> tuple[Array, Array]:
    similarities, fertilities = np.zeros(len(words), np.float32), np.zeros(len(sounds), np.int32)
    best = np.zeros((64, 64), np.int32)
    for pair in range(len(words)):
        start, other = offsets[words[pair]], other_offsets[others[pair]]
        n, m = offsets[words[pair] + 1] - start, other_offsets[others[pair] + 1] - other
        if not (0 < n < 64 and 0 < m < 64):
            continue
        for i in range(n):
            for j in range(m):
                paired = best[i, j] + _reward(sounds[start + i], other_sounds[other + j])
                best[i + 1, j + 1] = max(paired, best[i, j + 1], best[i + 1, j])
        i, j, same = n, m, 0
        while j:  # on a tie leave out the later letter: endings differ more than stems
            if i == 0 or best[i, j] == best[i, j - 1]:
                fertilities[start + max(i - 1, 0)] += 1
                j -= 1
            elif best[i, j] == best[i - 1, j]:
                i -= 1
            else:
                i, j = i - 1, j - 1
                fertilities[start + i] += 1
                same += sounds[start + i] == other_sounds[other + j]
        similarities[pair] = 2 * same / (n + m)
    return similarities, fertilities
