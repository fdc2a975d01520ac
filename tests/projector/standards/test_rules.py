"""The exact rules between content heads and function heads."""

import random

import numpy as np
import pytest

from corpora.formats.conllu import format_conllu, parse_conllu, read_treebank
from corpora.text import Column, Text
from corpora.treebank import Treebank
from projector.standards.rules import RELATIONS, content_heads, function_heads


def tree(words):
    forms, heads, labels = zip(*(word.split("/") for word in words.split()), strict=True)
    return Treebank.of(Text.of([forms]), head=np.array(heads, np.int32), deprel=Column.of(labels))


def assert_same(one, other):
    assert format_conllu(one) == format_conllu(other)


def random_tree(chance, labels):
    order = chance.sample(range(1, 13), 12)
    heads = {order[0]: 0} | {word: chance.choice(order[:i]) for i, word in enumerate(order) if i}
    return tree(" ".join(f"w/{h}/{chance.choice(labels) if h else 'root'}" for _, h in sorted(heads.items())))


CONTENT = "It/4/nsubj has/4/aux been/4/aux:pass left/0/root out/8/case of/5/fixed the/8/det box/4/obl"


def test_function_words_form_a_chain_and_take_what_lies_beyond_them():
    wanted = "It/2/nsubj has/0/root been/2/auxcomp left/3/auxcomp:pass out/4/obl"
    assert_same(function_heads(tree(CONTENT)), tree(wanted + " of/5/fixed the/8/det box/5/casecomp"))


def test_only_the_chosen_relations_change():
    wanted = "It/4/nsubj has/4/aux been/4/aux:pass left/0/root out/4/obl of/5/fixed the/8/det box/5/casecomp"
    assert_same(function_heads(tree(CONTENT), ["case"]), tree(wanted))
    assert_same(content_heads(function_heads(tree(CONTENT)), ["aux"]), tree(wanted))


@pytest.mark.parametrize("seed", range(5))
def test_any_tree_comes_back_exactly(seed):
    chance, labels = random.Random(seed), [*RELATIONS, "aux:pass", "fixed", "obj", "nmod:poss", "xcomp"]
    trees = Treebank.concat([random_tree(chance, labels) for _ in range(100)])
    promoted = parse_conllu(format_conllu(function_heads(trees)))  # the reader refuses a cycle
    assert (promoted.sums(promoted.head == 0) == 1).all() and (promoted.head != trees.head).any()
    assert_same(content_heads(promoted), trees)


def test_whatever_a_parser_gives_becomes_a_tree_with_the_usual_labels():
    chance, labels = random.Random(0), ["casecomp", "auxcomp", "advmod:own", "fixed", "obj"]
    trees = Treebank.concat([random_tree(chance, labels) for _ in range(300)])
    demoted = parse_conllu(format_conllu(content_heads(trees)))
    assert (demoted.sums(demoted.head == 0) == 1).all() and (demoted.head >= 0).all()
    assert demoted.deprel.among("case", "aux", "advmod", "fixed", "obj", "root", "dep").all()


def test_a_real_treebank_comes_back_exactly(data):
    trees = read_treebank(data / "standards" / "en-udv2-dev.conllu.xz")
    assert_same(content_heads(function_heads(trees)), trees)
