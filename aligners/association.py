"""How much likelier two words are as a link than by chance: p(s, t) / p(s) p(t), which serves both directions.

The joint distribution is smoothed as by Kneser and Ney (1995), from words to ever shorter stems. The discount
of a pair is what one of its own occurrences adds to its count, sum(p²) / sum(p). That is leaving one out,
with no record of the occurrences: a pair seen once is no evidence for itself, so rare words collect no garbage.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aligners.table import Scores, Table
from corpora.ragged import Array, offsets_of
from corpora.spelling import bare
from corpora.text import Bitext, Column

P = dict(stems=(6, 4, 3), eps=0.1, disc=1.0, prune=0.02)


def stem_levels(vocabulary: Sequence[str]) -> list[Array]:
    """The id of each word at each level: itself, then ever shorter prefixes of it without accents."""
    stems = Column.of([bare(word) for word in vocabulary])
    levels = [np.arange(len(vocabulary), dtype=np.int32)]
    for length in P["stems"]:
        stems = Column.of([stem[:length] for stem in stems.vocabulary])[stems.ids]
        levels.append(stems.ids)
    return levels


@dataclass(frozen=True)
class Level:
    scores: Scores
    types: Sequence[Array]
    weights: Sequence[Array]


@dataclass(frozen=True)
class Association:
    levels: list[Level]
    novelty: Sequence[Array]  # per side and word; their product is the association of a pair never seen

    @classmethod
    def estimate(cls, counts: Table, stems: Sequence[Sequence[Array]]) -> "Association":
        """`counts` holds sum(p) and sum(p²) for pairs of words, and `stems` each side's `stem_levels`."""
        total = counts.values[:, 0].sum(dtype=np.float64) + 1
        weights = [np.full(len(side[0]), total**0.5) for side in stems]
        levels: list[Level] = []
        for depth, types in enumerate(zip(*stems, strict=True)):
            sizes = [int(side.max(initial=0)) + 1 for side in types]
            if depth:
                rows, columns = (_parents(side[depth - 1], side[depth]) for side in stems)
                counts = Table.tally(sizes[0], rows[counts.rows], columns[counts.columns], left)
            seen = counts.values[:, 0]
            discount = counts.values[:, 1] / seen * np.float32(P["disc"])
            kept = seen - discount > P["prune"]
            discount = np.where(kept, discount, seen)
            scores = Scores(offsets_of(kept)[counts.offsets], counts.columns[kept], (seen - discount)[kept])
            left = np.stack([discount, discount**2], 1)
            keys = counts.rows, counts.columns
            for side in (0, 1):
                weights[side] = (
                    weights[side] / (np.bincount(keys[side], seen, sizes[side]) + P["eps"])[types[side]]
                )
            levels.append(Level(scores, types, [weight.astype(np.float32) for weight in weights]))
            for side in (0, 1):
                weights[side] *= (np.bincount(keys[side], discount, sizes[side]) + P["eps"])[types[side]]
        rest = discount.sum(dtype=np.float64) + 1
        return cls(levels, [(weight / rest**0.5).astype(np.float32) for weight in weights])

    def add_to(self, cells: Array, bitext: Bitext) -> None:
        for level in self.levels:
            level.scores.add_to(cells, bitext, level.types, level.weights)


def _parents(fine: Array, coarse: Array) -> Array:
    parents = np.zeros(len(fine), np.int32)
    parents[fine] = coarse
    return parents
