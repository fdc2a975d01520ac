"""What every aligner gives: candidate links, each with its probability in both directions."""

from dataclasses import dataclass

import numpy as np

from aligners.links import Links
from corpora.ragged import Array, Rows
from corpora.text import Bitext


@dataclass(frozen=True, eq=False)
class Posteriors(Rows):
    """A row of candidates per sentence pair, in order of source and then target position."""

    source: Array
    target: Array
    forward: Array  # that the target word comes from the source word
    backward: Array  # that the source word comes from the target word

    def links(self) -> Links:
        """All the candidates, with the mean of the two directions."""
        mean = np.minimum((self.forward + self.backward) / 2, 1)  # rounding may pass 1
        return Links(self.offsets, self.source, self.target, mean)

    def choices(self, bitext: Bitext) -> tuple[Array, Array]:
        """Which candidates are the choice of their target word, and which of their source word."""
        source, target = self.links().words(bitext)
        forward = _best(target, self.forward, bitext.target.size)
        return forward, _best(source, self.backward, bitext.source.size)


def _best(words: Array, posteriors: Array, size: int) -> Array:
    """Each word's likeliest candidate, unless null, which has what the candidates leave, is likelier."""
    best = (1 - np.bincount(words, posteriors, size)).astype(np.float32)
    np.maximum.at(best, words, posteriors)
    tied = np.flatnonzero(posteriors == best[words])
    chosen = np.zeros(len(words), bool)
    chosen[tied[np.unique(words[tied], return_index=True)[1]]] = True
    return chosen
