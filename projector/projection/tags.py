"""Filtering projected tags and links, by what the whole target text says about each word."""

from dataclasses import replace

import numpy as np

from corpora.ragged import Array
from corpora.spelling import fold
from corpora.text import Column
from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.projection.aligned import AlignedSource
from projector.ud.labels import FUNCTION_TAGS

LEAST_CONFIDENCE = 0.5  # that a tag needs, as a share of the median confidence
LEAST_SHARE = 0.3  # of the votes for a word's commonest tag, that another of its tags needs
CONFIRMING_SHARE = 0.6  # the same, for a link to a function word to stand


def _names_by_case(trees: Treebank, types: Array) -> Column:
    """Retag names and nouns by their capitals, if this text tells them apart so.

    The target's own spelling is better evidence than the source's tagger.
    """
    initials = trees.form.map(lambda form: form[0])
    upper, lower = initials.apply(str.isupper), initials.apply(str.islower)
    names, nouns = trees.upos.among("PROPN"), trees.upos.among("NOUN")
    if (upper & names).sum() <= names.sum() / 4 or (lower & nouns).sum() <= nouns.sum() / 2:
        return trees.upos
    inner = np.roll(trees.form.apply(str.isalpha), 1) & (trees.positions > 0)
    capitalised = upper & (np.bincount(types, upper & inner) > 4 * np.bincount(types, lower))[types]
    upos = trees.upos.where(names & lower, "NOUN")
    return upos.where(capitalised & upos.among("NOUN", "VERB", "ADV", "X", "_"), "PROPN")


def filter_tags(projected: Annotation) -> Annotation:
    """Blank the unsure tags, and those that are rare for their word (Täckström et al. 2013).

    Most of them come from wrong links, so a tagger does better without them.
    """
    trees, confidence = projected.treebank, projected.tag_confidence
    types = trees.form.map(fold).ids.astype(np.int64)
    usual = np.median(confidence[~trees.upos.among("_", "PUNCT")].tolist() or [0])
    sure = trees.upos.where(confidence < LEAST_CONFIDENCE * usual, "_")
    upos = _names_by_case(replace(trees, upos=sure), types)
    rare = _shares(types, upos, confidence)[types, upos.ids] < LEAST_SHARE
    return replace(projected, treebank=replace(trees, upos=upos.where(rare, "_")))


def _shares(types: Array, upos: Column, confidence: Array) -> Array:
    """For each word type and tag, its votes against the commonest tag's. A last column has no votes."""
    width = len(upos.vocabulary) + 1
    cells = types * width + upos.ids
    votes = np.bincount(cells, confidence * ~upos.among("_"), (types.max() + 1) * width).reshape(-1, width)
    return (votes + 1e-9) / (votes.max(1, keepdims=True) + 1e-9)


def filter_links(aligned: AlignedSource, voted: Annotation) -> AlignedSource:
    """Drop a source's links of function words whose tag the vote does not give to the target word.

    A function word with no counterpart gets linked to whatever stands in its place, as a preposition does to
    an article, and the other sources know better. The result has `voted` as its projection.
    """
    trees, (sources, targets) = voted.treebank, aligned.words(aligned.links)
    types, tags = trees.form.map(fold).ids.astype(np.int64), aligned.parsed.treebank.upos[sources]
    table = _shares(types, trees.upos, voted.tag_confidence)
    shares = table[types[targets], tags.index(trees.upos.vocabulary)]
    links = aligned.links.keep((shares >= CONFIRMING_SHARE) | ~tags.among(*FUNCTION_TAGS))
    return replace(aligned, links=links, projection=voted)
