import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import projector
from corpora import sample
from corpora.formats.conllu import read_treebank
from corpora.ragged import Rows, offsets_of
from corpora.treebank import UNKNOWN
from projector.evaluation.scores import score
from projector.learning.graph import cells_of
from projector.models.model import Model

torch = pytest.importorskip("torch")

from projector.neural import training  # noqa: E402
from projector.neural.network import Design, Network  # noqa: E402
from projector.neural.scorer import NeuralEncoder  # noqa: E402

WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from projector.cli.main import main; main()"


@pytest.fixture(scope="module", autouse=True)
def short_training():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "MAX_EPOCHS", 10)
        yield


@pytest.fixture(scope="module")
def split():
    trees = read_treebank(sample.SOURCE_TREEBANK)
    held_out = np.arange(len(trees)) % 8 == 0
    return trees.take(np.flatnonzero(~held_out)), trees.take(np.flatnonzero(held_out))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("neural") / "model"
    return projector.train(sample.SOURCE_TREEBANK, path, scorer="neural", jobs=2), path


def alone(monkeypatch, model, trees):
    """The network's answers, with the linear model silenced."""
    monkeypatch.setattr("projector.models.model.NETWORK_SHARE", 1.0)
    return model.annotate(trees).treebank


def test_the_network_learns_from_partial_trees(saved, split, monkeypatch):
    trees, test = split
    hidden = np.random.default_rng(0).random((2, trees.size)) < 0.2
    partial = replace(
        trees,
        upos=trees.upos.where(hidden[0], "_"),
        head=np.where(hidden[1], UNKNOWN, trees.head).astype(np.int32),
        deprel=trees.deprel.where(hidden[1], "_"),
    )
    network = NeuralEncoder(training.train_network(partial, saved[0], training.SUPERVISED))
    model = replace(saved[0], network=network)
    scores = score(test, alone(monkeypatch, model, test)).summary()
    assert scores["UPOS"] > 75 and scores["LAS"] > 55


def test_the_language_decides_where_treebanks_disagree(saved, split, monkeypatch):
    def version(trees, language, tag):
        extras = [((0, f"# language = {language}"),)] * len(trees)
        return replace(trees, upos=trees.upos.where(trees.upos.among("NOUN"), tag), extras=extras)

    trees, test = split
    both = trees.concat([version(trees, "a", "NOUN"), version(trees, "b", "PROPN")])
    network = NeuralEncoder(training.train_network(both, saved[0], training.SUPERVISED))
    model = replace(saved[0], network=network)
    for wanted in version(test, "a", "NOUN"), version(test, "b", "PROPN"):
        nouns = test.upos.among("NOUN")
        tags = alone(monkeypatch, model, wanted).upos[nouns]
        assert tags.among(wanted.upos[nouns].strings()[0]).mean() > 0.6


def test_a_sentence_scores_the_same_alone_and_in_a_batch():
    random = np.random.default_rng(0)
    network, rows = Network.initialise(Design(np.arange(9), 3, 3), random), Rows(offsets_of([5, 1, 30, 2]))
    vectors = torch.tensor(random.normal(size=(rows.size, network.design.embedding)), dtype=torch.float32)
    vectors = vectors.to(network.table.device)

    def edges(vectors, rows):
        return network.edges(network.encode(vectors, rows), rows)

    single = [
        edges(vectors[rows.span(i)], Rows(offsets_of(rows.lengths[i : i + 1]))) for i in range(len(rows))
    ]
    assert list(map(len, single)) == np.diff(cells_of(rows.offsets)).tolist()
    assert torch.allclose(torch.cat(single), edges(vectors, rows), atol=1e-3)


def test_jobs_change_no_byte(saved, tmp_path):
    projector.train(sample.SOURCE_TREEBANK, tmp_path / "model", scorer="neural", jobs=1)
    assert (tmp_path / "model").read_bytes() == saved[1].read_bytes()


def test_a_loaded_model_answers_alike_and_uses_its_network(saved, split):
    model, path = saved
    before, after, linear = (
        m.annotate(split[1]) for m in (model, Model.load(path), replace(model, network=None))
    )
    assert np.array_equal(before.edge_confidence, after.edge_confidence)
    assert not np.array_equal(before.edge_confidence, linear.edge_confidence)


@pytest.mark.parametrize("text", ["a", "!", "the dog , " * 200])
def test_odd_sentences_get_one_root(saved, text):
    tokens = saved[0].tokenizer.tokens([text])
    assert (saved[0].annotate(tokens.treebank(tokens.offsets)).treebank.head == 0).sum() == 1


def test_build(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "MAX_EPOCHS", 2)
    source = sample.SOURCE_TREEBANK, sample.SOURCE_TEXT
    built = projector.build([source], sample.TARGET_TEXT, tmp_path, test=sample.TARGET_TEST, scorer="neural")
    assert built.model.network and built.record["scores"]["LAS"] > 80


@pytest.mark.parametrize(
    "choice", [{"method": "delex"}, {"method": "decomposed"}, {"combine": "interpolate"}]
)
def test_linear_methods_are_refused(choice, tmp_path):
    with pytest.raises(projector.InputError, match="--scorer neural"):
        projector.build([], sample.TARGET_TEXT, tmp_path, scorer="neural", **choice)


def test_without_torch_only_the_network_is_missing(saved, tmp_path):
    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-c", WITHOUT_TORCH, *arguments], capture_output=True, text=True
        )

    replace(saved[0], network=None).save(tmp_path / "linear")
    assert run("parse", tmp_path / "linear", sample.TARGET_TEST).returncode == 0
    for done in (
        run("parse", saved[1], sample.TARGET_TEST),
        run("train", sample.SOURCE_TREEBANK, "-o", tmp_path / "new", "--scorer", "neural"),
    ):
        assert done.returncode and done.stderr.count("\n") == 1 and "[neural]" in done.stderr
