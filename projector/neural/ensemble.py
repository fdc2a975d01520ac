"""A network and a linear model as one scorer, behind the linear model's interfaces."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from corpora.ragged import Array, Rows
from corpora.treebank import Treebank
from projector.learning.classifier import Classifier
from projector.learning.edges import EdgeScorer
from projector.learning.graph import Graph, cells_of
from projector.learning.losses import potentials
from projector.learning.marginals import marginals
from projector.learning.words import Words
from projector.models.parser import Parser
from projector.neural.network import Network, array, batches, keys_of, tensor

BATCH_WORDS = 2000
SHARE = 0.45  # the network's, in a weighted mean of log-probabilities


@dataclass(frozen=True, eq=False)
class _Classifier(Classifier):
    neural: Callable[[Words], Tensor]

    @torch.no_grad()
    def scores(self, words: Words) -> Array:
        return SHARE * array(self.neural(words)) + (1 - SHARE) * super().scores(words)


@dataclass(frozen=True, eq=False, kw_only=True)
class _EdgeScorer(EdgeScorer):
    network: Network
    states: Tensor

    @torch.no_grad()
    def _neural(self, graph: Graph) -> dict[int, Array]:
        found: dict[int, Array] = {}
        for batch in batches(graph.lengths, BATCH_WORDS):
            offsets, nodes = graph.select(batch)
            scores = self.network.edges(self.states[tensor(graph.words[nodes])], Rows(offsets))
            cells = cells_of(offsets)
            edges = marginals(potentials(array(scores)), offsets, cells)
            found.update(zip(batch.tolist(), np.split(edges, cells[1:-1]), strict=True))
        return found

    def probabilities(self, words: Words, graph: Graph) -> Iterator[Array]:
        neural = self._neural(graph)
        for row, linear in enumerate(super().probabilities(words, graph)):
            edges = neural[row][: linear.size].reshape(linear.shape) ** SHARE * linear ** (1 - SHARE)
            yield edges / (edges.sum(0) + np.float32(1e-30))


@torch.no_grad()
def _encoded(network: Network, words: Words, treebank: Treebank) -> Tensor:
    features, parts, places = network.design.rows(keys_of(words, treebank, network.design.atoms)), [], []
    for batch in batches(treebank.lengths, BATCH_WORDS):
        offsets, members = treebank.select(batch)
        vectors = torch.nn.functional.embedding_bag(tensor(features[members]), network.table, mode="sum")
        parts.append(network.encode(vectors, Rows(offsets)))
        places.append(members)
    return torch.cat(parts)[tensor(np.argsort(np.concatenate(places)))]


def joined(
    network: Network, tagger: Classifier, parser: Parser, words: Words, treebank: Treebank
) -> tuple[Classifier, Parser]:
    """A tagger and a parser for these sentences alone, which the network reads once."""
    states = _encoded(network, words, treebank)

    def beside(linear: Classifier, neural: Callable[[Words], Tensor]) -> Classifier:
        return _Classifier(linear.classes, linear.passes, linear.weights, neural)

    linear = parser.edges
    edges = _EdgeScorer(linear.templates, linear.weights, linear.decomposed, network=network, states=states)
    labeller = beside(parser.labeller, lambda parsed: network.relations(states, parsed.pointers["head"]))
    return beside(tagger, lambda _: network.tagger(states)), replace(parser, edges=edges, labeller=labeller)
