"""Combining several models into one, by adding their weights or by letting them vote."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpora.errors import InputError
from corpora.ragged import Array
from projector.learning.classifier import Classifier
from projector.learning.loop import round_weights
from projector.models.model import Model


def _heaviest_first(models: Sequence[Model], weights: Sequence[float]) -> list[tuple[float, Model]]:
    return sorted(zip(weights, models, strict=True), key=lambda member: -member[0])


def tree_ensemble(models: Sequence[Model], weights: Sequence[float]) -> Model:
    """A model that runs all of these and combines their trees."""
    (most, first), *others = _heaviest_first(models, weights)
    if first.peers:
        raise InputError("the heaviest model is itself a tree combination; give its members instead")
    return replace(first, peers=[(weight / most, model) for weight, model in others])


def _average(arrays: Sequence[Array], weights: Sequence[float]) -> Array:
    """The weighted sum of the arrays, each divided by the standard deviation of its used weights.

    The sum is brought back to the arrays' mean scale, since scores are read as log-probabilities.
    """
    shares = np.asarray(weights) / sum(weights)
    spreads = np.array([(array[array != 0].std() if array.any() else 0) or 1 for array in arrays])
    factors = (shares / spreads * (shares @ spreads)).astype(np.float32)
    total = np.zeros_like(arrays[0])
    for factor, array in zip(factors, arrays, strict=True):
        total += factor * array
    return round_weights(total)


def _average_classifiers(members: Sequence[tuple[float, Classifier]]) -> Classifier:
    """Average the classifiers that have the first one's classes and templates; others cannot be added."""
    first = members[0][1]
    alike = [(weight, c.weights) for weight, c in members if _layout(c) == _layout(first)]
    weights, passes = zip(*alike, strict=True)
    return replace(first, weights=[_average(arrays, weights) for arrays in zip(*passes, strict=True)])


def _layout(classifier: Classifier) -> list[list[str]]:
    return [list(names) for names in (classifier.classes, *classifier.passes)]


def _design(model: Model) -> object:
    parser = model.parser
    templates = {group: list(names) for group, names in parser.edges.templates.items()}
    return templates, parser.edges.decomposed, parser.punctuation_rule


def interpolate(models: Sequence[Model], weights: Sequence[float]) -> Model:
    """Average the models' weights (Rosa and Žabokrtský 2015).

    The result parses as fast as one model. A mean of models that differ in seed or sample is also more
    accurate than each of them.
    """
    members = _heaviest_first(models, weights)
    first = members[0][1]
    if any(m.guide or m.peers or m.network or _design(m) != _design(first) for m in models):
        raise InputError(
            "only linear models that were trained in the same way can be interpolated; combine their trees"
        )
    taggers = [(weight, model.tagger) for weight, model in members if model.tagger]
    edges = _average([model.parser.edges.weights for model in models], weights)
    parser = replace(
        first.parser,
        edges=replace(first.parser.edges, weights=edges),
        labeller=_average_classifiers([(weight, model.parser.labeller) for weight, model in members]),
    )
    return replace(first, tagger=_average_classifiers(taggers) if taggers else None, parser=parser)


COMBINERS = {"interpolate": interpolate, "trees": tree_ensemble}
