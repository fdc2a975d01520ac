"""The repair, against the official validator."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from corpora import sample
from corpora.formats.conllu import parse_conllu, read_treebank, write_treebank
from corpora.text import Column
from corpora.treebank import Treebank
from projector.evidence.distribution import Distribution
from projector.models.validity import repair_trees
from projector.ud.labels import RELATIONS, UPOS


def validated(trees, path):
    write_treebank(path, trees)
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", "ud", "--level", "3", path]
    return subprocess.run(command, capture_output=True, text=True)


def repaired(trees, labels=None):
    tags, labels = Distribution.certain(trees.upos), labels or Distribution.certain(trees.deprel)
    return repair_trees(trees, tags, labels, np.ones(trees.size))[0]


def sentence(*words):
    rows = (word.split() for word in words)
    return parse_conllu(
        "".join(f"{i}\tw\t_\t{t}\t_\t_\t{h}\t{r}\t_\t_\n" for i, (t, h, r) in enumerate(rows, 1))
    )


def test_random_trees_with_random_labels_become_valid(tmp_path):
    random = np.random.default_rng(0)
    text = Treebank.concat([read_treebank(sample.SOURCE_TREEBANK)] * 6)
    heads = np.zeros(text.size, np.int32)
    for row in range(len(text)):
        order = random.permutation(text.lengths[row])
        for i, word in enumerate(order[1:], 1):
            heads[text.offsets[row] + word] = order[random.integers(i)] + 1
    common = (
        1 + np.isin(UPOS, ("PUNCT", "NOUN")) * 0.3,
        1 + np.isin(RELATIONS, ("nsubj", "obj", "obl", "punct")) * 0.1,
    )
    tags, labels = (
        Distribution(classes, (random.random((text.size, len(classes))) * bias).astype(np.float32))
        for classes, bias in zip((UPOS, RELATIONS), common, strict=True)
    )
    extras = [((0, f"# sent_id = {i}"), lines[1]) for i, lines in enumerate(text.extras)]
    trees = replace(
        text, head=heads, upos=tags.best(), deprel=labels.best().where(heads == 0, "root"), extras=extras
    )
    assert validated(trees.take(range(10)), tmp_path / "before.conllu").returncode
    done = validated(repair_trees(trees, tags, labels, np.ones(trees.size))[0], tmp_path / "after.conllu")
    assert done.returncode == 0, done.stderr


def test_valid_trees_stay_as_they_are():
    trees = read_treebank(sample.SOURCE_TREEBANK)
    after = repaired(trees)
    assert (after.head == trees.head).all() and after.deprel.equals(trees.deprel).all()
    assert after.upos.equals(trees.upos).all()


def test_the_less_likely_subject_takes_its_next_label():
    trees = sentence("NOUN 2 nsubj", "VERB 0 root", "NOUN 2 nsubj")
    labels = Distribution(("nsubj", "obj", "obl"), np.array([[0.5, 0.1, 0.4], [1, 0, 0], [0.5, 0.3, 0.2]]))
    after, chances = repair_trees(trees, Distribution.certain(trees.upos), labels, np.array([0.9, 1, 0.6]))
    assert after.deprel.strings() == ["nsubj", "root", "obj"]
    assert chances[0] == 0.9 and chances[2] < 0.6


def test_a_function_word_hands_its_dependents_up():
    trees = sentence("PRON 2 nsubj", "AUX 3 aux", "VERB 0 root")
    assert repaired(trees).head.tolist() == [3, 3, 0]


def test_a_given_external_tag_must_fit_too():
    trees = replace(sentence("ADV 2 advmod", "VERB 0 root"), feats=Column.of(["ExtPos=ADP", "_"]))
    assert repaired(trees).deprel.strings() == ["dep", "root"]


def test_other_standards_are_left_alone():
    trees = sentence("NOUN 2 conj", "AUX 0 root", "VERB 2 comp:aux")
    assert repaired(trees) is trees
