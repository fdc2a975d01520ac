"""IBM model 1 (Brown et al. 1993), as published: whole words, and each direction on its own."""

from collections.abc import Sequence

import numpy as np

from aligners.em import Chunk, ExpectedCounts, Vocabulary
from aligners.lattice import BAND, link_posteriors
from aligners.posteriors import Posteriors
from aligners.table import ScoreTable, outer_cells

_UNSEEN = 1e-12  # the probability of a pair without counts


class Ibm1:
    """Model 1. Its counts are those of the source word given the target word, then those of the reverse."""

    @staticmethod
    def rounds(cells: int) -> list[int]:
        """The schedule of EM: five rounds over the whole text."""
        return [1] * 5

    def __init__(self, counts: ExpectedCounts, vocabularies: Sequence[Vocabulary]) -> None:
        table, sizes = counts.words, [len(vocabulary.words) for vocabulary in vocabularies]
        self._types = [np.arange(size, dtype=np.int32) for size in sizes]
        self._ones = [np.ones(size, np.float32) for size in sizes]
        self.tables, self.null = [], []  # by the side that is emitted
        for side, given in enumerate((table.columns, table.rows)):
            seen = table.values[:, side]
            totals = table.margin(1 - side, seen, sizes[1 - side]) + _UNSEEN
            probability = (seen / totals[given]).astype(np.float32)
            self.tables.append(ScoreTable(table.offsets, table.columns, probability))
            unlinked = np.maximum(vocabularies[side].occurrences - table.margin(side, seen, sizes[side]), 0)
            null = unlinked / (unlinked.sum() + _UNSEEN) if table.size else np.zeros(sizes[side])
            self.null.append(np.maximum(null, _UNSEEN).astype(np.float32))

    def posteriors(self, chunk: Chunk) -> Posteriors:
        """The candidate links of a chunk, with their probabilities in both directions."""
        bitext, sides = chunk.bitext, []
        for text, table, null in zip((bitext.source, bitext.target), self.tables, self.null, strict=True):
            cells = outer_cells(bitext, self._ones) * np.float32(_UNSEEN)
            table.add_to(cells, bitext, self._types, self._ones)
            sides.append((text.offsets, cells, null[text.words.ids], np.zeros(0, np.float32)))
        return Posteriors(*link_posteriors(*sides, 0.0, 0.0))

    def expect(self, chunk: Chunk) -> ExpectedCounts:
        """The E step: count each direction's posteriors."""
        found, no_jumps = self.posteriors(chunk), np.zeros((2, BAND + 1))
        return ExpectedCounts.of(chunk.bitext, found, (found.backward, found.forward), no_jumps)
