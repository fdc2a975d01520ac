import json
from dataclasses import replace

import numpy as np
import pytest
from udtools import udeval

import projector
from corpora import sample
from corpora.formats.conllu import read_treebank, write_treebank
from projector.evaluation.scores import METRICS


@pytest.fixture(params=["sample", "es", "gv"])
def gold(request):
    if request.param == "sample":
        return read_treebank(sample.SOURCE_TREEBANK)
    return read_treebank(
        request.getfixturevalue("data") / "treebanks" / f"{request.param}-dev.conllu.xz"
    ).take(range(300))


def spoiled(gold):
    """Some wrong tags and relations, and some words raised to their grandparents."""
    random = np.random.default_rng(0)
    wrong = [random.random(gold.size) < 0.2 for _ in range(3)]
    raised = wrong[0] & (gold.head > 0) & (gold.head[gold.parents] > 0)
    return replace(
        gold,
        head=np.where(raised, gold.head[gold.parents], gold.head),
        upos=gold.upos.where(wrong[1], gold.upos[random.permutation(gold.size)]),
        deprel=gold.deprel.where(wrong[2], gold.deprel[random.permutation(gold.size)]),
    )


def test_eval_agrees_with_the_official_scorer(gold, tmp_path, cli):
    paths = [str(tmp_path / "gold.conllu"), str(tmp_path / "system.conllu")]
    write_treebank(paths[0], gold)
    write_treebank(paths[1], spoiled(gold))
    official = udeval.evaluate(*map(udeval.load_conllu_file, paths))
    ours = json.loads(cli("eval", *paths, "--json").stdout)
    assert 50 < ours["LAS"] < 90
    assert [ours[metric] for metric in METRICS] == [round(100 * official[metric].f1, 2) for metric in METRICS]


def test_each_relation_has_its_own_scores():
    gold = read_treebank(sample.SOURCE_TREEBANK)
    system = replace(gold, deprel=gold.deprel.where(gold.deprel.among("obj"), "nsubj"))
    relations = projector.eval(gold, system)["relations"]
    subjects, objects = relations["nsubj"]["gold"], relations["obj"]["gold"]
    assert (relations["obj"]["recall"], relations["nsubj"]["recall"], relations["det"]["F1"]) == (0, 100, 100)
    assert relations["nsubj"]["precision"] == round(100 * subjects / (subjects + objects), 2)


def test_other_words_are_refused_with_the_sentence():
    gold = read_treebank(sample.SOURCE_TREEBANK)
    with pytest.raises(projector.InputError, match="from sentence 3 on"):
        projector.eval(gold, gold.take([0, 1, 3]))
