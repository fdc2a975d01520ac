"""Finding the words of a sentence pair that are spelt alike, in the same script or in two.

This measure is taken for every cell of a bitext, so it is a bit-parallel longest common subsequence behind a
filter. `mt.letters.similarity` sees far fewer pairs, and needs to know which letters correspond, which bit
vectors do not tell. The two share only `romanize`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from anyascii import anyascii

from corpora.jit import kernel
from corpora.ragged import Array, offsets_of
from corpora.text import Bitext

_LETTERS = 16  # of each word are compared
_CHANCE = 0.4  # the similarity that unrelated words often reach


def romanize(word: str) -> str:
    """Transcribe a word into lower-case ASCII, so that two scripts can be compared."""
    return anyascii(word).lower()


@dataclass(frozen=True)
class Spellings:
    """A vocabulary in ASCII, with a 64-bit set of each word's letter pairs to rule most comparisons out."""

    offsets: Array
    letters: Array
    signatures: Array

    @classmethod
    def of(cls, vocabulary: Sequence[str]) -> "Spellings":
        """Romanise the words, and keep the first letters of each."""
        words = [(word if word.isascii() else romanize(word))[:_LETTERS] for word in vocabulary]
        offsets = offsets_of([len(word) for word in words])
        letters = np.frombuffer("".join(words).encode(), np.uint8)
        return cls(offsets, letters, _signatures(offsets, letters))


def cognates(bitext: Bitext, source: Spellings, target: Spellings) -> tuple[Array, Array]:
    """The cells whose words look alike, and by how much more than chance, up to 0.6."""
    sides = [
        (text.offsets, text.words.ids, side.signatures[text.words.ids], side.offsets, side.letters)
        for text, side in ((bitext.source, source), (bitext.target, target))
    ]
    return _cognates(*sides, int(bitext.source.lengths @ bitext.target.lengths))


@kernel
def _signatures(offsets: Array, letters: Array) -> Array:
    signatures = np.zeros(len(offsets) - 1, np.int64)
    for word in range(len(signatures)):
        previous = 0
        for k in range(offsets[word], offsets[word + 1]):
            signatures[word] |= 1 << ((previous * 131 + letters[k]) * 2654435761 >> 20) % 64
            previous = letters[k]
    return signatures


@kernel
def _bits(x: int) -> int:
    count = 0
    while x:  # LLVM turns this loop into one instruction
        x &= x - 1
        count += 1
    return count


@kernel
def _cognates(source: tuple, target: tuple, size: int) -> tuple[Array, Array]:
    """Score cells by the Dice coefficient of the longest common subsequence, found by bit vectors.

    Unless the words are the same, the denominator gets 1 more, since short words agree by luck.
    """
    source_offsets, source_ids, source_signatures, source_starts, source_letters = source
    target_offsets, target_ids, target_signatures, target_starts, target_letters = target
    cells, similarities = np.empty(size, np.int32), np.empty(size, np.float32)
    places = np.zeros(128, np.int64)
    cell = found = 0
    for pair in range(len(source_offsets) - 1):
        for i in range(source_offsets[pair], source_offsets[pair + 1]):
            signature, start = source_signatures[i], source_starts[source_ids[i]]
            n = source_starts[source_ids[i] + 1] - start
            own = _bits(signature)
            for k in range(n):
                places[source_letters[start + k]] |= 1 << k
            for j in range(np.uint64(target_offsets[pair]), np.uint64(target_offsets[pair + 1])):
                other = target_signatures[j]
                if 6 * _bits(signature & other) > own + _bits(other):  # a third of the letter pairs
                    first, last = target_starts[target_ids[j]], target_starts[target_ids[j] + 1]
                    unmatched = -1
                    for k in range(first, last):
                        matched = unmatched & places[target_letters[k]]
                        unmatched = (unmatched + matched) | (unmatched - matched)
                    common = _bits(~unmatched)
                    both = n + last - first
                    similarity = 1 if 2 * common == both else 2 * common / (both + 1)
                    if similarity > _CHANCE:
                        cells[found], similarities[found] = cell, similarity - _CHANCE
                        found += 1
                cell += 1
            for k in range(n):
                places[source_letters[start + k]] = 0
    return cells[:found].copy(), similarities[:found].copy()
