from collections import Counter

import numpy as np
import pytest

from mt.counts import Counts
from mt.keys import context
from mt.tuning import fit, log_softmax


def levels(a, b):
    return [context(np.asarray(a), np.asarray(b)), context(np.asarray(a))]


def witten_bell(events, a, b, outcome, probability):
    for seen in (
        Counter(o for x, _, o in events if x == a),
        Counter(o for x, y, o in events if (x, y) == (a, b)),
    ):
        if seen:
            probability = (seen[outcome] + len(seen) * probability) / (seen.total() + len(seen))
    return probability


@pytest.mark.parametrize("seed", range(3))
def test_probabilities_choices_and_samples_are_witten_bell_s(seed):
    random = np.random.default_rng(seed)
    events = random.integers(0, 4, (40, 3))
    counts = Counts.of(levels(*events.T[:2]), events[:, 2])
    for a, b in [(0, 0), (1, 9), (9, 9)]:
        expected = np.array([witten_bell(events.tolist(), a, b, outcome, 0) for outcome in range(4)])
        smoothed = counts.probability(levels([a] * 4, [b] * 4), np.arange(4), 0.25)
        assert smoothed == pytest.approx(expected + (1 - expected.sum()) / 4)
        choices, rest = counts.likeliest(levels([a], [b]), 4)
        assert np.bincount(choices.outcome, choices.probability, 4) == pytest.approx(expected)
        assert rest == pytest.approx(1 - expected.sum())
        drawn = np.bincount(counts.sample(levels([a] * 5000, [b] * 5000), random) + 1, minlength=5) / 5000
        assert drawn == pytest.approx(
            [0, *expected / expected.sum()] if expected.any() else [1, 0, 0, 0, 0], abs=0.03
        )


def test_nothing_counted():
    none = np.zeros(0, int)
    counts = Counts.of(levels(none, none), none)
    assert counts.probability(levels([1], [1]), np.array([0]), 0.3).tolist() == [0.3]
    assert not len(counts.likeliest(levels([1], [1]), 3)[0].query)


def test_tuning_recovers_the_weights_that_made_the_data():
    random, weights = np.random.default_rng(0), np.array([1.5, -0.7, 0])
    features, groups = random.normal(size=(20_000, 3)), np.repeat(np.arange(5000), 4)
    noisy = (log_softmax(features @ weights, groups) + random.gumbel(size=len(groups))).reshape(-1, 4)
    right = (noisy == noisy.max(1, keepdims=True)).ravel() & (groups % 10 > 0)
    assert fit(features, groups, right, np.ones(3)) == pytest.approx(weights, abs=0.12)
