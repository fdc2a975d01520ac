"""The HMM aligner, with both directions trained in agreement (Liang, Taskar and Klein 2006).

The first round is model 1 with a pull to the diagonal and to cognates; the later ones use jumps.
"""

from collections.abc import Sequence

import numpy as np

from aligners.association import Association
from aligners.em import Chunk, ExpectedCounts, Vocabulary
from aligners.lattice import BAND, REACH, count_jumps, link_posteriors
from aligners.posteriors import Posteriors
from corpora.ragged import Array

# The constants were chosen by AER on the dev sets of XL-WA.
_AMPLE_CELLS = 8_000_000  # are enough for the first round
_ALL_ROUNDS_CELLS = 45_000_000  # the work that sets the number of rounds
_TENSION = 8.0  # how strongly the first round favours the diagonal
_FLOOR = 0.1  # weaker candidates add nothing that survives the product of the two directions
_FIRST_COGNATES, _COGNATES = 10, 15  # the log odds that a unit of similarity adds
_NULL = 0.12  # the weight of null for a word that is linked as often as most
_NULL_PRIOR = 4  # occurrences at the usual rate of links, added to each word's own
_HIGHEST_RATE = 0.75  # caps the usual rate of links, or else one miss would leave a word to null for good
_JUMP_PRIOR = np.append(0.5 ** np.abs(np.arange(BAND) - REACH - 1), 0.6) + (np.arange(BAND + 1) == REACH + 1)


class Hmm:
    """The default aligner. It counts sum(p) and sum(p²), where p is the product of a link's posteriors."""

    @staticmethod
    def rounds(cells: int) -> list[int]:
        """The schedule of EM: a first round over some of the chunks, then 2 to 9 over all.

        A small text needs more rounds, above all when word orders differ, and can afford them.
        """
        return [min(max(cells // _AMPLE_CELLS, 1), 3)] + [1] * min(max(_ALL_ROUNDS_CELLS // cells - 1, 2), 9)

    def __init__(self, counts: ExpectedCounts, vocabularies: Sequence[Vocabulary]) -> None:
        self._first = not counts.words.size
        self._association = Association.estimate(counts.words, [side.stems for side in vocabularies])
        self._jumps = [np.zeros(0, np.float32) if self._first else _jumps(seen) for seen in counts.jumps]
        self._null = [
            _null(count_links(counts, side, vocabulary), vocabulary.occurrences)
            if counts.jumps.any()
            else np.full(len(vocabulary.words), _NULL, np.float32)
            for side, vocabulary in enumerate(vocabularies)
        ]

    def posteriors(self, chunk: Chunk) -> Posteriors:
        """The candidate links of a chunk, with their probabilities in both directions."""
        boost = np.exp(chunk.similarity * (_FIRST_COGNATES if self._first else _COGNATES))
        cells = self._association.cells(chunk.bitext, chunk.alike, boost)
        sides = zip((chunk.bitext.source, chunk.bitext.target), self._null, self._jumps, strict=True)
        source, target = ((text.offsets, cells, null[text.words.ids], jumps) for text, null, jumps in sides)
        return Posteriors(*link_posteriors(source, target, _TENSION, _FLOOR))

    def expect(self, chunk: Chunk) -> ExpectedCounts:
        """The E step: count the links that both directions agree on, and the jumps."""
        bitext, found = chunk.bitext, self.posteriors(chunk)
        agreed, jumps = found.forward * found.backward + np.float32(1e-6), np.zeros((2, BAND + 1))
        if self._first:
            agreed = np.sqrt(agreed)  # the product would make a first guess look too sure
        else:
            offsets, source, target = found.offsets, found.source, found.target
            jumps[0] = count_jumps(offsets, bitext.source.lengths, source, target, found.backward)
            jumps[1] = count_jumps(offsets, bitext.target.lengths, target, source, found.forward)
        return ExpectedCounts.of(bitext, found, (agreed, agreed * agreed), jumps)


def count_links(counts: ExpectedCounts, side: int, vocabulary: Vocabulary) -> Array:
    """How often both directions agree on a link for each word."""
    return counts.words.margin(side, counts.words.values[:, 0], len(vocabulary.words))


def _jumps(seen: Array) -> Array:
    """The probability of each jump. Half favours the next word: EM alone grows too sure of the order."""
    prior = _JUMP_PRIOR / _JUMP_PRIOR.sum()
    return ((prior + (seen + 10 * prior) / (seen.sum() + 10)) / 2).astype(np.float32)


def _null(links: Array, occurrences: Array) -> Array:
    """A word's weight of null follows its odds of having no link, against the odds of all words."""
    rate = min((links.sum() + 1) / (occurrences.sum() + 2), _HIGHEST_RATE)
    odds = (np.maximum(occurrences - links, 0) + _NULL_PRIOR * (1 - rate)) / (links + _NULL_PRIOR * rate)
    return (_NULL * (odds * rate / (1 - rate)) ** 2).astype(np.float32)
