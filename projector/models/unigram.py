"""Words found in plain text, by a unigram model with a length penalty (Liang and Klein 2009).

A word is a run of units: grapheme clusters, or syllables. Without the penalty, the likeliest model would
take each whole phrase for a word.
"""

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array, offsets_of

# The next two were chosen by word F1 on the Hindi, Chinese and Vietnamese dev files together.
_PENALTY = 2.7  # a word of x times the expected size has its probability scaled by exp(-_PENALTY * x**2)
_BOUND = 0.33  # two words are one if their count together is this share of their counts' geometric mean
_ITERATIONS = 8
_LONGEST = 3.5  # times the expected number of units; the penalty rules out longer words anyway


def _candidates(units: Array, cuts: Array, longest: int) -> Array:
    """Number the runs of units that occur twice and cross no cut, as (units, longest).

    Cell (i, k) has the run of k + 1 units that ends at unit i, or -1. A single unit keeps its own id.
    """
    runs = np.full((len(units), longest), -1, np.int32)
    runs[:, 0], used = units, units.max() + 1
    ends = np.flatnonzero(~np.roll(cuts, 1))
    for k in range(1, longest):
        ends = ends[runs[ends - 1, k - 1] >= 0]
        keys = runs[ends - 1, k - 1].astype(np.int64) << 32 | units[ends]
        _, kinds, counts = np.unique(keys, return_inverse=True, return_counts=True)
        repeated = counts > 1
        ends, kinds = ends[repeated[kinds]], kinds[repeated[kinds]]
        runs[ends, k] = used + offsets_of(repeated)[kinds]
        used += repeated.sum()
    return runs


@kernel
def forward_backward(runs: Array, weights: Array) -> tuple[Array, Array]:
    """Each candidate's expected count, and the probability that a word ends at each unit.

    `growth` holds each forward sum divided by the one before, so that no length of text underflows.
    """
    size, longest = runs.shape
    growth, ends, counts = np.zeros(size), np.zeros(size), np.zeros(len(weights))
    for i in range(size):
        scale = 1.0
        for k in range(longest):
            if runs[i, k] < 0:
                break
            if k:
                scale /= growth[i - k]
            growth[i] += scale * weights[runs[i, k]]
    ends[-1] = 1
    for i in range(size - 1, -1, -1):
        scale = ends[i]
        for k in range(longest):
            if runs[i, k] < 0:
                break
            scale /= growth[i - k]
            counts[runs[i, k]] += scale * weights[runs[i, k]]
            if k < i:
                ends[i - k - 1] += scale * weights[runs[i, k]]
    return counts, ends


def _join_bound(runs: Array, cuts: Array, ends: Array) -> Array:
    """Join the words that occur mostly with each other. The penalty cuts long names in two."""
    last = np.flatnonzero(ends)
    lengths = np.minimum(np.diff(last, prepend=-1), runs.shape[1])
    _, words, counts = np.unique(runs[last, lengths - 1], return_inverse=True, return_counts=True)
    _, pairs, together = np.unique(words << 32 | np.roll(words, -1), return_inverse=True, return_counts=True)
    apart = np.sqrt(counts[words] * np.roll(counts[words], -1))
    joined = ends.copy()
    joined[last] = cuts[last] | (together[pairs] - 1 <= _BOUND * apart)
    return joined


def find_words(units: Array, sizes: Array, cuts: Array) -> Array:
    """Which units end a word.

    Args:
        units: the id of each unit of the text.
        sizes: the size of each unit, as a fraction of that of an average word.
        cuts: which units are known to end a word. The last one must be.
    """
    runs = _candidates(units, cuts, int(np.ceil(_LONGEST / sizes.mean())))
    counts = np.bincount(runs[runs >= 0]).astype(float)
    size, before = np.zeros(len(counts)), np.concatenate(([0], np.cumsum(sizes)))
    for k in range(runs.shape[1]):
        last = np.flatnonzero(runs[:, k] >= 0)
        size[runs[last, k]] = before[last + 1] - before[last - k]
    prior = np.exp(-_PENALTY * np.minimum(size, _LONGEST) ** 2)
    floor = np.where(np.arange(len(counts)) <= units.max(), 0.5, 1e-3)  # any unit may be a word
    for _ in range(_ITERATIONS):
        # One is taken off each count, so that no occurrence is evidence for itself.
        counts, ends = forward_backward(runs, prior * np.maximum(counts - 1, floor) / counts.sum())
    ends = _join_bound(runs, cuts, cuts | (ends > 0.5))
    return _join_bound(runs, cuts, ends)  # again, for names in three pieces
