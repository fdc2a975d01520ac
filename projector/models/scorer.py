"""The `Scorer` protocol, through which a model reads scores, with the linear scorer and the mean of two."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

import numpy as np

from corpora.io.archive import State
from corpora.ragged import Array
from corpora.treebank import Treebank
from projector.learning.classifier import Classifier
from projector.learning.edges import EdgeScorer
from projector.learning.graph import Graph
from projector.learning.words import Words


class Scorer(Protocol):
    """Scores for some sentences. Classes are numbered as in the model's own tagger and labeller."""

    def tag_scores(self, words: Words) -> Array:
        """Log-probabilities up to a constant, as (words, tags)."""

    def edge_probabilities(self, words: Words, graph: Graph) -> Iterator[Array]:
        """For each row of the graph, a square matrix as [head, dependent], where 0 is the root."""

    def relation_scores(self, words: Words) -> Array:
        """Log-probabilities up to a constant, as (words, relations). The pointer `head` gives the tree."""


class Encoder(Protocol):
    """A network that reads sentences once, and can then score them."""

    def read(self, words: Words, treebank: Treebank) -> Scorer:
        """Encode these sentences, and return their scorer."""

    def state(self) -> State: ...


def encoder_from_state(state: State) -> Encoder:
    """Load a stored network.

    Its module is imported by name: it lies in a higher layer and needs PyTorch, and `Model.load` must work
    without either.
    """
    return import_module("projector.neural.scorer").NeuralEncoder.from_state(state)


@dataclass(frozen=True, eq=False)
class LinearScorer:
    """Scores from hashed features."""

    tagger: Classifier | None
    edges: EdgeScorer
    labeller: Classifier

    def tag_scores(self, words: Words) -> Array:
        assert self.tagger
        return self.tagger.scores(words)

    def edge_probabilities(self, words: Words, graph: Graph) -> Iterator[Array]:
        return self.edges.probabilities(words, graph)

    def relation_scores(self, words: Words) -> Array:
        return self.labeller.scores(words)


@dataclass(frozen=True, eq=False)
class MeanScorer:
    """The weighted mean of two scorers' log-probabilities."""

    first: Scorer
    second: Scorer
    share: float  # of the first

    def tag_scores(self, words: Words) -> Array:
        return self.share * self.first.tag_scores(words) + (1 - self.share) * self.second.tag_scores(words)

    def edge_probabilities(self, words: Words, graph: Graph) -> Iterator[Array]:
        both = (scorer.edge_probabilities(words, graph) for scorer in (self.first, self.second))
        for first, second in zip(*both, strict=True):
            edges = first**self.share * second ** (1 - self.share)
            yield edges / (edges.sum(0) + np.float32(1e-30))

    def relation_scores(self, words: Words) -> Array:
        first, second = self.first.relation_scores(words), self.second.relation_scores(words)
        return self.share * first + (1 - self.share) * second
