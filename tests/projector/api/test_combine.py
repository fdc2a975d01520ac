"""Tree combination and model interpolation."""

import itertools
from dataclasses import replace

import conllu
import numpy as np
import pytest

import projector
from corpora import sample
from corpora.formats.conllu import read_treebank, write_treebank
from corpora.text import Column, Text
from corpora.treebank import Treebank
from projector.evidence.voting import combine_trees


def tree(heads, deprel="dep", upos="X"):
    size = len(heads)
    columns = {"deprel": Column.full(size, deprel), "upos": Column.full(size, upos)}
    return Treebank.of(Text.of([["w"] * size]), head=np.array(heads, np.int32), **columns)


def is_tree(heads):
    above = np.array([0, *heads])
    for _ in heads:
        above = above[above]
    return not above.any() and list(heads).count(0) == 1


TREES = [heads for heads in itertools.product(range(5), repeat=4) if is_tree(heads)]


@pytest.mark.parametrize("seed", range(30))
def test_the_combined_tree_has_the_most_votes_of_all_trees(seed):
    random = np.random.default_rng(seed)
    voters = np.where(random.random((5, 4)) < 0.2, -1, random.choice(TREES, 5))
    weights = random.random(5)
    combined, _, shares = combine_trees([tree(heads) for heads in voters], weights)
    assert is_tree(combined.head)
    best = max(weights @ (voters == heads).sum(1) for heads in TREES)
    assert weights @ (voters == combined.head).sum(1) == pytest.approx(best)
    assert shares.sum() == pytest.approx(best / weights.sum())


def test_only_trees_with_the_edge_vote_on_its_relation():
    voters = [tree([0, 1], "obj", "NOUN"), tree([0, 1], "obl", "_"), tree([2, 0], "obj", "VERB")]
    combined, _, _ = combine_trees(voters, [2, 3, 4])
    assert (combined.head[1], combined.deprel.strings()[1], combined.upos.strings()[1]) == (1, "obl", "VERB")


@pytest.fixture(scope="module")
def models():
    return [projector.train(path) for path in (sample.SOURCE_TREEBANK, sample.TARGET_TEST)]


def las(model):
    return projector.eval(sample.TARGET_TEST, projector.parse(model, sample.TARGET_TEST))["LAS"]


def test_interpolation_is_the_weighted_sum_of_normalised_weights(models):
    one, other = (model.parser.edges.weights for model in models)
    expected = sum(share * w / np.std(w[w != 0]) for share, w in ((0.25, one), (0.75, other)))
    found = projector.combine(models, weights=[1, 3]).parser.edges.weights
    scale = found @ expected / (expected @ expected)
    np.testing.assert_allclose(found, scale * expected, rtol=2e-3, atol=1e-4)


@pytest.mark.parametrize("by", ["interpolate", "trees"])
def test_the_weights_decide(models, by):
    assert las(projector.combine(models, weights=[0, 1], by=by)) == las(models[1]) > las(models[0])


def test_interpolation_keeps_what_each_tagger_knows(models):
    both = projector.combine(models)
    for path in (sample.SOURCE_TREEBANK, sample.TARGET_TEST):
        tags = [projector.eval(path, projector.parse(model, path))["UPOS"] for model in (both, *models)]
        assert tags[0] > min(tags[1:]) + 15


def test_a_saved_tree_ensemble_parses_as_its_members_vote(models, cli, tmp_path):
    for name, model in zip("ab", models, strict=True):
        model.save(tmp_path / f"{name}.model")
        projector.parse(model, sample.TARGET_TEST, tmp_path / f"{name}.conllu")
    weights = "--weight", 2, "--weight", 3
    cli("combine", "a.model", "b.model", *weights, "--by", "trees", "-o", "both.model", cwd=tmp_path)
    voted = conllu.parse(cli("combine", "a.conllu", "b.conllu", *weights, cwd=tmp_path).stdout)
    assert projector.parse(tmp_path / "both.model", sample.TARGET_TEST) == voted


def test_unlike_models_are_not_interpolated(models):
    with pytest.raises(projector.InputError, match="trained in the same way"):
        projector.combine([models[0], projector.train(sample.TARGET_TEST, delex=True)])


@pytest.mark.parametrize("weights", [[1], [1, -1], [0, 0], [1, float("nan")], [1, float("inf")]])
def test_bad_weights(weights):
    with pytest.raises(projector.InputError, match="--weight"):
        projector.combine([sample.TARGET_TEST] * 2, weights=weights)


def test_parses_of_other_words(tmp_path):
    trees = read_treebank(sample.TARGET_TEST)
    write_treebank(tmp_path / "other.conllu", replace(trees, form=trees.form.where(trees.rows == 2, "x")))
    with pytest.raises(projector.InputError, match=r"other.conllu: has other words.*sentence 3"):
        projector.combine([sample.TARGET_TEST, tmp_path / "other.conllu"])
