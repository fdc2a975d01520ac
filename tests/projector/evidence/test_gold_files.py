"""Corrected sentences as people and editors really save them."""

from dataclasses import replace

import numpy as np
import pytest

import projector
from corpora import sample
from corpora.errors import InputError
from corpora.formats.conllu import format_conllu, parse_conllu, read_treebank, write_treebank
from corpora.text import Column
from corpora.treebank import UNKNOWN, Treebank
from projector.models.completion import complete, is_incomplete
from projector.pipeline.inputs import as_gold, as_training
from projector.standards.rules import function_heads

SOURCES = [(sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return projector.build(SOURCES, sample.TARGET_TEXT, tmp_path_factory.mktemp("built"))


@pytest.fixture(scope="module")
def queue(built):
    return read_treebank(built.folder / "queue.conllu")


@pytest.fixture(scope="module")
def trees():
    return read_treebank(sample.TARGET_TEST)


def changed(trees, column, words, value):
    return replace(trees, **{column: getattr(trees, column).where(np.isin(range(trees.size), words), value)})


def test_every_gold_file_is_read(queue, tmp_path, cli):
    for name, rows in {"a": range(3), "b": range(2, 7)}.items():
        write_treebank(tmp_path / name, queue.take(rows).with_comments(status=["corrected"] * len(rows)))
    sources = "--source", *SOURCES[0], "--target", sample.TARGET_TEXT
    cli("build", *sources, "--gold", tmp_path / "a", "--gold", tmp_path / "b", "--out", tmp_path / "out")
    assert (tmp_path / "out" / "treebank.conllu").read_text("utf-8").count("# status = corrected") == 7


def test_an_untouched_queue_is_no_gold(built, tmp_path, caplog):
    again = projector.build(SOURCES, sample.TARGET_TEXT, tmp_path, gold=built.folder / "queue.conllu")
    assert "unchanged since the draft" in caplog.text
    assert again.record["outputs"]["treebank.conllu"] == built.record["outputs"]["treebank.conllu"]


@pytest.mark.parametrize("column", ["form", "lemma", "upos", "xpos", "feats", "deprel"])
def test_any_change_makes_a_sentence_gold(queue, column):
    value = {"upos": "INTJ", "deprel": "orphan"}.get(column, "new")
    gold = as_gold(changed(queue, column, [queue.offsets[3]], value))
    assert [gold.comment(row, "sent_id") for row in range(len(gold))] == [queue.comment(3, "sent_id")]


def test_the_models_trees_are_noticed_without_their_comments(queue, tmp_path, caplog):
    projector.build(SOURCES, sample.TARGET_TEXT, tmp_path, gold=replace(queue, extras=[()] * len(queue)))
    assert "unchanged from the model's own parse" in caplog.text


def test_a_test_set_of_draft_sentences_is_noticed(queue, tmp_path, caplog):
    projector.build(SOURCES, sample.TARGET_TEXT, tmp_path, test=queue)
    assert "scores are too high" in caplog.text


def test_parse_takes_a_drafts_remarks_off_its_new_trees(built, queue):
    marked = queue.take([0]).with_comments(status=["corrected"])
    text = projector.parse(built.model, marked)[0].serialize()
    assert "Gloss=" in text and not any(word in text.lower() for word in ("status", "confidence", "checksum"))


def test_two_trees_for_one_sentence_are_refused(trees):
    with pytest.raises(InputError, match=f"sentence {trees.comment(0, 'sent_id')} has another tree"):
        as_gold(Treebank.concat([trees, changed(trees, "deprel", [0], "orphan")]))


@pytest.mark.parametrize("read", [as_gold, as_training])
@pytest.mark.parametrize(("column", "label"), [("upos", "ADJJ"), ("deprel", "nsbuj")])
def test_a_mistyped_label_is_named_and_not_learnt(trees, caplog, read, column, label):
    found = read(changed(trees, column, [1], label))
    assert format_conllu(found) == format_conllu(changed(trees, column, [1], "_"))
    assert label in caplog.text and trees.comment(0, "sent_id") in caplog.text


def test_the_letter_case_of_ud_labels_is_mended_and_other_standards_stay(trees, caplog):
    typed = replace(changed(trees, "upos", [0], "det"), deprel=trees.deprel.where(trees.head == 0, "ROOT"))
    assert format_conllu(as_gold(typed)) == format_conllu(changed(trees, "upos", [0], "DET"))
    for other in (function_heads(trees), replace(trees, deprel=trees.deprel.map(str.upper))):
        assert format_conllu(as_gold(other)) == format_conllu(other)
    assert not caplog.text


@pytest.mark.parametrize("seed", range(10))
def test_completing_keeps_all_that_is_given_and_makes_trees(built, trees, seed):
    no_tag, no_head, no_relation = np.random.default_rng(seed).random((3, trees.size)) < seed / 9
    partial = replace(
        trees,
        upos=trees.upos.where(no_tag, "_"),
        head=np.where(no_head, UNKNOWN, trees.head).astype(np.int32),
        deprel=trees.deprel.where(no_relation | no_head, "_"),
    )
    whole = parse_conllu(format_conllu(complete(partial, built.model).treebank))  # which refuses cycles
    assert not is_incomplete(whole).any() and (whole.sums(whole.head == 0) == 1).all()
    assert whole.upos[~no_tag].strings() == trees.upos[~no_tag].strings()
    assert (whole.head == trees.head)[~no_head].all()
    known = ~partial.deprel.among("_")
    assert whole.deprel[known].strings() == trees.deprel[known].strings()


def test_tags_alone_stand_in_the_draft_under_whole_trees(built, queue, tmp_path):
    few = changed(queue.take(range(8)), "upos", [0], "INTJ")
    gold = replace(few, head=np.full(few.size, UNKNOWN, np.int32), deprel=Column.full(few.size))
    again = projector.build(SOURCES, sample.TARGET_TEXT, tmp_path, gold=gold, test=sample.TARGET_TEST)
    draft = read_treebank(tmp_path / "treebank.conllu")
    rows = {draft.comment(row, "sent_id"): row for row in range(len(draft))}
    found = draft.take([rows[gold.comment(row, "sent_id")] for row in range(len(gold))])
    assert found.upos.strings() == gold.upos.strings() and not is_incomplete(draft).any()
    assert found.comment(0, "status") == "partly corrected" and again.record["scores"]["LAS"] > 50


def test_what_the_gold_leaves_unknown_is_not_scored(trees):
    gold = changed(changed(trees, "upos", [0, 5], "_"), "deprel", [1, 6], "_")
    gold = replace(gold, head=np.where(np.arange(trees.size) == 2, UNKNOWN, trees.head).astype(np.int32))
    scores = projector.eval(gold, trees)
    assert {row["F1"] for row in scores.pop("relations").values()} == set(scores.values()) == {100}


def test_a_treebank_without_text_is_refused_where_words_are_needed(trees, tmp_path):
    blank = replace(trees, form=Column.full(trees.size))
    for attempt in (
        lambda: projector.train(blank),
        lambda: projector.build([(blank, sample.SOURCE_TEXT)], sample.TARGET_TEXT, tmp_path),
        lambda: projector.build(SOURCES, sample.TARGET_TEXT, tmp_path, gold=blank),
    ):
        with pytest.raises(InputError, match="has no text"):
            attempt()
    assert projector.train(blank, delex=True).tagger is None


def test_convert_drops_the_old_enhanced_graph(trees, caplog):
    enhanced = replace(trees, deps=Column.full(trees.size, "0:root"))
    assert projector.convert(enhanced, rule="function-head").treebank.deps.among("_").all()
    assert "DEPS" in caplog.text
