"""Conditional mapping: features that read another annotation of the same words."""

from corpora.treebank import Treebank
from projector.learning.words import Words


def guided(words: Words, guide: Treebank | None) -> Words:
    """Add the guide's columns and pointers."""
    if guide is None:
        return words
    return words.with_columns(guide_upos=guide.upos, guide_deprel=guide.deprel).with_pointers(
        guide_head=guide.parents
    )
