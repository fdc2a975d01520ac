"""Training a network on whole or partial trees, with the linear model's own losses."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from corpora.progress import Advance, silent
from corpora.ragged import Array, Rows
from corpora.treebank import ROOT, Treebank
from projector.learning.graph import Graph, cells_of
from projector.learning.loop import Schedule
from projector.learning.losses import class_loss, softmax, tree_loss
from projector.learning.words import Words
from projector.models.model import Model
from projector.models.punctuation import punctuation_mask
from projector.neural.network import ATOMS, BLANK, Design, Network, array, batches, keys_of, tensor

BATCH_WORDS = 250
SHARDS = 2  # batches to a step. They run side by side, and add up to the same on any number of threads
AMPLE_WORDS = 500_000  # a smaller treebank gets more epochs, and a tiny one smaller batches
MAX_EPOCHS = 30
MIN_BATCHES = 40
WARM_UP = 0.04  # of the steps
TABLE_RATE = 0.2  # the learning rate of the embeddings
SQUARES = 0.05  # AdaGrad starts from this, so that a rare feature takes small steps
MIN_COUNT = 2  # of a feature with an embedding
FEATURE_DROPOUT = 0.1
LANGUAGE_DROPOUT = 0.2  # so that the network also takes sentences that name no language
SUPERVISED = Schedule(epochs=5, rate=0.004, dropout=1, margin=5.0)


@dataclass(frozen=True, eq=False)
class Gradient:
    """One batch's gradient: `dense` for the layers, and `sparse` for some rows of the embedding table."""

    dense: Sequence[Tensor]
    rows: Tensor  # of the embedding table
    sparse: Tensor


class TrainingData:
    """A treebank prepared for the network, with the classes and the nodes of the linear `model`."""

    def __init__(self, treebank: Treebank, model: Model, schedule: Schedule):
        assert model.tagger
        tags, relations = model.tagger.classes, model.parser.labeller.classes
        marks = punctuation_mask(treebank) & model.parser.punctuation_rule
        self.treebank, self.loss_settings = treebank, (schedule.doubt, schedule.margin)
        self.graph, self.parents = Graph.of(treebank, ~marks), treebank.parents
        self.heads, self.tags = self.graph.heads_in(treebank), treebank.upos.index(tags)
        self.relations = np.where(marks | (treebank.head == ROOT), -1, treebank.deprel.index(relations))
        keys = keys_of(Words.of(treebank.text), treebank, ATOMS)
        known, counts = np.unique(keys, return_counts=True)
        self.design = Design(known[counts >= min(MIN_COUNT, counts.max())], len(tags), len(relations))
        self.features = self.design.rows(keys)
        self.rarity = schedule.dropout / (schedule.dropout + np.bincount(self.features.ravel()))

    def masked_features(self, words: Array, sentences: Rows, random: np.random.Generator) -> Array:
        """The words' features after dropout. A word loses its rare ones together, as new words do."""
        features = self.features[words]
        hidden = random.random((len(words), 1)) < self.rarity[features]
        hidden |= random.random(features.shape) < FEATURE_DROPOUT
        hidden[:, -1] = (random.random(len(sentences)) < LANGUAGE_DROPOUT)[sentences.rows]
        return np.where(hidden, BLANK, features)

    def gradient(self, network: Network, batch: Array, random: np.random.Generator) -> Gradient:
        """The gradient of the tag, edge and relation losses on a batch of sentences."""
        offsets, words = self.treebank.select(batch)
        sentences = Rows(offsets)
        shift = (offsets[:-1] - self.treebank.offsets[batch])[sentences.rows]  # from treebank to batch
        rows, places = map(
            tensor, np.unique(self.masked_features(words, sentences, random), return_inverse=True)
        )
        embeddings = network.table[rows].requires_grad_()
        vectors = torch.nn.functional.embedding_bag(places, embeddings, mode="sum")
        states = network.encode(vectors, sentences, random)

        spans, nodes = self.graph.select(self.graph.sentences.select(batch)[1])
        is_node = np.flatnonzero(np.isin(words, self.graph.words[nodes]))
        edges = network.edges(states.index_select(0, tensor(is_node)), Rows(spans))
        tags = network.tagger(states)
        parents = self.parents[words]
        relations = network.relations(states, np.where(parents < 0, -1, parents + shift))
        coefficients = (
            tree_loss(array(edges), spans, cells_of(spans), self.heads[nodes], *self.loss_settings)[0],
            class_loss(softmax(array(tags)), self.tags[words], *self.loss_settings),
            class_loss(softmax(array(relations)), self.relations[words], *self.loss_settings),
        )
        sparse, *dense = torch.autograd.grad(
            (edges, tags, relations), [embeddings, *network.parameters()], [tensor(-c) for c in coefficients]
        )
        return Gradient(dense, rows, sparse)


def _steps(lengths: Array, epochs: int, random: np.random.Generator) -> list[list[Array]]:
    size, drawn = int(np.clip(lengths.sum() // MIN_BATCHES, 50, BATCH_WORDS)), []
    for _ in range(int(np.clip(round(epochs * (AMPLE_WORDS / lengths.sum()) ** 0.5), epochs, MAX_EPOCHS))):
        order = random.permutation(len(lengths))
        epoch = batches(lengths[order], size)
        drawn += [order[epoch[i]] for i in random.permutation(len(epoch))]
    return [drawn[i : i + SHARDS] for i in range(0, len(drawn), SHARDS)]


class Optimiser:
    """Adam, and for the embedding table AdaGrad with one sum to a row, which touches only the rows in use."""

    def __init__(self, network: Network, rate: float):
        self.network, self.rate = network, rate
        self.adam = torch.optim.Adam(network.parameters(), betas=(0.9, 0.95), fused=True)
        self.squares = torch.full_like(network.table[:, :1], SQUARES)

    def step(self, gradients: Sequence[Gradient], rate_factor: float) -> None:
        """Apply the sum of the gradients, with the learning rates multiplied by `rate_factor`."""
        for weights, *parts in zip(self.network.parameters(), *(g.dense for g in gradients), strict=True):
            weights.grad = sum(parts[1:], parts[0])
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self.adam.param_groups[0]["lr"] = self.rate * rate_factor
        self.adam.step()
        for gradient in gradients:
            self.squares.index_add_(0, gradient.rows, gradient.sparse.square().mean(1, keepdim=True))
            change = gradient.sparse * self.squares[gradient.rows].rsqrt()
            self.network.table.index_add_(0, gradient.rows, change, alpha=-TABLE_RATE * rate_factor)
        self.network.table[BLANK] = 0


def train_network(
    treebank: Treebank, model: Model, schedule: Schedule, jobs: int | None = None, advance: Advance = silent
) -> Network:
    """Train a network to average with the linear `model`. The rate rises briefly, then falls to 0."""
    random, data = np.random.default_rng(schedule.seed), TrainingData(treebank, model, schedule)
    network = Network.initialise(data.design, random)
    optimiser, steps = Optimiser(network, schedule.rate), _steps(treebank.lengths, schedule.epochs, random)
    with ThreadPoolExecutor(jobs or SHARDS) as pool:  # `thread_map` takes too long to start for each step
        for number, step in enumerate(steps):
            gradients = list(pool.map(data.gradient, [network] * len(step), step, random.spawn(len(step))))
            done = (number + 0.5) / len(steps)
            optimiser.step(gradients, min(done / WARM_UP, 1 - done))
            advance(done)
    return Network.from_state(network.state())  # rounded as a model file keeps it
