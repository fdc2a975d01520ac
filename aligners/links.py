"""Word links of a bitext."""

from dataclasses import dataclass

import numpy as np

from corpora.ragged import Array, Rows, offsets_of
from corpora.text import Bitext


@dataclass(frozen=True, eq=False)
class Links(Rows):
    """A row of links per sentence pair: 0-based int32 word positions, and a float32 probability."""

    source: Array
    target: Array
    probability: Array

    def __post_init__(self) -> None:
        self.check(self.source, self.target, self.probability)

    def words(self, bitext: Bitext) -> tuple[Array, Array]:
        """Each link's two words, as indices among all the words of their side."""
        return bitext.source.offsets[self.rows] + self.source, bitext.target.offsets[self.rows] + self.target

    def keep(self, mask: Array) -> "Links":
        offsets = offsets_of(mask)[self.offsets]
        return Links(offsets, self.source[mask], self.target[mask], self.probability[mask])

    def take(self, pairs: Array) -> "Links":
        offsets, links = self.select(pairs)
        return Links(offsets, self.source[links], self.target[links], self.probability[links])

    def one_to_one(self, bitext: Bitext, threshold: float = 0.5) -> "Links":
        """The links above `threshold` that share no word with another such link."""
        sure = self.keep(self.probability > threshold)
        source, target = sure.words(bitext)
        return sure.keep((np.bincount(source)[source] == 1) & (np.bincount(target)[target] == 1))
