"""The atoms that describe a tree: the parser's own, or a guide's."""

from dataclasses import replace

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array
from corpora.treebank import Treebank
from projector.learning.words import Words
from projector.ud.labels import universal

_MARKERS = ("ADP", "SCONJ", "PART")
_CHILD_KINDS = (("ADP",), ("SCONJ",), ("CCONJ",), ("AUX",), ("DET",), ("NOUN", "PROPN", "PRON"))


@kernel
def _relatives(parents: Array, markers: Array) -> Array:
    """Each word's leftmost and rightmost child, last marker child, and sibling to the left and right."""
    relatives = np.full((5, len(parents)), -1)
    leftmost, rightmost, marker, left, right = (
        relatives[0],
        relatives[1],
        relatives[2],
        relatives[3],
        relatives[4],
    )
    for word, parent in enumerate(parents):
        if parent >= 0:
            if leftmost[parent] < 0:
                leftmost[parent] = word
            else:
                left[word], right[rightmost[parent]] = rightmost[parent], word
            rightmost[parent] = word
            if markers[word]:
                marker[parent] = word
    return relatives


def _guide_paths(parents: Array, guide: Array) -> Array:
    """The shortest way from each word to its head in the guide tree, up to two steps up and two down."""
    above = np.append(guide, -1)
    ups, downs = ([start, above[start], above[above[start]]] for start in (np.arange(len(parents)), parents))
    meets = [(up == down) & (up >= 0) for up in ups for down in downs]
    return np.argmax([*meets, np.ones(len(parents), bool)], 0)


def with_tree(words: Words, treebank: Treebank) -> Words:
    """Add the atoms that describe each word's place in the tree.

    `leftmost` and `rightmost` point at its outermost children, and `marker` at its adposition, subordinator
    or particle. `inner` and `outer` point at its next siblings towards and away from the head. `before`
    points at the word before it and its leftmost child. `children` says which kinds of children it has.
    """
    parents, index = treebank.parents, np.arange(treebank.size)
    if "guide_head" in words.pointers:
        words = words.with_columns(guide_path=_guide_paths(parents, words.pointers["guide_head"]))
    leftmost, rightmost, marker, left, right = _relatives(parents, treebank.upos.among(*_MARKERS))
    after_head = parents < index
    children = np.zeros(treebank.size + 1, np.int64)  # the last item takes the words without a head
    for bit, tags in enumerate(_CHILD_KINDS):
        children[parents[treebank.upos.among(*tags)]] |= 1 << bit
    first = np.where((leftmost >= 0) & (leftmost < index), leftmost, index)
    return words.with_columns(
        side=after_head, distance=np.clip(index - parents, -5, 5) * (parents >= 0) + 5, children=children[:-1]
    ).with_pointers(
        head=parents,
        leftmost=leftmost,
        rightmost=rightmost,
        marker=marker,
        inner=np.where(after_head, left, right),
        outer=np.where(after_head, right, left),
        before=words.pointers["prev"][first],
    )


def with_guide(words: Words, guide: Treebank | None) -> Words:
    """Add the atoms of a guide, with `guide_` before each name.

    A guide is another annotation of the same words, in another standard or by another model.
    """
    if guide is None:
        return words
    columns = {name: getattr(guide, name) for name in ("upos", "xpos", "feats", "deprel")}
    tree = with_tree(words, guide).with_columns(**columns, relation=guide.deprel.map(universal))
    return replace(
        words,
        columns=words.columns | {f"guide_{name}": column for name, column in tree.columns.items()},
        pointers=words.pointers | {f"guide_{name}": pointer for name, pointer in tree.pointers.items()},
    )
