"""Scoring every pair of words as a possible edge, and training those scores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpora.io.archive import State
from corpora.jit import kernel
from corpora.progress import Advance, silent
from corpora.ragged import Array, chunks, offsets_of
from projector.learning.graph import Graph, cells_of
from projector.learning.loop import Schedule, learn
from projector.learning.losses import pair_loss, potentials, sigmoid, tree_loss
from projector.learning.marginals import marginals
from projector.learning.templates import Templates
from projector.learning.weights import GROUPS, Pairs, visit_pairs
from projector.learning.words import Words

BLOCK_CELLS = 30_000  # word pairs scored at a time, so that their scores stay in the cache

# For each of `weights.GROUPS`, templates as "atoms of the head | atoms of the dependent".
PairTemplates = Mapping[str, Sequence[str]]


class PairFeatures:
    """Pair templates, as one set of word templates for heads and one for dependents."""

    def __init__(self, templates: PairTemplates):
        named = [(group, template) for group in GROUPS for template in templates.get(group, ())]
        sides = [template.split("|")[side] for side in (0, 1) for _, template in named]
        self.templates = Templates(sides, [f"{side} {g} {t}" for side in (0, 1) for g, t in named])
        self.groups = offsets_of([len(templates.get(group, ())) for group in GROUPS])

    def pairs(self, graph: Graph, atoms: Array, spans: Array) -> tuple[Pairs, Array]:
        """The features of these rows of the graph, and their nodes."""
        offsets, nodes = graph.select(spans)
        cells, count, words = cells_of(offsets), self.groups[-1], graph.words[nodes]
        keys = self.templates.keys(atoms, words)
        heads, dependents = keys[:, :count].copy(), keys[:, count:].copy()
        paths, root = graph.paths(offsets, nodes), self.templates.seeds[:count]
        tags_before = graph.tags_before[words]
        return Pairs(offsets, cells, heads, dependents, root, self.groups, tags_before, paths), nodes


def _scores(weights: Array, pairs: Pairs) -> Array:
    scores = np.zeros(pairs.cells[-1], np.float32)
    visit_pairs(weights, weights, pairs, scores, 0.0)
    return scores


@dataclass(frozen=True, eq=False)
class EdgeScorer:
    """A second-order CRF over trees, or with `decomposed` a classifier of single word pairs.

    A CRF's marginals do three jobs that a perceptron cannot: they give the gradient for partial or noisy
    trees, a probability for each edge, and a first-order matrix for the decoders.
    """

    templates: PairTemplates
    weights: Array
    decomposed: bool = False

    @cached_property
    def _features(self) -> PairFeatures:
        return PairFeatures(self.templates)

    def probabilities(self, words: Words, graph: Graph) -> Iterator[Array]:
        """For each row of the graph, the probability of each edge: (nodes, nodes) as [head, dependent]."""
        atoms = self._features.templates.atoms(words)
        for block in chunks((graph.lengths + 1) ** 2, BLOCK_CELLS):
            pairs, _ = self._features.pairs(graph, atoms, np.arange(block.start, block.stop))
            scores = _scores(self.weights, pairs)
            edges = sigmoid(scores) if self.decomposed else marginals(potentials(scores), *pairs[:2])
            for start, nodes in zip(pairs.cells.tolist(), (graph.lengths[block] + 1).tolist(), strict=False):
                yield edges[start : start + nodes * nodes].reshape(nodes, nodes)

    def state(self) -> State:
        weights = self.weights.astype(np.float16)
        return {"templates": self.templates, "weights": weights, "decomposed": self.decomposed}

    @classmethod
    def from_state(cls, state: State) -> "EdgeScorer":
        return cls(state["templates"], state["weights"].astype(np.float32), state["decomposed"])


@kernel
def _best_heads(probabilities: Array, offsets: Array, cells: Array) -> Array:
    heads = np.zeros(offsets[-1], np.int32)
    for sentence in range(len(offsets) - 1):
        nodes, start = offsets[sentence + 1] - offsets[sentence] + 1, cells[sentence]
        for dependent in range(1, nodes):
            best = -1.0
            for head in range(nodes):
                if head != dependent and probabilities[start + head * nodes + dependent] > best:
                    best = probabilities[start + head * nodes + dependent]
                    heads[offsets[sentence] + dependent - 1] = head
    return heads


@kernel
def _instances(heads: Array, linked: Array, offsets: Array, cells: Array) -> Array:
    """Jiang and Liu's (2010) instances: each pair of linked words, positive where it is an edge."""
    instances = np.zeros(cells[-1], np.float32)
    for sentence in range(len(offsets) - 1):
        base, nodes = offsets[sentence] - 1, offsets[sentence + 1] - offsets[sentence] + 1
        for dependent in range(1, nodes):
            for head in range(nodes):
                cell = cells[sentence] + head * nodes + dependent
                if head == heads[base + dependent]:
                    instances[cell] = 1
                elif head != dependent and linked[base + dependent] and (head == 0 or linked[base + head]):
                    instances[cell] = -0.3  # negatives far outnumber positives
    return instances


def train_edges(
    words: Words,
    graph: Graph,
    heads: Array,
    templates: PairTemplates,
    schedule: Schedule,
    linked: Array | None = None,
    advance: Advance = silent,
    start: EdgeScorer | None = None,
) -> tuple[EdgeScorer, Array]:
    """Train an edge scorer on a head per node (-1 is unknown), or with `linked` on pairs of linked words.

    Also returns the heads with the unknown ones guessed.
    """
    features, guesses = PairFeatures(templates), heads.copy()
    doubt, margin = schedule.doubt, schedule.margin

    def epoch(seen: Words) -> Callable[[Array, Array, Array], None]:
        atoms = features.templates.atoms(seen)

        def step(sentences: Array, weights: Array, squares: Array) -> None:
            pairs, nodes = features.pairs(graph, atoms, graph.sentences.select(sentences)[1])
            scores, layout = _scores(weights, pairs), pairs[:2]
            if linked is None:
                coefficients, posterior = tree_loss(scores, *layout, heads[nodes], doubt, margin)
            else:
                posterior = scores - scores.min(initial=0)
                coefficients = pair_loss(scores, _instances(heads[nodes], linked[nodes], *layout))
            guesses[nodes] = _best_heads(posterior, *layout)
            visit_pairs(weights, squares, pairs, coefficients, schedule.rate)

        return step

    weights = learn(words, epoch, schedule, advance, start.weights if start else None)
    return EdgeScorer(templates, weights, linked is not None), np.where(heads < 0, guesses, heads)
