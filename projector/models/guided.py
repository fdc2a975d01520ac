"""Conditional mapping: features that read another annotation of the same words."""

from dataclasses import replace

from corpora.treebank import Treebank
from projector.learning.words import Words
from projector.models.context import with_tree
from projector.ud.labels import universal


def with_guide(words: Words, guide: Treebank | None) -> Words:
    """Add the guide's columns, and all that a labeller sees of a tree, with `guide_` before each name."""
    if guide is None:
        return words
    tree = with_tree(words, guide).with_columns(
        upos=guide.upos,
        xpos=guide.xpos,
        feats=guide.feats,
        deprel=guide.deprel,
        relation=guide.deprel.map(universal),
    )
    return replace(
        words,
        columns=words.columns | {f"guide_{name}": column for name, column in tree.columns.items()},
        pointers=words.pointers | {f"guide_{name}": pointer for name, pointer in tree.pointers.items()},
    )
