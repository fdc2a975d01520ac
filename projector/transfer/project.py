"""Projecting tags and edges one by one across sure links, and voting among sources."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from corpora.treebank import ROOT, UNKNOWN, Treebank
from projector.models.model import Annotation
from projector.models.punctuation import is_punctuation
from projector.models.voting import winners
from projector.ud import RELATIONS, UPOS


def project_edges(
    source: Annotation, target: Treebank, links: tuple[Array, Array], chances: Array
) -> Annotation:
    """Partial trees on `target`, from one-to-one links between words of the two treebanks.

    An edge carries over where both its ends are linked. Punctuation is told by its spelling, and gets no
    edge: its links are loose, and a rule attaches it better.
    """
    trees, marks = source.treebank, target.form.apply(is_punctuation)
    usable = ~marks[links[1]] & ~trees.upos.among("PUNCT")[links[0]]
    here, there = links[1][usable], links[0][usable]
    origin, chance = np.zeros(target.size, np.int64), np.zeros(target.size + 1, np.float32)
    origin[here], chance[here] = there, chances[usable]
    image = np.full(trees.size + 1, -1)  # the last item answers for a parent of -1
    image[there] = here
    linked = chance[:-1] > 0
    roots = linked & (trees.head[origin] == ROOT)
    roots &= target.sums(roots)[target.rows] == 1
    parents = np.where(linked, image[trees.parents[origin]], -1)
    projected = target.with_parents(parents, roots)
    attached = projected.head != UNKNOWN
    upos = trees.upos[origin].where(~linked, "_").where(marks, "PUNCT")
    return Annotation(
        replace(projected, upos=upos, deprel=trees.deprel[origin].where(~attached, "_")),
        np.where(marks, 1, chance[:-1] * source.tag_confidence[origin]),
        attached * chance[:-1] * np.where(roots, 1, chance[parents]) * source.edge_confidence[origin],
    )


def vote(projections: Sequence[Annotation], weights: Sequence[float]) -> Annotation:
    """Each word's tag, head and relation by weighted vote (Agić et al. 2016). Confidence is its share."""
    shares = (np.asarray(weights) / sum(weights)).astype(np.float32)[:, None]
    first, size = projections[0].treebank, projections[0].treebank.size
    words = np.arange(size)
    tags = Column.concat([p.treebank.upos for p in projections])
    deprels = Column.concat([p.treebank.deprel for p in projections])
    heads = np.stack([p.treebank.head for p in projections])
    edge_weights = shares * np.stack([p.edge_confidence for p in projections])
    tagger, tag_share = winners(
        tags.ids.reshape(-1, size), shares * np.stack([p.tag_confidence for p in projections])
    )
    attacher, edge_share = winners(heads, edge_weights)
    head = heads[attacher, words]
    labeller, _ = winners(deprels.ids.reshape(-1, size), edge_weights * (heads == head))
    trees = replace(
        first, upos=tags[tagger * size + words], head=head, deprel=deprels[labeller * size + words]
    )
    return Annotation(trees, tag_share, edge_share)


def _constructions(trees: Treebank) -> Array:
    """A number for each word's relation, tag and head's tag."""
    tags, relations = trees.upos.index(UPOS) + 1, trees.deprel.index(RELATIONS) + 1
    return (relations * (len(UPOS) + 1) + tags) * (len(UPOS) + 1) + tags[trees.parents] * (trees.head > ROOT)


def _novelty(trees: Treebank, like: Treebank) -> Array:
    """How much commoner each word's construction is in `like`: a Bible has few adjectives or numbers."""
    ours, theirs = _constructions(trees), _constructions(like)
    size = max(ours.max(), theirs.max()) + 1
    counts = [np.bincount(kinds, t.head != UNKNOWN, size) for kinds, t in ((ours, trees), (theirs, like))]
    here, there = (count / max(count.sum(), 1) + 1e-4 for count in counts)
    return (there / here)[ours]


def densest(projected: Annotation, words: int, like: Treebank | None = None) -> Array:
    """The sentences with the most evidence per word, about `words` words in all, in their own order.

    Evidence counts for more where it makes the choice more `like` a treebank of everyday text.
    """
    trees = projected.treebank
    evidence = projected.edge_confidence * (1 if like is None else _novelty(trees, like))
    density = trees.sums(evidence) / (trees.sums(~trees.upos.among("PUNCT")) + 10)
    order = np.argsort(-density, kind="stable")
    return np.sort(order[: np.searchsorted(np.cumsum(trees.lengths[order]), words) + 1])
