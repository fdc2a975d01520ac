"""Projecting tags, edges and any other column across one-to-one links."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpora.ragged import Array
from corpora.spelling import is_punctuation
from corpora.treebank import ROOT, UNKNOWN, Treebank
from projector.evidence.annotation import Annotation


def project_edges(
    source: Annotation,
    target: Treebank,
    links: tuple[Array, Array],
    chances: Array,
    columns: Sequence[str] = (),
) -> Annotation:
    """Project partial trees onto `target`, across one-to-one links with the probabilities `chances`.

    The tag and any further `columns` cross each link, and an edge crosses where both its ends are linked.
    Punctuation is told by its spelling, and gets no edge: its links are loose, and a rule attaches it better.
    """
    trees, marks = source.treebank, target.form.apply(is_punctuation)
    usable = ~marks[links[1]] & ~trees.upos.among("PUNCT")[links[0]]
    targets, sources = links[1][usable], links[0][usable]
    origin, chance = np.zeros(target.size, np.int64), np.zeros(target.size + 1, np.float32)
    origin[targets], chance[targets] = sources, chances[usable]
    counterpart = np.full(trees.size + 1, -1)  # the last item answers for a parent of -1
    counterpart[sources] = targets
    linked = chance[:-1] > 0
    roots = linked & (trees.head[origin] == ROOT)
    roots &= target.sums(roots)[target.rows] == 1
    parents = np.where(linked, counterpart[trees.parents[origin]], -1)
    projected = target.with_parents(parents, roots)
    attached = projected.head != UNKNOWN
    copied = {name: getattr(trees, name)[origin].where(~linked, "_") for name in ("upos", *columns)}
    copied["upos"] = copied["upos"].where(marks, "PUNCT")
    return Annotation(
        replace(projected, deprel=trees.deprel[origin].where(~attached, "_"), **copied),
        np.where(marks, 1, chance[:-1] * source.tag_confidence[origin]),
        attached * chance[:-1] * np.where(roots, 1, chance[parents]) * source.edge_confidence[origin],
    )
