"""Weeding projected tags, by what the whole target text says about each word."""

from dataclasses import replace

import numpy as np

from corpora.ragged import Array
from corpora.spelling import fold
from corpora.text import Column
from corpora.treebank import Treebank
from projector.models.model import Annotation

LEAST_CONFIDENCE = 0.5  # beside the median
LEAST_SHARE = 0.3  # of a word's commonest tag


def _names_by_case(trees: Treebank, types: Array) -> Column:
    """Where capitals tell names from nouns in this text, they overrule the source's tagger."""
    initials = trees.form.map(lambda form: form[0])
    upper, lower = initials.apply(str.isupper), initials.apply(str.islower)
    names, nouns = trees.upos.among("PROPN"), trees.upos.among("NOUN")
    if (upper & names).sum() <= names.sum() / 4 or (lower & nouns).sum() <= nouns.sum() / 2:
        return trees.upos
    inner = np.roll(trees.form.apply(str.isalpha), 1) & (trees.positions > 0)
    capitalised = upper & (np.bincount(types, upper & inner) > 4 * np.bincount(types, lower))[types]
    upos = trees.upos.where(names & lower, "NOUN")
    return upos.where(capitalised & upos.among("NOUN", "VERB", "ADV", "X", "_"), "PROPN")


def weeded(projected: Annotation) -> Annotation:
    """Forget unsure tags, and those that are rare for their word (Täckström et al. 2013)."""
    trees, confidence = projected.treebank, projected.tag_confidence
    types = trees.form.map(fold).ids.astype(np.int64)
    usual = np.median(confidence[~trees.upos.among("_", "PUNCT")].tolist() or [0])
    upos = _names_by_case(
        replace(trees, upos=trees.upos.where(confidence < LEAST_CONFIDENCE * usual, "_")), types
    )
    tags = len(upos.vocabulary)
    votes = np.bincount(types * tags + upos.ids, confidence * ~upos.among("_"), (types.max() + 1) * tags)
    votes = votes.reshape(-1, tags)
    rare = votes[types, upos.ids] < LEAST_SHARE * votes.max(1)[types]
    return replace(projected, treebank=replace(trees, upos=upos.where(rare, "_")))
