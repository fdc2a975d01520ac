"""The chance that a word's head and relation are right, with no gold in the target language.

A model that learnt from transferred trees is too sure of itself. One logistic regression, the same for
every language, tempers its probabilities; `python -m benchmarks.draft calibrate` fits it.
"""

import numpy as np

from corpora.ragged import Array
from corpora.treebank import ROOT
from projector.evidence.annotation import Annotation
from projector.learning.losses import sigmoid

# One weight for each of the features below. A "mark" is punctuation; a "marker" has the relation case or cc.
WEIGHTS = {
    "bias": -2.02,
    "edge": 0.42,
    "tag": 0.09,
    "head's tag": 0.1,
    "distance": -0.3,
    "marker": 0.48,
    "sentence": 1.38,
    "mark": 1.37,
    "mark's head's edge": 0.27,
    "mark's head's tag": 0.05,
    "last mark": -0.66,
}


def _logit(chances: Array) -> Array:
    chances = chances.clip(0.005, 0.995)
    return np.log(chances / (1 - chances))


def confidence_features(annotation: Annotation) -> dict[str, Array]:
    """The regression's features for each word, named as in `WEIGHTS`."""
    trees = annotation.treebank
    marks, roots = trees.deprel.among("punct"), trees.head == ROOT
    words, index = ~marks, np.arange(trees.size)
    heads = np.where(roots, index, trees.parents)
    tag, edge = _logit(annotation.tag_confidence), _logit(annotation.edge_confidence)
    joint = annotation.tag_confidence * annotation.edge_confidence * words
    sentence = (trees.sums(joint) + 1) / (trees.sums(words) + 2)
    return {
        "bias": np.ones(trees.size),
        "edge": edge * words,
        "tag": tag * words,
        "head's tag": tag[heads] * words,
        "distance": np.log1p(np.abs(index - heads)) * words,
        "marker": trees.deprel.among("case", "cc"),
        "sentence": sentence[trees.rows],
        "mark": marks,
        "mark's head's edge": edge[heads] * marks,
        "mark's head's tag": tag[heads] * marks,
        "last mark": marks & (trees.positions == trees.lengths[trees.rows] - 1),
    }


def confidence(annotation: Annotation) -> Array:
    """The estimated chance that each word's head and relation are both right."""
    total = np.zeros(annotation.treebank.size)
    for name, values in confidence_features(annotation).items():
        total += WEIGHTS[name] * values
    return sigmoid(total)
