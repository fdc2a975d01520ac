"""Losses turn scores and evidence into coefficients: how far each score should rise.

Evidence need not be complete or right. `doubt` is how likely each other answer is beside the given one,
so the coefficient is the posterior after seeing the evidence minus the posterior before.
A `margin` multiplies the odds of each other answer before, so that the given one must win by that much
(softmax-margin; Gimpel and Smith 2010).
"""

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array
from projector.learning.marginals import marginals


def potentials(scores: Array) -> Array:
    """exp(scores), clipped so that float32 holds it."""
    return np.exp(scores.clip(-40, 40))


def softmax(scores: Array) -> Array:
    """Turn each row of scores into probabilities."""
    weights = np.exp(scores - scores.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True)


def sigmoid(scores: Array) -> Array:
    """The logistic function."""
    return 1 / (1 + potentials(-scores))


@kernel
def class_loss(probabilities: Array, classes: Array, doubt: float, margin: float) -> Array:
    """The coefficients for (words, classes) probabilities, given a class per word; -1 is unknown."""
    coefficients = np.zeros_like(probabilities)
    for word, given in enumerate(classes):
        if given >= 0:
            right = probabilities[word, given]
            belief = right / (right + doubt) if doubt else 1.0
            step = belief * margin / (right + margin * (1 - right))
            for c in range(probabilities.shape[1]):
                coefficients[word, c] = step * ((c == given) - probabilities[word, c])
    return coefficients


@kernel
def scale_contradicting_arcs(
    weights: Array, offsets: Array, cells: Array, heads: Array, factor: float
) -> Array:
    """Multiply by `factor` the potential of every arc that contradicts a known head."""
    weights = weights.copy()
    for sentence in range(len(offsets) - 1):
        nodes = offsets[sentence + 1] - offsets[sentence] + 1
        for dependent in range(1, nodes):
            given = heads[offsets[sentence] + dependent - 1]
            for head in range(nodes if given >= 0 else 0):
                if head != given:
                    weights[cells[sentence] + head * nodes + dependent] *= factor
    return weights


def tree_loss(
    scores: Array, offsets: Array, cells: Array, heads: Array, doubt: float, margin: float
) -> tuple[Array, Array]:
    """The coefficients for whole or partial trees, and the marginals given the evidence."""
    free = potentials(scores)
    posterior, expected = (
        marginals(scale_contradicting_arcs(free, offsets, cells, heads, factor), offsets, cells)
        for factor in (max(doubt, 1e-6), margin)  # crossing edges leave no tree that fits all the evidence
    )
    return posterior - expected, posterior


def pair_loss(scores: Array, instances: Array) -> Array:
    """Logistic coefficients for word pairs: an instance is a signed weight, and 0 is no instance."""
    return np.abs(instances) * ((instances > 0) - sigmoid(scores))
