"""Several annotations of the same words, made one by weighted vote."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array
from corpora.text import Column
from corpora.treebank import ROOT, UNKNOWN, Treebank
from projector.learning.decoders import chu_liu_edmonds


def winners(answers: Array, weights: Array) -> tuple[Array, Array]:
    """For (voters, words) answers: a voter who gave each word's best answer, and that answer's weight."""
    support = np.stack(
        [((answers == answer) * weights).sum(0) * (w > 0) for answer, w in zip(answers, weights, strict=True)]
    )
    return support.argmax(0), support.max(0)


def _elected(columns: Sequence[Column], weights: Array, otherwise: str) -> tuple[Column, Array]:
    """Each word's best string and its weight. "_" is no vote."""
    answers, size = Column.concat(columns), len(columns[0])
    voter, share = winners(answers.ids.reshape(-1, size), weights * ~answers.among("_").reshape(-1, size))
    return answers[voter * size + np.arange(size)].where(share == 0, otherwise), share


@kernel
def _edge_votes(heads: Array, shares: Array, start: int, end: int) -> Array:
    """One sentence's votes as [head, dependent]. Among edges with no vote, a short one is better."""
    nodes = end - start + 1
    votes = np.zeros((nodes, nodes))
    for dependent in range(1, nodes):
        for head in range(nodes):
            votes[head, dependent] = -1e-9 * abs(head - dependent)
        for voter in range(len(shares)):
            if heads[voter, start + dependent - 1] != UNKNOWN:
                votes[heads[voter, start + dependent - 1], dependent] += shares[voter]
    return votes


def combine_trees(treebanks: Sequence[Treebank], weights: Sequence[float]) -> tuple[Treebank, Array, Array]:
    """Weighted parse tree combination (Sagae and Lavie 2006; Rosa and Žabokrtský 2015).

    Each tree, whole or partial, adds its weight to its edges, and the maximum spanning tree wins. The trees
    that have an edge vote on its relation. Also returns the share of the vote for each tag and each edge.
    """
    first, shares = treebanks[0], np.asarray(weights, float) / sum(weights)
    heads, offsets = np.stack([trees.head for trees in treebanks]), first.offsets.tolist()
    spans = zip(offsets, offsets[1:], strict=False)
    head = np.concatenate([chu_liu_edmonds(_edge_votes(heads, shares, *span)) for span in spans])
    upos, tag_share = _elected([trees.upos for trees in treebanks], shares[:, None], "_")
    deprel, edge_share = _elected([t.deprel for t in treebanks], shares[:, None] * (heads == head), "dep")
    deprel = deprel.where((head == ROOT) & (edge_share == 0), "root")
    return replace(first, upos=upos, head=head, deprel=deprel), tag_share, edge_share
