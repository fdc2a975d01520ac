"""A tagger's answers as the parser gets them: on new text, and in training."""

import numpy as np

from corpora.text import Column
from projector.learning.classifier import Classifier
from projector.learning.losses import softmax
from projector.learning.words import Words
from projector.models.choices import Choices
from projector.models.punctuation import by_spelling

RIVAL = 0.12  # the probability from which the parser is told of a second tag
RARE = 2  # occurrences
AFFIXES = ("word[:2]", "word[:3]", "word[:4]", "word[-3:]", "word[-4:]", "word[-4:-2]", "word[-5:-2]")
AFFIX_DROPOUT = 0.7


def tag_choices(tagger: Classifier, words: Words, punctuation_rule: bool) -> Choices:
    scores = tagger.scores(words)
    if punctuation_rule:
        scores = by_spelling(scores, tagger.classes, words.text.words)
    return Choices(tagger.classes, softmax(scores))


def with_rivals(words: Words, tags: Choices) -> Words:
    """Add the column `rival`: the second likeliest tag where the tagger is unsure, and elsewhere "_"."""
    others, every = tags.probabilities.copy(), np.arange(words.text.size)
    others[every, others.argmax(1)] = 0
    rivals = others.argmax(1).astype(np.int32)
    return words.with_columns(rival=Column(rivals, tags.classes).where(others[every, rivals] < RIVAL, "_"))


def disguised(words: Words, share: float, seed: int) -> Words:
    """A tagger's own training text, with so much hidden that it errs there about as often as on new text.

    A parser that has only met right tags trusts them blindly. A word that makes up `share` of the text is
    hidden half the time.
    """
    random, size = np.random.default_rng(seed), words.text.size
    hidden = random.random(size) < words.rarity(RARE + share * size)
    for affix in AFFIXES:
        words = words.hiding(hidden & (random.random(size) < AFFIX_DROPOUT), [affix])
    return words.hiding(hidden)
