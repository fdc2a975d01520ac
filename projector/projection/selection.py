"""Choosing the projected sentences that are worth training on."""

import numpy as np

from corpora.ragged import Array
from corpora.treebank import ROOT, UNKNOWN, Treebank
from projector.evidence.annotation import Annotation
from projector.ud.labels import RELATIONS, UPOS

LENGTH_PRIOR = 10  # words added to every length, or else the shortest sentences would win


def _constructions(trees: Treebank) -> Array:
    """A number for each word's relation, tag and head's tag."""
    tags, relations = trees.upos.index(UPOS) + 1, trees.deprel.index(RELATIONS) + 1
    return (relations * (len(UPOS) + 1) + tags) * (len(UPOS) + 1) + tags[trees.parents] * (trees.head > ROOT)


def _novelty(trees: Treebank, like: Treebank) -> Array:
    """How much commoner each word's construction is in `like`: a Bible has few adjectives or numbers."""
    ours, theirs = _constructions(trees), _constructions(like)
    size = max(ours.max(), theirs.max()) + 1
    counts = [np.bincount(kinds, t.head != UNKNOWN, size) for kinds, t in ((ours, trees), (theirs, like))]
    projected_share, wanted_share = (count / max(count.sum(), 1) + 1e-4 for count in counts)
    return (wanted_share / projected_share)[ours]


def best_sentences(projected: Annotation, words: int, like: Treebank | None = None) -> Array:
    """Choose the sentences with the most edge confidence per word, about `words` words in all.

    They keep their order. An edge counts for more where its construction is commoner in `like`, a treebank of
    everyday text.
    """
    trees = projected.treebank
    evidence = projected.edge_confidence * (1 if like is None else _novelty(trees, like))
    density = trees.sums(evidence) / (trees.sums(~trees.upos.among("PUNCT")) + LENGTH_PRIOR)
    order = np.argsort(-density, kind="stable")
    return np.sort(order[: np.searchsorted(np.cumsum(trees.lengths[order]), words) + 1])
