"""Filling in what a partly annotated treebank leaves open."""

from dataclasses import replace

import numpy as np

from corpora.ragged import Array
from corpora.treebank import UNKNOWN, Treebank
from projector.evidence.annotation import Annotation
from projector.evidence.voting import combine_trees
from projector.models.model import Model

_GIVEN_WEIGHT = 1e6  # the weight of a given edge beside a predicted one, more than a sentence has words


def is_incomplete(trees: Treebank) -> Array:
    """Which words lack a tag, a head or a relation."""
    return trees.upos.among("_") | (trees.head == UNKNOWN) | trees.deprel.among("_")


def complete(trees: Treebank, model: Model) -> Annotation:
    """Whole trees that keep every given tag, head and relation. The model supplies the others."""
    if not is_incomplete(trees).any():
        return Annotation.certain(trees)
    tagged, no_tag = model.annotate(trees, jobs=1), trees.upos.among("_")
    upos = trees.upos.where(no_tag, tagged.treebank.upos)
    parsed = model.annotate(replace(trees, upos=upos), keep_tags=True, jobs=1)
    combined, _, _ = combine_trees([trees, parsed.treebank], [_GIVEN_WEIGHT, 1])
    head = np.where(trees.head == UNKNOWN, combined.head, trees.head)
    deprel = trees.deprel.where(trees.deprel.among("_"), combined.deprel)
    return Annotation(
        replace(trees, upos=upos, head=head, deprel=deprel),
        np.where(no_tag, tagged.tag_confidence, 1),
        np.where(is_incomplete(trees), parsed.edge_confidence, 1),
    )
