"""The `auto` method: projected and translated trees together."""

from collections.abc import Sequence

import numpy as np

from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.projection.selection import best_sentences
from projector.projection.tags import filter_tags

PROJECTED_WORDS = 200_000
TRANSLATED_WORDS = 480_000


def sample_sentences(trees: Treebank, words: float, seed: int) -> Treebank:
    """Random sentences, about `words` words in all."""
    order = np.random.default_rng(seed).permutation(len(trees))
    return trees.take(np.sort(order[np.cumsum(trees.lengths[order]) - trees.lengths[order] < words]))


def mix_treebanks(
    projected: Annotation, translated: Sequence[Treebank], weights: Sequence[float], seed: int
) -> list[Treebank]:
    """Two treebanks of like size: projected and translated trees, and translated ones alone.

    A model learns from each, side by side. They err differently, so their mean beats one model of all the
    trees. `weights` are the shares of the translated treebanks' sources.
    """
    samples = [
        sample_sentences(t, share * TRANSLATED_WORDS, seed)
        for t, share in zip(translated, weights, strict=True)
    ]
    everyday, projected = Treebank.concat(samples), filter_tags(projected)
    best = projected.treebank.take(best_sentences(projected, PROJECTED_WORDS, everyday))
    first, second = np.split(np.random.default_rng(seed).permutation(len(everyday)), [len(everyday) // 3])
    return [Treebank.concat([best, everyday.take(first)]), everyday.take(second)]
