"""The BiLSTM as a model's second scorer."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from corpora.io.archive import State
from corpora.ragged import Array, Rows
from corpora.treebank import Treebank
from projector.learning.graph import Graph, cells_of
from projector.learning.losses import potentials
from projector.learning.marginals import marginals
from projector.learning.words import Words
from projector.neural.network import Network, array, batches, keys_of, tensor

BATCH_WORDS = 2000


@dataclass(frozen=True, eq=False)
class NeuralScorer:
    """Scores from the states that a network has given the words of some sentences."""

    network: Network
    states: Tensor

    @torch.no_grad()
    def tag_scores(self, words: Words) -> Array:
        return array(self.network.tagger(self.states))

    @torch.no_grad()
    def edge_probabilities(self, words: Words, graph: Graph) -> Iterator[Array]:
        found: dict[int, Array] = {}
        for batch in batches(graph.lengths, BATCH_WORDS):
            offsets, nodes = graph.select(batch)
            scores = self.network.edges(self.states[tensor(graph.words[nodes])], Rows(offsets))
            cells = cells_of(offsets)
            edges = marginals(potentials(array(scores)), offsets, cells)
            found.update(zip(batch.tolist(), np.split(edges, cells[1:-1]), strict=True))
        return (found[row][: n * n].reshape(n, n) for row, n in enumerate((graph.lengths + 1).tolist()))

    @torch.no_grad()
    def relation_scores(self, words: Words) -> Array:
        return array(self.network.relations(self.states, words.pointers["head"]))


@dataclass(frozen=True, eq=False)
class NeuralEncoder:
    """A trained network, as a model holds it."""

    network: Network

    @torch.no_grad()
    def read(self, words: Words, treebank: Treebank) -> NeuralScorer:
        """Run the BiLSTM over these sentences, and return their scorer."""
        network, parts, places = self.network, [], []
        features = network.design.rows(keys_of(words, treebank, network.design.atoms))
        for batch in batches(treebank.lengths, BATCH_WORDS):
            offsets, members = treebank.select(batch)
            vectors = torch.nn.functional.embedding_bag(tensor(features[members]), network.table, mode="sum")
            parts.append(network.encode(vectors, Rows(offsets)))
            places.append(members)
        return NeuralScorer(network, torch.cat(parts)[tensor(np.argsort(np.concatenate(places)))])

    def state(self) -> State:
        return self.network.state()

    @classmethod
    def from_state(cls, state: State) -> "NeuralEncoder":
        return cls(Network.from_state(state))
