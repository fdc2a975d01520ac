"""Interpolated modified Kneser-Ney estimation (Chen and Goodman 1998)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corpora.errors import InputError
from corpora.ragged import Array, Rows, offsets_of
from corpora.text import Column, Text
from mt.lm import BOS, EOS, MARKERS, Ngrams, lm_word

ORDERS = range(2, 6)
DEFAULT_ORDER = 3
FALLBACK_DISCOUNTS = np.array([0, 0.5, 1, 1.5])
NEVER = -99.0  # ARPA's log probability for <s>


class _Level(NamedTuple):
    """The n-grams of one length. `prefix` and `suffix` are indices into the level below."""

    prefix: Array
    word: Array
    suffix: Array
    frequency: Array


def estimate(text: Text, order: int = DEFAULT_ORDER) -> Ngrams:
    """Train a language model on the rows of `text`, with their words as `lm_word` spells them."""
    if order not in ORDERS:
        raise InputError(f"a language model cannot have order {order}; choose {ORDERS[0]} to {ORDERS[-1]}")
    if not text.size:
        raise InputError("a language model needs some words; give a text that is not empty")
    text = text.take(np.flatnonzero(text.lengths))
    words = Column.concat([Column.of(MARKERS), text.words.compact().map(lm_word)])[len(MARKERS) :]
    levels = list(_count(Text(text.offsets, words), order))

    probability = np.array([1 / (len(words.vocabulary) - 1)])  # uniform over all but <s>
    probabilities, backoffs = [np.ones(1)], []
    for level, above in zip(levels, [*levels[1:], None], strict=True):
        counts = _adjusted_counts(level, above)
        discount = discounts(counts)[np.minimum(counts, 3)]
        totals = np.bincount(level.prefix, counts, len(probability))
        spared = np.bincount(level.prefix, discount, len(probability))
        backoff = np.divide(spared, totals, out=np.ones(len(totals)), where=totals > 0)
        own = (counts - discount) / totals[level.prefix]
        probability = own + backoff[level.prefix] * probability[level.suffix]
        probabilities.append(probability)
        backoffs.append(backoff)
    backoffs.append(np.ones(len(probability)))

    log_probability = np.log10(np.concatenate(probabilities)).clip(max=0).astype(np.float32)
    log_probability[1 + BOS] = NEVER
    below = offsets_of([1, *(len(level.word) for level in levels)])
    nodes = [np.stack([g.prefix + at, g.word, g.suffix + at]) for g, at in zip(levels, below, strict=False)]
    prefix, word, suffix = np.concatenate([np.zeros((3, 1), int), *nodes], axis=1, dtype=np.int32)
    log_backoff = np.log10(np.concatenate(backoffs)).astype(np.float32)
    return Ngrams(words.vocabulary, order, prefix, word, suffix, log_probability, log_backoff)


def discounts(counts: Array) -> Array:
    """What to take from a count of 0, 1, 2 and more. Where the formula fails, as on tiny texts, constants."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]
    if not n.all():
        return FALLBACK_DISCOUNTS
    k = np.arange(1, 4)
    estimated = k - (k + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:-1]
    return np.append(0, estimated) if (estimated > 0).all() else FALLBACK_DISCOUNTS


def _count(text: Text, order: int) -> Iterator[_Level]:
    size = len(text.words.vocabulary)
    padded = Rows(offsets_of(text.lengths + 2))
    words = np.full(padded.size, EOS)
    words[padded.offsets[:-1]] = BOS
    words[np.arange(text.size) + 2 * text.rows + 1] = text.words.ids
    root = np.zeros(size, int)
    yield _Level(root, np.arange(size), root, np.bincount(words[words != BOS], minlength=size))

    ending_here = words.copy()  # the longest n-gram so far that ends at each place
    for length in range(2, order + 1):
        ends = np.flatnonzero(padded.positions >= length - 1)
        keys = ending_here[ends - 1] * size + words[ends]
        keys, ngrams, counts = np.unique(keys, return_inverse=True, return_counts=True)
        suffix = np.empty(len(keys), int)
        suffix[ngrams] = ending_here[ends]
        ending_here[ends] = ngrams
        yield _Level(keys // size, keys % size, suffix, counts)


def _adjusted_counts(level: _Level, above: _Level | None) -> Array:
    """How many different words precede each n-gram; its own count where none can."""
    if above is None:
        return level.frequency
    preceding = np.bincount(above.suffix, minlength=len(level.frequency))
    return np.where(preceding > 0, preceding, level.frequency)
