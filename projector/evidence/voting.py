"""Combining several annotations of the same words by weighted vote."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array
from corpora.text import Column
from corpora.treebank import ROOT, UNKNOWN, Treebank
from projector.evidence.annotation import Annotation
from projector.learning.decoders import chu_liu_edmonds


def _winners(answers: Array, weights: Array) -> tuple[Array, Array]:
    """For (voters, words) answers: a voter who gave each word's best answer, and that answer's weight."""
    support = np.stack(
        [((answers == answer) * weights).sum(0) * (w > 0) for answer, w in zip(answers, weights, strict=True)]
    )
    return support.argmax(0), support.max(0)


def vote_column(columns: Sequence[Column], weights: Array, otherwise: str = "_") -> tuple[Column, Array]:
    """Choose each word's string with the most weight, and return that weight too.

    `weights` is (voters, words). A "_" is no vote, and a word without votes gets `otherwise`.
    """
    answers, size = Column.concat(columns), len(columns[0])
    voter, share = _winners(answers.ids.reshape(-1, size), weights * ~answers.among("_").reshape(-1, size))
    return answers[voter * size + np.arange(size)].where(share == 0, otherwise), share


def commonest_values(keys: Column, values: Column) -> dict[str, str]:
    """The value that each key has most often, "_" aside."""
    known = np.flatnonzero(~values.among("_"))
    codes = keys.ids[known] * np.int64(len(values.vocabulary)) + values.ids[known]
    codes, counts = np.unique(codes, return_counts=True)
    pairs = zip(*np.divmod(codes[np.argsort(counts, kind="stable")], len(values.vocabulary)), strict=True)
    return {keys.vocabulary[key]: values.vocabulary[value] for key, value in pairs}


def vote(projections: Sequence[Annotation], weights: Sequence[float]) -> Annotation:
    """Each word's tag, head and relation by weighted vote (Agić et al. 2016). Confidence is its share."""
    if len(projections) == 1:
        return projections[0]
    shares = (np.asarray(weights) / sum(weights)).astype(np.float32)[:, None]
    trees = [projection.treebank for projection in projections]
    heads = np.stack([t.head for t in trees])
    edge_weights = shares * np.stack([p.edge_confidence for p in projections])
    tag_weights = shares * np.stack([p.tag_confidence for p in projections])
    upos, tag_share = vote_column([t.upos for t in trees], tag_weights)
    voter, edge_share = _winners(heads, edge_weights)
    head = heads[voter, np.arange(trees[0].size)]
    deprel, _ = vote_column([t.deprel for t in trees], edge_weights * (heads == head))
    return Annotation(replace(trees[0], upos=upos, head=head, deprel=deprel), tag_share, edge_share)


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
    head = np.concatenate([chu_liu_edmonds(_edge_votes(heads, shares, *span)) for span in pairwise(offsets)])
    upos, tag_share = vote_column([trees.upos for trees in treebanks], shares[:, None])
    deprel, edge_share = vote_column([t.deprel for t in treebanks], shares[:, None] * (heads == head), "dep")
    deprel = deprel.where((head == ROOT) & (edge_share == 0), "root")
    return replace(first, upos=upos, head=head, deprel=deprel), tag_share, edge_share
