"""No command replaces a file of another kind, a run of another command, or an earlier option."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

import projector
from corpora import sample
from corpora.errors import InputError
from corpora.io.files import checksum
from projector.cli.main import program
from projector.pipeline import cache

ROOT = Path(__file__).parents[3]
TREES, ENGLISH, SPANISH, TEST = sample.FILES
SOURCES = [(TREES, ENGLISH)]
PARALLEL = {"parallel": (ENGLISH, SPANISH)}

WRITERS = {
    "treebank": lambda out: projector.convert(TREES, out, rule="function-head"),
    "parser model": lambda out: projector.train(TEST, out),
    "language model": lambda out: projector.lm(SPANISH, out),
    "translation model": lambda out: projector.translate(save=out, **PARALLEL),
    "translation": lambda out: projector.translate(None, out, lines=["The dog sleeps."], **PARALLEL),
    "n best": lambda out: projector.translate(None, out, lines=["The dog."], n_best=2, **PARALLEL),
    "quality": lambda out: projector.translate(None, out, held_out=5, **PARALLEL),
    "links": lambda out: projector.align(ENGLISH, SPANISH, out),
    "alignment model": lambda out: projector.align(ENGLISH, SPANISH, save_model=out),
    "tokens": lambda out: projector.align(ENGLISH, SPANISH, write_tokens=out),
    "scores": lambda out: projector.align(ENGLISH, SPANISH, scores=out),
    "dictionary": lambda out: projector.align(ENGLISH, SPANISH, write_lexicon=out),
}
USERS_FILES = {
    "word list": b"word\ttags\nla\tDET\n",
    "Bible": b"GEN 1:1\tIn the beginning.\n",
    "USFM": b"\\id MAT\n\\c 1\n\\v 1 A book.\n",
    "picture": b"\x89PNG\r\n\x1a\n\0\0",
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    for kind, write in WRITERS.items():
        write(folder / kind)
    for kind, content in USERS_FILES.items():
        (folder / kind).write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def built(sample_build):
    return sample_build.folder


@pytest.mark.parametrize("kind", WRITERS)
def test_an_output_replaces_only_its_own_kind(files, kind):
    before = checksum(files)
    for other in {*WRITERS, *USERS_FILES} - {kind}:
        with pytest.raises(InputError, match="choose another name"):
            WRITERS[kind](files / other)
    WRITERS[kind](files / kind)
    assert checksum(files) == before


def test_an_empty_file_and_a_packed_one_of_the_kind_are_replaced(tmp_path):
    (tmp_path / "trees.xz").touch()
    for _ in range(2):
        WRITERS["treebank"](tmp_path / "trees.xz")
    with pytest.raises(InputError, match="holds a treebank, not a language model"):
        WRITERS["language model"](tmp_path / "trees.xz")


def test_a_finished_build_outlasts_other_commands(built):
    before = checksum(built)
    attempts = [
        lambda: projector.demo(built),
        lambda: projector.compare(SOURCES, SPANISH, TEST, built),
        lambda: projector.train(TEST, built / "parser.model"),
        lambda: projector.parse(built / "parser.model", TEST, built / "treebank.conllu"),
        lambda: WRITERS["treebank"](built / "translated" / "en.conllu"),
    ]
    for attempt in attempts:
        with pytest.raises(InputError, match="results of `build`|belongs to the run"):
            attempt()
    assert checksum(built) == before


def test_the_file_behind_standard_input_is_an_input(built, tmp_path, cli):
    path = shutil.copy(TEST, tmp_path)
    with Path(path).open() as stdin:
        done = cli("parse", built / "parser.model", "-", "-o", path, stdin=stdin, status=1)
    assert "also an input" in done.stderr and checksum(path) == checksum(TEST)


def test_no_option_drops_an_earlier_value():
    tried = 0
    for name, command in get_command(program()).commands.items():
        for option in command.params:
            if option.opts[0].startswith("-") and not option.multiple and not option.is_flag:
                with pytest.raises(InputError, match=f"{option.opts[0]} is given 2 times"):
                    command.make_context(name, [option.opts[-1], *["1"] * option.nargs] * 2)
                tried += 1
    assert tried > 80


def test_the_cache_serves_nothing_that_other_code_made(tmp_path, monkeypatch):
    digests = []
    for version in "12":
        (tmp_path / version / "mt").mkdir(parents=True)
        (tmp_path / version / "mt" / "table.py").write_text(f"SMOOTHING = {version}")
        digests.append(cache.code_digest(tmp_path / version))

    def fetched(digest, answer):
        monkeypatch.setattr(cache, "code_digest", lambda: digest)
        return cache.Cache(tmp_path).fetch("stage", "inputs", lambda: {"answer": answer})["answer"]

    assert [fetched(digests[0], 1), fetched(digests[0], 2), fetched(digests[1], 3)] == [1, 1, 3]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
@pytest.mark.parametrize("arguments", [("eval", TEST, TEST), ("--version",), ("lm", SPANISH)])
def test_a_full_disk_behind_standard_output_gets_one_line(arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, ROOT / "run_projection.py", *arguments]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "No space left" in done.stderr


def test_results_are_utf_8_under_any_locale(server, tmp_path, cli):
    for path, content in server.site.items():
        if path.endswith(".csv"):
            server.site[path] = content.replace(b"A story", "Kwanaʼitin 故事".encode())
    done = cli("fetch", "--list", "--cache", tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Kwanaʼitin 故事" in done.stdout
