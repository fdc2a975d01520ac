"""Models and run folders of released versions still open, and give their old answers."""

import json
import lzma
import tarfile
from pathlib import Path

import pytest

import projector
from corpora import sample

STORED = Path(__file__).parent / "stored" / "format-1"
ENGLISH, SPANISH, TREES = (STORED / name for name in ("en.txt", "es.txt", "other.conllu"))

QUESTIONS = {
    "plain-answers.conllu": lambda model, out: projector.parse(model, STORED / "words.conllu", out),
    "neural-answers.conllu": lambda model, out: projector.parse(model, ENGLISH, out),
    "translation-answers.conllu": lambda model, out: projector.translate(TREES, out, model=model),
    "translation-answers.txt": lambda model, out: projector.translate(ENGLISH, out, model=model),
    "alignment-answers.txt": lambda model, out: projector.align(ENGLISH, SPANISH, out, model=model),
    "converter-answers.conllu": lambda model, out: projector.convert(TREES, out, converter=model),
}


@pytest.fixture
def run(tmp_path):
    with tarfile.open(STORED / "run.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "run"


@pytest.mark.parametrize("answers", QUESTIONS)
def test_a_stored_model_gives_its_answers(answers, tmp_path):
    kind, model = answers.partition("-")[0], tmp_path / "old.model"
    if kind == "neural":
        pytest.importorskip("torch")
    model.write_bytes(lzma.decompress((STORED / f"{kind}.model.xz").read_bytes()))
    QUESTIONS[answers](model, tmp_path / answers)
    assert (tmp_path / answers).read_text("utf-8") == (STORED / answers).read_text("utf-8")


def test_the_model_of_a_stored_run_gives_its_answers(run, tmp_path):
    projector.parse(run / "parser.model", SPANISH, tmp_path / "parsed")
    assert (tmp_path / "parsed").read_text("utf-8") == (STORED / "gold-answers.conllu").read_text("utf-8")


def test_a_new_build_takes_over_a_stored_run(run):
    projector.build([(sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)], sample.TARGET_TEXT, run)
    files = {file.relative_to(run).as_posix() for file in run.rglob("*") if file.is_file()}
    assert files == {"run.json", *json.loads((run / "run.json").read_bytes())["outputs"]}
    assert "translated/few.conllu" not in files
