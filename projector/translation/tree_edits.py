"""What the steps of translating a treebank share: its words as factors, and moving words within trees."""

from dataclasses import replace

import numpy as np

from corpora.ragged import Array, offsets_of
from corpora.text import Column, Text
from corpora.treebank import ROOT, Treebank
from mt.factors import Factors
from mt.keys import context, digests
from projector.ud.labels import universal


def relations(treebank: Treebank) -> Column:
    """Each word's relation, without its subtype."""
    return treebank.deprel.map(universal)


def factors(treebank: Treebank) -> Factors:
    """The words as the translator reads them.

    A word's role is its relation and its adposition, which another language may render as a case.
    """
    relation = relations(treebank)
    words = Factors.of(treebank.form, treebank.lemma, treebank.upos, digests(relation))
    markers = np.flatnonzero(relation.among("case") & (treebank.parents >= 0))
    marker = np.zeros(treebank.size, np.uint64)
    np.add.at(marker, treebank.parents[markers], words.word_key[markers])
    return replace(words, role_key=context(words.role_key, marker))


def rearrange(treebank: Treebank, words: Array, parents: Array | None = None) -> Treebank:
    """These words, in this order, with their forms, lemmas, tags and edges. Only leaves may be left out.

    A word may be given a new parent, by its old index; one that repeats its parent's index is a new word.
    """
    parents = treebank.parents[words] if parents is None else parents
    original = parents != words
    place = np.full(treebank.size + 1, -1)
    place[words[original]] = np.flatnonzero(original)
    offsets = offsets_of(np.bincount(treebank.rows[words], minlength=len(treebank)))
    columns = {name: getattr(treebank, name)[words] for name in ("lemma", "upos", "deprel")}
    blank = Treebank.of(Text(offsets, treebank.form[words]), **columns)
    return blank.with_parents(place[parents], original & (treebank.head[words] == ROOT))
