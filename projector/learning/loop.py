"""The training loop that every model shares."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from corpora.progress import Advance, silent
from corpora.ragged import Array, chunks
from projector.learning.weights import new_weights
from projector.learning.words import Words

BATCH_WORDS = 256
MIN_BATCHES = 300  # a small treebank gets smaller batches and more epochs
MAX_EPOCHS = 20


@dataclass(frozen=True)
class Schedule:
    """The settings of one training run."""

    epochs: int = 4
    rate: float = 0.1  # the learning rate
    dropout: float = 1.0  # a word seen n times is hidden with probability dropout / (dropout + n)
    doubt: float = 0.0  # how likely the given answer is to be wrong; see `losses`
    margin: float = 1.0  # by what odds the given answer should win; see `losses`
    seed: int = 0


# Given the words as one epoch sees them, make the step: step(sentences, weights, squares).
Epoch = Callable[[Words], Callable[[Array, Array, Array], None]]


def learn(
    words: Words, epoch: Epoch, schedule: Schedule, advance: Advance = silent, start: Array | None = None
) -> Array:
    """Train by AdaGrad over shuffled batches, and return the weights averaged over the second half of
    training.
    """
    random = np.random.default_rng(schedule.seed)
    text, rarity = words.text, words.rarity(schedule.dropout)
    batch_words = min(BATCH_WORDS, max(text.size // MIN_BATCHES, 1))
    epochs = int(np.clip(schedule.epochs * (100_000 / max(text.size, 1)) ** 0.4, schedule.epochs, MAX_EPOCHS))
    weights, total, snapshots = new_weights() if start is None else start.copy(), new_weights(), 0
    squares = new_weights() + np.float32(0.1)
    for number in range(epochs):
        step = epoch(words.mask(random.random(text.size) < rarity))
        order = random.permutation(len(text))
        batches = chunks(text.lengths[order], batch_words)
        for i, batch in enumerate(batches, 1):
            step(order[batch], weights, squares)
            if i % MIN_BATCHES == 0 or i == len(batches):
                done = (number + i / len(batches)) / epochs
                if done > 0.5:
                    total += weights
                    snapshots += 1
                advance(done)
    return round_weights(total / max(snapshots, 1))


def round_weights(weights: Array) -> Array:
    """Round weights to float16, as a model file does, so that saving a model changes no result."""
    return weights.astype(np.float16).astype(np.float32)
