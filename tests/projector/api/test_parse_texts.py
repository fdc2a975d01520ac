"""`parse` on texts with keys, numbers and paragraphs."""

import pytest

import projector
from corpora import sample


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "en.model"
    projector.train(sample.SOURCE_TREEBANK, path)
    return path


def texts(sentences):
    return {sentence.metadata["sent_id"]: sentence.metadata["text"] for sentence in sentences}


def test_sentences_are_named_after_their_verses(model, tmp_path):
    (tmp_path / "text").write_text("RUT 2:4\tBoaz came. He sang.\nRUT 2:5\t...\nMAT 1:5-6\tRuth slept.\n")
    assert texts(projector.parse(model, tmp_path / "text")) == {
        "RUTH_2.4-s1": "Boaz came.",
        "RUTH_2.4-s2": "He sang.",
        "MATT_1.5-6-s1": "Ruth slept.",
    }


def test_numbered_lines_keep_their_titles_and_may_start_again(model, tmp_path):
    (tmp_path / "text").write_text(
        "The dog\n1.\tIt ran.\n2.\tIt slept.\n\nThe cat\n1.\tIt sat.\n2.\tIt slept.\n"
    )
    assert list(texts(projector.parse(model, tmp_path / "text")).items()) == [
        ("unnumbered-s1", "The dog"),
        ("1-s1", "It ran."),
        ("2-s1", "It slept."),
        ("unnumbered~2-s1", "The cat"),
        ("1~2-s1", "It sat."),
        ("2~2-s1", "It slept."),
    ]


def test_what_is_left_out_is_told_on_stderr(cli, model, tmp_path):
    (tmp_path / "text").write_text("RUT 1:1\tIt ran.\nRUT 1:2\tIt sat.\nRUT 1:1\tIt slept.\n")
    for command in (["parse", model], ["align", tmp_path / "text"]):
        assert 'repeated key: RUT 1:1 "It slept."' in cli(*command, tmp_path / "text").stderr


def test_text_may_be_a_list_of_paragraphs(model):
    parsed = projector.parse(model, text=["The dog", "It ran. It slept."])
    assert list(texts(parsed).values()) == ["The dog", "It ran.", "It slept."]
