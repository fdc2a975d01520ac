from dataclasses import replace

import numpy as np
import pytest

from corpora.spelling import is_punctuation
from corpora.text import Column, Text
from corpora.treebank import Treebank
from projector.learning.decoders import eisner
from projector.learning.graph import Graph
from projector.models.punctuation import attach_punctuation, punctuation_mask


def tagged(words):
    text = Text.of([words])
    return Treebank.of(text, upos=text.words.map(lambda word: "X" if word.isalpha() else "PUNCT"))


@pytest.mark.parametrize(
    ("sentence", "heads", "relations"),
    [
        ("cats , dogs and mice sleep .", [6, 3, 1, 5, 1, 0, 6], {3: "conj", 5: "conj"}),
        ("when it rains , we stay", [3, 3, 6, 3, 6, 0], {3: "advcl"}),
        ("Ana , my friend , sings", [6, 4, 4, 1, 4, 0], {4: "appos"}),
        ("the dog ( very old ) barks", [2, 7, 5, 5, 2, 5, 0], {}),
        ("she said << go home >> .", [2, 0, 4, 2, 4, 4, 2], {4: "ccomp"}),
        ('she said : " go home " .', [2, 0, 5, 5, 2, 5, 5, 2], {5: "ccomp"}),
    ],
)
def test_marks_attach_as_the_guidelines_say(sentence, heads, relations):
    trees = tagged(sentence.split())
    deprel = Column.of([relations.get(i, "dep") for i in range(1, trees.size + 1)])
    trees = replace(trees, head=np.array(heads, np.int32), deprel=deprel)
    assert attach_punctuation(trees, punctuation_mask(trees)).head.tolist() == heads


def test_marks_are_leaves_and_cross_no_edge():
    random = np.random.default_rng(0)
    for _ in range(500):
        trees = tagged(random.choice([*'aaaaaa,,.()""'], random.integers(1, 14)).tolist())
        marks = punctuation_mask(trees)
        graph = Graph.of(trees, ~marks)
        trees = graph.attach(trees, eisner(random.random((graph.size + 1, graph.size + 1), np.float32)))
        trees = replace(trees, deprel=Column.of(random.choice(["conj", "appos", "obj"], trees.size).tolist()))
        trees = attach_punctuation(trees, marks)
        spans = [sorted(edge) for edge in enumerate(trees.head.tolist(), 1)]
        assert (trees.head == 0).sum() == 1
        assert not marks[trees.parents[trees.head > 0]].any()
        assert not any(a < c < b < d for a, b in spans for c, d in spans)


def test_typed_quotes_and_dandas_are_punctuation():
    assert all(map(is_punctuation, ["<<", ">>", "<", ">", "|", "||", "፡፡", "\u05c3"]))
    assert not any(map(is_punctuation, ["+", "<3", "%", "|a"]))
