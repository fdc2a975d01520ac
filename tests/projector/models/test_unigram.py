"""The unigram word model's sums, against enumeration."""

from itertools import pairwise, product

import numpy as np
import pytest

from projector.models.unigram import find_words, forward_backward


@pytest.mark.parametrize("seed", range(10))
def test_forward_backward_finds_what_enumeration_finds(seed):
    size, longest = 7, 3
    runs = np.arange(size * longest, dtype=np.int32).reshape(size, longest)
    runs[np.triu_indices(size, 1, longest)] = -1
    weights = np.random.default_rng(seed).random(runs.size)
    counts, ends = np.zeros(runs.size), np.zeros(size)
    for inner in product((0, 1), repeat=size - 1):
        last = np.flatnonzero([*inner, 1])
        spans = list(pairwise([-1, *last]))
        if all(end - start <= longest for start, end in spans):
            words = [runs[end, end - start - 1] for start, end in spans]
            counts[words] += weights[words].prod()
            ends[last] += weights[words].prod()
    found = forward_backward(runs, weights)
    assert found[0] == pytest.approx(counts / ends[-1])
    assert found[1] == pytest.approx(ends / ends[-1])


@pytest.mark.parametrize("size", [1, 2, 20_000])
def test_a_text_of_any_length_needs_no_cut_but_the_last(size):
    units = np.random.default_rng(0).integers(0, 500, size, np.int32)
    assert find_words(units, np.ones(size), np.arange(size) == size - 1).mean() > 0.9
