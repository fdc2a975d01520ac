"""The nodes of the parser's trees: the words that it attaches, in rows short enough for its chart."""

from dataclasses import dataclass, replace

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array, Rows, offsets_of
from corpora.treebank import ROOT, UNKNOWN, Treebank
from projector.learning.marginals import MAX_WORDS
from projector.learning.weights import PARTS
from projector.learning.words import digest
from projector.ud.labels import UPOS

_STEPS = 4  # a path in the guide tree is told apart up to this many steps each way


def cells_of(offsets: Array) -> Array:
    """Where the scores of each row start."""
    return offsets_of(PARTS * (np.diff(offsets) + 1) ** 2)


def _slot(tag: str) -> int:
    return UPOS.index(tag) if tag in UPOS else digest(tag) % len(UPOS)


@kernel
def _paths(guide: Array, offsets: Array, cells: Array) -> Array:
    """For each pair, the steps up from the dependent and then down to the head in the guide tree."""
    paths = np.empty(cells[-1] // PARTS, np.uint8)
    for row in range(len(offsets) - 1):
        nodes = offsets[row + 1] - offsets[row] + 1
        above = np.full((nodes, _STEPS), -1)
        for node in range(nodes):
            ancestor = node
            for step in range(_STEPS):
                above[node, step] = ancestor
                ancestor = guide[offsets[row] + ancestor - 1] if ancestor > 0 else -1
        for head in range(nodes):
            for dependent in range(nodes):
                path = _STEPS * _STEPS
                for up in range(_STEPS - 1, -1, -1):
                    for down in range(_STEPS - 1, -1, -1):
                        if above[dependent, up] == above[head, down] >= 0:
                            path = up * _STEPS + down
                paths[cells[row] // PARTS + head * nodes + dependent] = path
    return paths


@dataclass(frozen=True, eq=False)
class Graph(Rows):
    """A row of nodes per sentence; a very long sentence is cut into several rows.

    Heads of nodes are numbered within the row, as CoNLL-U numbers them within the sentence.
    """

    words: Array  # the index of each node among all words
    sentences: Rows  # the rows of each sentence
    tags_before: Array  # see `weights.Pairs`
    guide: Array | None = None  # a head per node, in another standard or from another parser

    @classmethod
    def of(cls, treebank: Treebank, nodes: Array, guide: Treebank | None = None) -> "Graph":
        """The graph over the words where `nodes` is true."""
        sizes = treebank.sums(nodes).astype(np.int64)
        sentences = Rows(offsets_of(-(-sizes // MAX_WORDS)))
        size, pieces = sizes[sentences.rows], sentences.lengths[sentences.rows]
        lengths = size // pieces + (sentences.positions < size % pieces)
        tags = np.eye(len(UPOS), dtype=np.uint8)[treebank.upos.apply(_slot, np.int32)]
        graph = cls(offsets_of(lengths), np.flatnonzero(nodes), sentences, tags.cumsum(0, np.uint8) - tags)
        return graph if guide is None else replace(graph, guide=graph.heads_in(guide))

    def paths(self, offsets: Array, nodes: Array) -> Array:
        """For each pair of these nodes, a number for the path between them in the guide tree, if there is
        one.
        """
        if self.guide is None:
            return np.empty(0, np.uint8)
        return _paths(self.guide[nodes], offsets, cells_of(offsets))

    def heads_in(self, treebank: Treebank) -> Array:
        """The head of each node. One that is no node of the same row is unknown.

        Of several roots in a row, only the one with the most dependents is taken for the root.
        """
        node_of = np.full(treebank.size + 1, -1)
        node_of[self.words] = np.arange(self.size)
        parents = node_of[treebank.parents[self.words]]
        inside = (parents >= 0) & (self.rows[parents] == self.rows)
        heads = np.where(inside, self.positions[parents] + 1, UNKNOWN).astype(np.int32)
        roots = np.flatnonzero(treebank.head[self.words] == ROOT)
        roots = roots[np.argsort(-np.bincount(parents[inside], minlength=self.size)[roots], kind="stable")]
        heads[roots[np.unique(self.rows[roots], return_index=True)[1]]] = ROOT
        return heads

    def attach(self, treebank: Treebank, heads: Array) -> Treebank:
        """Give each node's word its head, and the other words none. Later rows hang on the first root."""
        parents = np.full(treebank.size, -1)
        parents[self.words] = np.where(heads > ROOT, self.words[self.offsets[self.rows] + heads - 1], -1)
        tops = self.words[heads == ROOT]
        _, firsts, sentence = np.unique(treebank.rows[tops], return_index=True, return_inverse=True)
        parents[tops] = tops[firsts][sentence]
        return treebank.with_parents(parents, parents == np.arange(treebank.size))
