"""What a treebank is like: its labels, its word order, and what a parser with no syntax would score."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corpora.ragged import Array
from corpora.spelling import fold, is_punctuation
from corpora.text import Column
from corpora.treebank import ROOT, Treebank
from projector.evaluation.scores import score
from projector.evidence.voting import commonest_values
from projector.ud.labels import universal

# A dependent and its head: their names, the relation, and the tags of each.
_NOUNS = ("NOUN", "PROPN")
ORDERS = (
    ("subject", "verb", "nsubj", _NOUNS, ("VERB",)),
    ("object", "verb", "obj", _NOUNS, ("VERB",)),
    ("oblique", "verb", "obl", _NOUNS, ("VERB",)),
    ("auxiliary", "verb", "aux", ("AUX",), ("VERB",)),
    ("subordinator", "verb", "mark", ("SCONJ",), ("VERB",)),
    ("adposition", "noun", "case", ("ADP",), _NOUNS),
    ("determiner", "noun", "det", ("DET",), _NOUNS),
    ("numeral", "noun", "nummod", ("NUM",), _NOUNS),
    ("adjective", "noun", "amod", ("ADJ",), _NOUNS),
    ("modifying noun", "noun", "nmod", _NOUNS, _NOUNS),
    ("clause", "noun", "acl", ("VERB",), _NOUNS),
)


class Order(NamedTuple):
    """How often one kind of dependent stands before its head."""

    dependent: str
    head: str
    edges: int
    before: float  # the share of them in which the dependent comes first


def word_order(trees: Treebank) -> list[Order]:
    """Measure each of `ORDERS` in a treebank."""
    relations, orders = trees.deprel.map(universal), []
    for dependent, head, relation, tags, head_tags in ORDERS:
        words = np.flatnonzero(relations.among(relation) & (trees.parents >= 0))
        heads = trees.parents[words]
        before = (words < heads)[trees.upos[words].among(*tags) & trees.upos[heads].among(*head_tags)]
        orders.append(Order(dependent, head, len(before), before.sum() / max(len(before), 1)))
    return orders


def tally(column: Column) -> dict[str, int]:
    """How often each string occurs, the commonest first."""
    counts = zip(column.vocabulary, column.counts().tolist(), strict=True)
    return {label: count for label, count in sorted(counts, key=lambda item: (-item[1], item[0])) if count}


def baselines(test: Treebank, projected: Treebank) -> dict[str, dict[str, float]]:
    """Score two parsers without syntax, which attach each word to a neighbour.

    Each word gets its commonest projected tag, and that tag's commonest relation.
    """
    tags = commonest_values(projected.form.map(fold), projected.upos)
    upos = test.form.map(lambda form: "PUNCT" if is_punctuation(form) else tags.get(fold(form), "NOUN"))
    labels = commonest_values(projected.upos, projected.deprel.where(projected.head == ROOT, "_"))
    labels["PUNCT"] = "punct"
    deprel = upos.map(lambda tag: labels.get(tag, "dep"))

    def scores(heads: Array) -> dict[str, float]:
        relations = deprel.where(heads == ROOT, "root")
        return score(test, replace(test, upos=upos, head=heads.astype(np.int32), deprel=relations)).summary()

    last = test.positions == test.lengths[test.rows] - 1
    return {
        "each word on the next": scores(np.where(last, ROOT, test.positions + 2)),
        "each word on the one before": scores(test.positions),
    }
