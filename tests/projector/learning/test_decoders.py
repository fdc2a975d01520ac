"""Decoders and marginals against the enumeration of all trees."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from projector.learning.decoders import chu_liu_edmonds, eisner
from projector.learning.graph import cells_of
from projector.learning.losses import class_loss, softmax, tree_loss
from projector.learning.marginals import MAX_WORDS, marginals
from projector.learning.weights import ARC, FIRST, SIBLING


def is_tree(heads):
    reached = {0}
    for _ in heads:
        reached |= {word for word, head in enumerate(heads, 1) if head in reached}
    return list(heads).count(0) == 1 and len(reached) == len(heads) + 1


def is_projective(heads):
    spans = [sorted(edge) for edge in enumerate(heads, 1)]
    return not any(a < c < b < d for (a, b), (c, d) in product(spans, spans))


@cache
def trees(n, projective):
    every = filter(is_tree, product(range(n + 1), repeat=n))
    return [heads for heads in every if not projective or is_projective(heads)]


def parts_of(heads):
    parts = np.zeros((3, len(heads) + 1, len(heads) + 1))
    for word, head in enumerate(heads, 1):
        parts[ARC, head, word] = 1
        if head:
            inner = [w for w in range(word, head, 1 if head > word else -1)[1:] if heads[w - 1] == head]
            parts[(SIBLING, inner[0], word) if inner else (FIRST, head, word)] = 1
    return parts


def expected_parts(scores, allowed):
    parts = np.array([parts_of(heads) for heads in allowed])
    weights = np.exp((parts * scores).sum((1, 2, 3)))
    return np.tensordot(weights / weights.sum(), parts, 1)


def layout(n):
    offsets = np.array([0, n])
    return offsets, cells_of(offsets)


@pytest.mark.parametrize(("decode", "projective"), [(eisner, True), (chu_liu_edmonds, False)])
@pytest.mark.parametrize("n", range(1, 6))
def test_decoders_find_the_best_tree(decode, projective, n):
    random, every, words = np.random.default_rng(n), trees(n, projective), np.arange(1, n + 1)
    for trial in range(200):
        scores = random.normal(size=(n + 1, n + 1)).astype(np.float32)
        scores[0] += 3 * (trial % 3 == 0)  # tempt it with several roots
        scores = scores.round() if trial % 2 else scores  # and with ties
        heads = decode(scores)
        assert tuple(heads) in every
        assert scores[heads, words].sum() == pytest.approx(scores[every, words].sum(1).max(), abs=1e-4)


@pytest.mark.parametrize("decode", [eisner, chu_liu_edmonds])
@pytest.mark.parametrize("fill", [0, -np.inf, None])
def test_any_scores_give_a_tree(decode, fill):
    random = np.random.default_rng(0)
    for n in random.integers(1, 80, 20):
        scores = random.normal(size=(n + 1, n + 1)).astype(np.float32)
        if fill is not None:
            scores[random.random(scores.shape) < 0.95] = fill
        assert is_tree(decode(scores))


@pytest.mark.parametrize("n", range(1, 6))
def test_marginals_are_expectations_over_projective_trees(n):
    scores = np.random.default_rng(n).normal(size=(3, n + 1, n + 1)).astype(np.float32)
    found = marginals(np.exp(scores).ravel(), *layout(n))
    assert found == pytest.approx(expected_parts(scores, trees(n, True)).ravel(), abs=1e-5)


def test_the_loss_of_a_partial_tree_sums_over_its_completions():
    scores = np.random.default_rng(0).normal(size=(3, 6, 6)).astype(np.float32)
    every = trees(5, True)
    completions = [heads for heads in every if heads[0] == 3 and heads[4] == 4]
    coefficients, _ = tree_loss(scores.ravel(), *layout(5), np.array([3, -1, -1, -1, 4], np.int32), 0, 1.0)
    gradient = expected_parts(scores, completions) - expected_parts(scores, every)
    assert coefficients == pytest.approx(gradient.ravel(), abs=1e-5)


def test_a_margin_raises_the_score_of_every_wrong_answer():
    scores, heads = np.random.default_rng(0).normal(size=(3, 5, 5)).astype(np.float32), (2, 0, 4, 2)
    raised = scores.copy()
    raised[ARC] += np.log(4) * (1 - parts_of(heads)[ARC])
    coefficients, _ = tree_loss(scores.ravel(), *layout(4), np.array(heads, np.int32), 0, 4.0)
    gradient = parts_of(heads) - expected_parts(raised, trees(4, True))
    assert coefficients == pytest.approx(gradient.ravel(), abs=1e-4)

    right = np.eye(5)
    coefficients = class_loss(softmax(scores[0]), np.arange(5), 0.0, 4.0)
    assert coefficients == pytest.approx(right - softmax(scores[0] + np.log(4) * (1 - right)), abs=1e-5)


@pytest.mark.parametrize("scale", [0, 30])
def test_marginals_stay_in_range_at_the_longest_length(scale):
    shape = (3, MAX_WORDS + 1, MAX_WORDS + 1)
    scores = (scale * np.random.default_rng(0).normal(size=shape)).clip(-40, 40).astype(np.float32)
    arcs = marginals(np.exp(scores).ravel(), *layout(MAX_WORDS)).reshape(shape)[ARC]
    assert arcs[:, 1:].sum(0) == pytest.approx(1, abs=1e-4)
