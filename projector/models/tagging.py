"""Preparing a tagger's answers for the parser, on new text and in training."""

from collections.abc import Sequence

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from projector.evidence.distribution import Distribution
from projector.learning.losses import softmax
from projector.learning.words import Words
from projector.models.punctuation import tag_punctuation_by_spelling

SECOND_BEST = 0.12  # the probability from which the parser is told of a second tag
RARE = 2  # a word with this many occurrences is masked at least half the time
AFFIXES = ("word[:2]", "word[:3]", "word[:4]", "word[-3:]", "word[-4:]", "word[-4:-2]", "word[-5:-2]")
AFFIX_DROPOUT = 0.7  # the chance that a masked word loses each of `AFFIXES` too


def tag_distribution(
    scores: Array, tags: Sequence[str], forms: Column, punctuation_rule: bool
) -> Distribution:
    """The probability of each tag for each word, from a tagger's scores."""
    if punctuation_rule:
        scores = tag_punctuation_by_spelling(scores, tags, forms)
    return Distribution(tags, softmax(scores))


def with_second_best_tag(words: Words, tags: Distribution) -> Words:
    """Add the column `rival`: the second likeliest tag where the tagger is unsure, and elsewhere "_"."""
    others, every = tags.probabilities.copy(), np.arange(words.text.size)
    others[every, others.argmax(1)] = 0
    second = others.argmax(1).astype(np.int32)
    return words.with_columns(
        rival=Column(second, tags.classes).where(others[every, second] < SECOND_BEST, "_")
    )


def mask_rare_words(words: Words, share: float, seed: int) -> Words:
    """Mask rare words and their longer affixes, so that a tagger errs on its training text as on new text.

    A parser that has only met right tags trusts them blindly. Masking shows it wrong ones without the cost of
    jackknifing. A word that makes up `share` of the text is masked about half the time.
    """
    random, size = np.random.default_rng(seed), words.text.size
    hidden = random.random(size) < words.rarity(RARE + share * size)
    for affix in AFFIXES:
        words = words.mask(hidden & (random.random(size) < AFFIX_DROPOUT), [affix])
    return words.mask(hidden)
