"""How much likelier two words are as a link than by chance: p(s, t) / p(s) p(t), for both directions.

The joint distribution is smoothed as by Kneser and Ney (1995), from words to ever shorter stems. The discount
of a pair is what one of its own occurrences adds to its count, sum(p²) / sum(p). That leaves one out with no
record of the occurrences: a pair seen once is no evidence for itself, so a rare word does not draw the
links of words that have no translation (the "garbage collector" effect).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aligners.table import CountTable, ScoreTable, outer_cells
from corpora.ragged import Array, offsets_of
from corpora.text import Bitext, Column

_STEMS = (5, 3)  # letters; a further level does not lower AER
_PRIOR = 0.5  # links that every word and stem is taken to have with unseen ones
_NEGLIGIBLE = 0.04  # a count that is not worth looking up
_NOVELTY = 2.0  # unseen pairs deserve more than their share, since words are not linked at random


def stem_levels(words: Column) -> list[Array]:
    """A type for each word at each level: the word, then ever shorter prefixes of its string in `words`."""
    levels = [np.arange(len(words), dtype=np.int32)]
    for length in _STEMS:
        words = Column.of([string[:length] for string in words.vocabulary])[words.ids]
        levels.append(words.ids)
    return levels


@dataclass(frozen=True)
class _Level:
    scores: ScoreTable
    types: Sequence[Array]  # by side and word
    weights: Sequence[Array]


@dataclass(frozen=True)
class Association:
    """The smoothed association of every source word with every target word."""

    levels: list[_Level]
    novelty: Sequence[Array]  # by side and word; their product is the association of a pair never seen

    @classmethod
    def estimate(cls, counts: CountTable, stems: Sequence[Sequence[Array]]) -> "Association":
        """Smooth the `counts`, sum(p) and sum(p²) by pair of words, over each side's `stem_levels`."""
        total = counts.values[:, 0].sum(dtype=np.float64) + 1
        weights = [np.full(len(side[0]), total**0.5) for side in stems]
        levels: list[_Level] = []
        for depth, types in enumerate(zip(*stems, strict=True)):
            if depth:
                counts = _coarser(counts, levels[-1].types, types)
            seen, squares = counts.values.T
            kept = seen - squares / seen > _NEGLIGIBLE
            discount = np.where(kept, squares / seen, seen)
            offsets = offsets_of(kept)[counts.offsets]
            scores = ScoreTable(offsets, counts.columns[kept], (seen - discount)[kept])
            weights = [weights[side] / _mass(counts, seen, side, types[side]) for side in (0, 1)]
            levels.append(_Level(scores, types, [weight.astype(np.float32) for weight in weights]))
            weights = [weights[side] * _mass(counts, discount, side, types[side]) for side in (0, 1)]
            counts = CountTable(counts.offsets, counts.columns, np.stack([discount, discount**2], 1))
        scale = (_NOVELTY / (discount.sum(dtype=np.float64) + 1)) ** 0.5
        return cls(levels, [(weight * scale).astype(np.float32) for weight in weights])

    def cells(self, bitext: Bitext, alike: Array, boost: Array) -> Array:
        """The association in each cell. In the cells `alike`, its share for unseen pairs gets a `boost`."""
        cells = outer_cells(bitext, self.novelty)
        cells[alike] *= boost
        for level in self.levels:
            level.scores.add_to(cells, bitext, level.types, level.weights)
        return cells


def _mass(counts: CountTable, values: Array, side: int, types: Array) -> Array:
    return counts.margin(side, values, len(types))[types] + _PRIOR


def _coarser(counts: CountTable, fine: Sequence[Array], coarse: Sequence[Array]) -> CountTable:
    rows, columns = (np.zeros(len(types), np.int32) for types in fine)
    rows[fine[0]], columns[fine[1]] = coarse
    height = int(rows.max(initial=0)) + 1
    return CountTable.tally(height, rows[counts.rows], columns[counts.columns], counts.values)
