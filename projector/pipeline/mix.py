"""The `auto` method: projected and translated trees together."""

from collections.abc import Sequence

import numpy as np

from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.projection.selection import best_sentences
from projector.projection.tags import filter_tags

# Words of each kind. More projected text does not help the linear model, nor do untranslated treebanks.
PROJECTED_WORDS = 200_000
TRANSLATED_WORDS = 480_000
DIVIDED_WORDS = 30_000  # for each other way to divide the text into words


def sample_sentences(trees: Treebank, words: float, seed: int) -> Treebank:
    """Random sentences, about `words` words in all."""
    order = np.random.default_rng(seed).permutation(len(trees))
    return trees.take(np.sort(order[np.cumsum(trees.lengths[order]) - trees.lengths[order] < words]))


def mix_treebanks(
    projected: Annotation,
    translated: Sequence[Treebank],
    weights: Sequence[float],
    seed: int,
    divisions: Sequence[Annotation] = (),
) -> list[Treebank]:
    """Make two treebanks of like size: one of projected and translated trees, one of translated alone.

    `weights` are the shares of the translated treebanks' sources. Adding translated trees to projected
    ones gains 2 to 9 LAS. A model learns from each treebank, side by side, and the two are averaged (0.8
    LAS better than one). Giving projected trees to only one makes them err differently (0.4 more).
    """
    shares = zip(translated, weights, strict=True)
    samples = [sample_sentences(trees, share * TRANSLATED_WORDS, seed) for trees, share in shares]
    translations, projected = Treebank.concat(samples), filter_tags(projected)
    best = projected.treebank.take(best_sentences(projected, PROJECTED_WORDS, translations))
    order = np.random.default_rng(seed).permutation(len(translations))
    first, second = np.split(order, [len(translations) // 3])
    others = [
        d.treebank.take(best_sentences(d, DIVIDED_WORDS, translations)) for d in map(filter_tags, divisions)
    ]
    return [
        Treebank.concat([best, translations.take(first)]),
        Treebank.concat([*others, translations.take(second)]),
    ]
