"""Columns other than the tag cross links and are voted on."""

import numpy as np

from corpora.text import Column, Text
from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.evidence.voting import vote_column
from projector.projection.edges import project_edges

TARGET = Treebank.of(Text.of([["bellen", "die", "Hunde", "."]]))


def project(lemmas, feats, **options):
    """Project "dogs bark ." onto the target, whose article has no link."""
    source = Treebank.of(
        Text.of([["dogs", "bark", "."]]),
        head=np.array([2, 0, 2], np.int32),
        upos=Column.of(["NOUN", "VERB", "PUNCT"]),
        deprel=Column.of(["nsubj", "root", "punct"]),
        lemma=Column.of(lemmas.split()),
        feats=Column.of(feats.split()),
    )
    sure, links = np.ones(3, np.float32), (np.array([0, 1, 2]), np.array([2, 0, 3]))
    return project_edges(Annotation(source, sure, sure), TARGET, links, sure, **options).treebank


def test_named_columns_cross_links_with_the_tag():
    trees = project("dog bark .", "Number=Plur Tense=Pres _", columns=("lemma", "feats"))
    assert trees.upos.strings() == ["VERB", "_", "NOUN", "PUNCT"]
    assert trees.lemma.strings() == ["bark", "_", "dog", "_"]
    assert trees.feats.strings() == ["Tense=Pres", "_", "Number=Plur", "_"]


def test_other_columns_do_not_cross():
    trees = project("dog bark .", "Number=Plur Tense=Pres _")
    assert trees.lemma.strings() == trees.feats.strings() == ["_"] * 4


def test_projected_features_are_voted_on_and_a_blank_is_no_vote():
    opinions = "Number=Sing _ _", "Number=Plur Tense=Pres _", "Number=Plur Tense=Past _"
    columns = [project("dog bark .", feats, columns=("feats",)).feats for feats in opinions]
    feats, weight = vote_column(columns, np.array([[4], [3], [2]]))
    assert feats.strings() == ["Tense=Pres", "_", "Number=Plur", "_"]
    assert weight.tolist() == [3, 0, 5, 0]
