import hashlib
import json
import lzma
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import projector
from corpora import sample
from corpora.formats.conllu import read_treebank
from corpora.io.files import read_text

SOURCE = (sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)
ARGUMENTS = ("--source", *SOURCE, "--target", sample.TARGET_TEXT)
RESULTS = ("treebank.conllu", "translated/en.conllu", "parser.model", "lexicon.tsv")


@pytest.fixture(scope="module")
def built(sample_build):
    return sample_build


def results(folder):
    return {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in RESULTS}


def texts(path):
    return [line.split("\t")[1] for line in path.read_text(encoding="utf-8").splitlines()]


def test_the_model_parses_the_new_language(built):
    scores = projector.eval(sample.TARGET_TEST, projector.parse(built.model, sample.TARGET_TEST))
    assert scores["LAS"] == built.record["scores"]["LAS"] > 80


def test_marks_that_the_parallel_text_lacks_are_punctuation(built):
    (sentence,) = projector.parse(built.model, text="El perro ‹ duerme › { hoy } †")
    assert [word["upos"] == "PUNCT" for word in sentence] == [not word["form"].isalpha() for word in sentence]


def test_the_draft_holds_the_whole_text(built):
    draft = read_treebank(built.folder / "treebank.conllu")
    assert " ".join(draft.comment(i, "text") for i in range(len(draft))) == " ".join(
        texts(sample.TARGET_TEXT)
    )


@pytest.mark.parametrize("name", RESULTS[:2])
def test_treebanks_pass_the_validator(built, name):
    validator = Path(sys.executable).with_name("udvalidate")
    done = subprocess.run(
        [validator, "--lang", "ud", "--level", "2", built.folder / name], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_the_record_names_inputs_settings_and_stages(built):
    record = json.loads((built.folder / "run.json").read_bytes())
    digest = hashlib.sha256(sample.TARGET_TEXT.read_bytes()).hexdigest()
    assert {"path": str(sample.TARGET_TEXT), "sha256": digest} in record["inputs"]
    assert record["settings"]["method"] == "auto"
    assert record["versions"]["treebank-projector"] == projector.__version__
    assert {"read", "align en", "parse en"} <= record["seconds"].keys()


def test_another_process_with_one_job_and_a_packed_text_gives_the_same_bytes(built, tmp_path, cli):
    packed = tmp_path / "es.tsv.xz"
    packed.write_bytes(lzma.compress(sample.TARGET_TEXT.read_bytes()))
    cli("build", "--source", *SOURCE, "--target", packed, "--out", tmp_path / "out", "--jobs", 1)
    assert results(tmp_path / "out") == results(built.folder)


def test_jobs_change_nothing_on_real_data(data, tmp_path):
    """Only the source verses that the target has are kept, since parsing the others is slow."""
    target, text = data / "bibles/gv.tsv.xz", tmp_path / "da.tsv"
    keys = {line.partition("\t")[0] for line in read_text(target).splitlines()}
    verses = read_text(data / "bibles/da.tsv.xz").splitlines(keepends=True)
    text.write_text("".join(verse for verse in verses if verse.partition("\t")[0] in keys), "utf-8")
    source = read_treebank(data / "treebanks/da-train.conllu.xz").take(range(200)), text
    folders = [projector.build([source], target, tmp_path / str(n), jobs=n) for n in (1, 2)]
    digests = [{name: d for name, d in b.record["outputs"].items() if name != "report.html"} for b in folders]
    assert digests[0] == digests[1]


def test_links_from_outside_are_used(built, tmp_path):
    lines = (built.folder / "aligned/en.links").read_text().splitlines()
    links = tmp_path / "first-words.links"
    links.write_text("0-0\n" * len(lines))
    poor = projector.build(
        [SOURCE], sample.TARGET_TEXT, tmp_path / "a", test=sample.TARGET_TEST, links=[links]
    )
    good = projector.build(
        [SOURCE],
        sample.TARGET_TEXT,
        tmp_path / "b",
        test=sample.TARGET_TEST,
        links=[built.folder / "aligned/en.links"],
    )
    assert poor.record["scores"]["LAS"] + 20 < good.record["scores"]["LAS"]


def test_tokenised_lines_go_with_a_line_of_links_each(built, tmp_path):
    pairs, links = tmp_path / "pairs.txt", tmp_path / "links.txt"
    pairs.write_bytes(b"alone ||| \n" + (built.folder / "aligned/en.txt").read_bytes())
    links.write_bytes(b"\n" + (built.folder / "aligned/en.links").read_bytes())
    sources, out = [(sample.SOURCE_TREEBANK, pairs)], tmp_path / "out"
    again = projector.build(sources, pairs, out, links=[links], tokenized=True, test=sample.TARGET_TEST)
    assert again.record["scores"]["LAS"] > 80


@pytest.mark.parametrize(
    ("content", "problem"),
    [(None, "cannot be read"), ("", "no text"), ("LAKE 1:1\tUno.\nLAKE 1:2\tDos.\n", "verse")],
)
def test_a_bad_target_gets_one_line_and_leaves_nothing(tmp_path, cli, content, problem):
    target, out = tmp_path / "target.tsv", tmp_path / "out"
    if content is not None:
        target.write_text(content)
    (line,) = cli(
        "build", "--source", *SOURCE, "--target", target, "--out", out, status=1
    ).stderr.splitlines()
    assert "target.tsv" in line and problem in line
    assert not out.exists()


def test_a_test_set_that_was_learnt_from_is_refused(tmp_path):
    with pytest.raises(projector.InputError, match="in --gold too"):
        projector.build(
            [SOURCE], sample.TARGET_TEXT, tmp_path, gold=sample.TARGET_TEST, test=sample.TARGET_TEST
        )


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_result_and_goes_on_from_its_cache(built, tmp_path, cli, blow):
    out, cache = tmp_path / "out", tmp_path / "cache"
    arguments = ["build", *ARGUMENTS, "--out", out, "--cache", cache]
    process = subprocess.Popen(
        [sys.executable, "-m", "run_projection", *arguments],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    while not (kept := list(cache.glob("*.zip"))) and process.poll() is None:
        time.sleep(0.005)
    process.send_signal(blow)
    assert b"Traceback" not in process.communicate()[1]
    assert not [name for name in RESULTS if (out / name).exists()]
    written = kept[0].stat().st_mtime_ns
    cli(*arguments)
    assert kept[0].stat().st_mtime_ns == written
    assert results(out) == results(built.folder)


def test_a_terminal_shows_a_bar_for_each_stage(tmp_path):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "run_projection", "build", *ARGUMENTS, "--out", tmp_path]
    process = subprocess.Popen(command, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # how Linux says that the terminal has closed
        while block := os.read(screen, 65536):
            shown += block
    assert process.wait() == 0
    assert all(text.encode() in shown for text in ("align en", "parse the target text", "━"))
