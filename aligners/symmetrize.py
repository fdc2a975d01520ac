"""One set of links from two directions. The heuristics are those of Koehn, Och and Marcu (2003)."""

import numpy as np

from aligners.links import Links
from aligners.posteriors import Posteriors
from corpora.jit import kernel
from corpora.ragged import Array
from corpora.text import Bitext

# For each growing heuristic, how many of a link's words must be free at the final step; 3 means no such step.
_GROWING = {"grow-diag": 3, "grow-diag-final": 1, "grow-diag-final-and": 2}
HEURISTICS = ("forward", "backward", "intersection", "union", *_GROWING)


def symmetrize(posteriors: Posteriors, bitext: Bitext, heuristic: str) -> Links:
    """Combine each direction's best link per word."""
    forward, backward = posteriors.choices(bitext)
    links, union = posteriors.links(), forward | backward
    if heuristic not in _GROWING:
        masks = {"forward": forward, "backward": backward, "intersection": forward & backward, "union": union}
        return links.keep(masks[heuristic])
    links = links.keep(union)
    columns = links.offsets, links.source, links.target, forward[union], backward[union]
    return links.keep(_grow(columns, bitext.source.lengths, bitext.target.lengths, _GROWING[heuristic]))


@kernel
def _grow(union: tuple, ns: Array, ms: Array, final: int) -> Array:
    """Grow the intersection towards the union. `ns` and `ms` are the lengths of the two sides."""
    offsets, source, target, forward, backward = union
    kept = forward & backward
    for pair in range(len(offsets) - 1):
        links = range(offsets[pair], offsets[pair + 1])
        near = np.zeros((ns[pair] + 2, ms[pair] + 2), np.bool_)
        free = np.ones((2, max(ns[pair], ms[pair])), np.int8)
        for link in links:
            if kept[link]:
                _occupy(source[link], target[link], near, free)
        growing = True
        while growing:
            growing = False
            for link in links:
                i, j = source[link], target[link]
                if near[i + 1, j + 1] and free[0, i] + free[1, j]:
                    kept[link] = growing = True
                    _occupy(i, j, near, free)
        for direction in (forward, backward):
            for link in links:
                i, j = source[link], target[link]
                if direction[link] and free[0, i] + free[1, j] >= final:
                    kept[link] = True
                    _occupy(i, j, near, free)
    return kept


@kernel
def _occupy(i: int, j: int, near: Array, free: Array) -> None:
    free[0, i] = free[1, j] = 0
    for row in range(i, i + 3):
        for column in range(j, j + 3):
            near[row, column] = True
