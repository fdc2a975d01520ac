"""A tagger's answers as the parser gets them: on new text, and in training."""

from collections.abc import Sequence

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from projector.evidence.distribution import Distribution
from projector.learning.losses import softmax
from projector.learning.words import Words
from projector.models.punctuation import tag_punctuation_by_spelling

RIVAL = 0.12  # the probability from which the parser is told of a second tag
RARE = 2  # occurrences
AFFIXES = ("word[:2]", "word[:3]", "word[:4]", "word[-3:]", "word[-4:]", "word[-4:-2]", "word[-5:-2]")
AFFIX_DROPOUT = 0.7


def tag_distribution(
    scores: Array, tags: Sequence[str], forms: Column, punctuation_rule: bool
) -> Distribution:
    """The probability of each tag for each word, from a tagger's scores."""
    return Distribution(
        tags, softmax(tag_punctuation_by_spelling(scores, tags, forms) if punctuation_rule else scores)
    )


def with_second_best_tag(words: Words, tags: Distribution) -> Words:
    """Add the column `rival`: the second likeliest tag where the tagger is unsure, and elsewhere "_"."""
    others, every = tags.probabilities.copy(), np.arange(words.text.size)
    others[every, others.argmax(1)] = 0
    rivals = others.argmax(1).astype(np.int32)
    return words.with_columns(rival=Column(rivals, tags.classes).where(others[every, rivals] < RIVAL, "_"))


def mask_rare_words(words: Words, share: float, seed: int) -> Words:
    """A tagger's own training text, with so much hidden that it errs there about as often as on new text.

    A parser that has only met right tags trusts them blindly. A word that makes up `share` of the text is
    hidden half the time.
    """
    random, size = np.random.default_rng(seed), words.text.size
    hidden = random.random(size) < words.rarity(RARE + share * size)
    for affix in AFFIXES:
        words = words.hiding(hidden & (random.random(size) < AFFIX_DROPOUT), [affix])
    return words.hiding(hidden)
