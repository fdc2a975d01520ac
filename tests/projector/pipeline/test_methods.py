"""The transfer methods, the ways to combine sources, and the cache."""

from dataclasses import replace

import numpy as np
import pytest

from corpora import sample
from corpora.formats.conllu import read_treebank
from corpora.formats.verses import Verses
from corpora.text import Column, Text
from corpora.tokenize.document import read_document
from corpora.treebank import Treebank
from projector.evaluation.scores import score
from projector.evidence.annotation import Annotation
from projector.pipeline.alignment import align_sources
from projector.pipeline.cache import Cache
from projector.pipeline.choices import CHOICES
from projector.pipeline.methods import Trainer
from projector.pipeline.reading import read_sources
from projector.pipeline.settings import Run
from projector.pipeline.source import make_source
from projector.projection.trees import drop_unsure_edges

TEST = read_treebank(sample.TARGET_TEST)


@pytest.fixture(scope="module")
def trainer(tmp_path_factory):
    return Trainer(read_document(sample.TARGET_TEXT), Run(cache=Cache(tmp_path_factory.mktemp("cache"))))


@pytest.fixture(scope="module")
def sources(trainer):
    """A good source, and one whose treebank calls every relation but the root `dep`."""
    good = read_treebank(sample.SOURCE_TREEBANK)
    bad = replace(good, deprel=good.deprel.where(good.head > 0, "dep"))
    return align_sources(
        read_sources([(bad, sample.SOURCE_TEXT), (good, sample.SOURCE_TEXT)], trainer.run),
        trainer.target,
        trainer.run,
    )[1]


def las(model):
    return score(TEST, model.annotate(TEST).treebank)["LAS"]


@pytest.mark.parametrize("method", CHOICES["method"])
def test_each_method_learns_the_target(trainer, sources, method):
    assert las(trainer.model(method, "vote", sources[1:], [1])) > 45


def test_training_passes_over_unsure_edges_but_never_most():
    def kept(confidence):
        return drop_unsure_edges(Annotation(TEST, confidence, confidence)).head >= 0

    rising = np.linspace(0, 1, TEST.size)
    assert kept(0.7 + rising / 4).all()
    assert np.array_equal(kept(0.5 + rising / 2), 0.5 + rising / 2 >= 0.6)
    assert kept(rising / 2).mean() == pytest.approx(0.65, abs=0.01)


def test_the_delexicalised_parser_reads_no_words(trainer, sources):
    model = trainer.model("delex", "vote", sources[1:], [1])
    masked = replace(TEST, form=TEST.form.where(~TEST.upos.among("PUNCT"), Column.full(TEST.size, "x")))
    assert np.array_equal(*(model.annotate(t, keep_tags=True).treebank.head for t in (TEST, masked)))


@pytest.mark.parametrize("combine", ["vote", "select", "trees", "interpolate"])
def test_the_heavier_source_has_its_way(trainer, sources, combine):
    good, bad = (las(trainer.model("project", combine, sources, w)) for w in ([0.1, 0.9], [0.9, 0.1]))
    assert good > 45 and bad < 30


def test_concatenation_ignores_the_weights(trainer, sources):
    models = [trainer.model("project", "concatenate", sources, w) for w in ([0.1, 0.9], [0.9, 0.1])]
    assert np.array_equal(*(model.parser.edges.weights for model in models))
    assert las(models[0]) < las(trainer.model("project", "select", sources, [0.1, 0.9]))


def test_the_cache_goes_by_content_and_replaces_a_damaged_entry(tmp_path):
    made = []

    def fetch(values):
        return Cache(tmp_path).fetch("sum", np.array(values), lambda: made.append(1) or {"sum": sum(values)})

    assert [fetch([1, 2]), fetch([1, 2]), fetch([1, 3])] == [{"sum": 3}, {"sum": 3}, {"sum": 4}]
    assert len(made) == 2
    for entry in tmp_path.iterdir():
        entry.write_bytes(entry.read_bytes()[:40])
    assert fetch([1, 2]) == fetch([1, 2]) == {"sum": 3}
    assert len(made) == 3


def test_a_cached_source_is_cut_as_before_until_its_treebank_is_cut_otherwise(tmp_path):
    verses = Verses.of_lines(["Go to the well-known town."])

    def words(*forms, glue):
        misc = Column.of([glue] * (len(forms) - 1) + ["_"])
        trees = Treebank.of(Text.of([forms]), misc=misc)
        return make_source("en", trees, verses, cache=Cache(tmp_path)).document.sentences.text[0]

    for _ in range(2):
        assert words("a", "well-known", glue="_") == ["Go", "to", "the", "well-known", "town", "."]
        assert words("well", "-", "known", glue="SpaceAfter=No")[3:6] == ["well", "-", "known"]
    assert len(list(tmp_path.iterdir())) == 2
