"""Files, run folders and archives, under the faults that really happen."""

import errno
import io
import json
import os
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from corpora.errors import InputError
from corpora.io import archive
from corpora.io.archive import load_archive, save_archive
from corpora.io.files import read_text, replacing, write_text
from projector.pipeline.overwriting import check_writable
from projector.pipeline.run_folder import output_folder


def listing(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "run.json")
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def run(folder, outputs, inputs=()):
    with output_folder(folder, "build", outputs, inputs) as staging:
        for name, text in outputs.items():
            write_text(staging / name, text)


def test_a_full_disk_keeps_the_old_file(tmp_path):
    write_text(tmp_path / "a", "old")
    with pytest.raises(InputError, match="No space left"), replacing(tmp_path / "a") as scratch:
        scratch.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert listing(tmp_path) == {"a": "old"}


def test_links_and_pipes_are_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_text(tmp_path / "link", "text")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_text() == "text"
    reader, writer = os.pipe()
    write_text(f"/dev/fd/{writer}", "piped")
    assert os.read(reader, 10) == b"piped"
    os.close(reader), os.close(writer)


@pytest.mark.parametrize("suffix", [".gz", ".xz", ".bz2"])
def test_compressed_output_is_repeatable(tmp_path, suffix):
    paths = [tmp_path / f"{name}{suffix}" for name in "ab"]
    for path in paths:
        write_text(path, "é\n")
    assert paths[0].read_bytes() == paths[1].read_bytes() and read_text(paths[0]) == "é\n"


def test_outputs_are_refused_at_once(tmp_path):
    (tmp_path / "in").write_text("a")
    (tmp_path / "link").symlink_to(tmp_path / "in")
    cases = {
        "link": "also an input",
        ".": "is a folder",
        "in/below": "cannot be written",
        "x" * 300: "too long",
    }
    for name, message in cases.items():
        with pytest.raises(InputError, match=message):
            check_writable([tmp_path / name], [tmp_path / "in"])
    with pytest.raises(InputError, match="also an input"):
        check_writable([tmp_path / "in"], [tmp_path])
    check_writable([tmp_path / "new" / "file", "-", None], [tmp_path / "in", "-", tmp_path / "absent"])


def test_a_second_run_replaces_only_its_own_files(tmp_path):
    run(tmp_path, {"a": "1", "sub/stale": "1", "annotated": "1"})
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "annotated").write_text("edited")
    run(tmp_path, {"a": "2"})
    assert listing(tmp_path) == {"a": "2", "notes": "mine", "annotated": "edited"}
    assert list(json.loads((tmp_path / "run.json").read_text())["outputs"]) == ["a"]


def test_users_files_are_never_overwritten(tmp_path):
    run(tmp_path, {"a": "1", "b": "1"})
    (tmp_path / "a").write_text("edited")
    (tmp_path / "c").write_text("mine")
    for name, message in {"a": "was changed", "c": "not written by an earlier run"}.items():
        with pytest.raises(InputError, match=message):
            run(tmp_path, {name: "2"})
    with pytest.raises(InputError, match="also an input"):
        run(tmp_path, {"d": "2"}, [tmp_path / "b"])
    with (
        pytest.raises(InputError, match="was changed"),
        output_folder(tmp_path, "build", ["b"], []) as staging,
    ):
        write_text(staging / "b", "2")
        (tmp_path / "b").write_text("edited during the run")
    assert listing(tmp_path) == {"a": "edited", "b": "edited during the run", "c": "mine"}


def test_an_interrupt_and_a_rival_run_change_nothing(tmp_path):
    run(tmp_path, {"a": "1"})
    for folder in (tmp_path, tmp_path / "new"):
        with pytest.raises(KeyboardInterrupt), output_folder(folder, "build", ["a"], []) as staging:
            write_text(staging / "a", "2")
            with pytest.raises(InputError, match="in use by another run"):
                run(folder, {"a": "3"})
            assert (staging / "a").read_text() == "2"
            raise KeyboardInterrupt
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "run.json"]
    assert listing(tmp_path) == {"a": "1"}


KILLED = """
import os, sys
from corpora.io.files import write_text
from projector.pipeline.run_folder import output_folder
left, rename = [int(sys.argv[2])], os.replace
def die(*paths):
    left[0] -= 1
    rename(*paths) if left[0] else os._exit(9)
os.replace = die
with output_folder(sys.argv[1], "build", "ab", []) as staging:
    for name in "ab":
        write_text(staging / name, "2")
"""


@pytest.mark.parametrize("renames, survivor", [(2, "1"), (3, "1"), (4, "2"), (5, "2"), (6, "2")])
def test_the_next_run_tidies_up_after_a_kill(tmp_path, renames, survivor):
    run(tmp_path, {"a": "1", "b": "1"})
    done = subprocess.run(
        [sys.executable, "-c", KILLED, tmp_path, str(renames)], cwd=Path(__file__).parents[3]
    )
    assert done.returncode == 9
    with pytest.raises(KeyboardInterrupt), output_folder(tmp_path, "build", "ab", []):
        raise KeyboardInterrupt
    assert listing(tmp_path) == {"a": survivor, "b": survivor}


@pytest.mark.parametrize("renames", [1, 2, 3])
def test_ctrl_c_waits_until_the_whole_run_is_published(tmp_path, monkeypatch, renames):
    run(tmp_path, {"a": "1", "b": "1", "stale": "1"})
    left, rename = [renames], os.replace

    def interrupted(*paths):
        rename(*paths)
        left[0] -= Path(paths[1]).parent == tmp_path
        if not left[0]:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path, {"a": "2", "b": "2"})
    assert listing(tmp_path) == {"a": "2", "b": "2"}
    assert list(json.loads((tmp_path / "run.json").read_text())["outputs"]) == ["a", "b"]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"format": 2, "command": "demo", "outputs": {}}, "results of `demo`"),
        ({"format": 1, "outputs": {"results.csv": ""}}, "results of `compare`"),
        ({"format": 1, "outputs": {}, "scores": {}, "inputs": [{"path": "corpora/sample/a"}]}, "of `demo`"),
        ({"format": 99}, "newer"),
        ([], "not a run's record"),
    ],
)
def test_a_folder_of_another_command_or_release_is_left_alone(tmp_path, record, message):
    (tmp_path / "run.json").write_text(json.dumps(record))
    with pytest.raises(InputError, match=message):
        run(tmp_path, {"a": "1"})
    assert json.loads((tmp_path / "run.json").read_text()) == record and not listing(tmp_path)


def test_archives_keep_their_arrays(tmp_path):
    sparse = np.zeros((100, 100), np.float32)
    sparse[::7, ::9] = 1.5
    state = {"words": ["é"], "nested": [{"ids": np.arange(6).reshape(2, 3).T}], "weights": sparse}
    save_archive(tmp_path / "a", "model", state)
    loaded = load_archive(tmp_path / "a", "model")
    np.testing.assert_equal(loaded, state)
    assert loaded["weights"].dtype == np.float32 and loaded["weights"].flags.writeable
    assert (tmp_path / "a").stat().st_size < sparse.nbytes / 5


def test_foreign_newer_and_oversized_archives(tmp_path, monkeypatch):
    path = tmp_path / "a"
    with pytest.raises(InputError, match="No such file"):
        load_archive(path, "model")
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f4", "fortran_order": False, "shape": (10**12,)})
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("manifest.json", '{"kind": "model", "format": 1, "state": {"w": {"$array": "0.npy"}}}')
        file.writestr("0.npy", header.getvalue())
    with pytest.raises(InputError, match="more than the limit"):
        load_archive(path, "model")
    with pytest.raises(InputError, match="holds a model, not a lexicon"):
        load_archive(path, "lexicon")
    monkeypatch.setattr(archive, "FORMAT_VERSION", 0)
    with pytest.raises(InputError, match="newer"):
        load_archive(path, "model")


def test_damaged_archives_are_whole_or_refused(tmp_path, mutated):
    path, state, rng = tmp_path / "a", {"w": np.arange(50.0), "name": "x"}, random.Random(0)
    save_archive(path, "model", state)
    whole, refused = path.read_bytes(), 0
    for data in [whole[: len(whole) // 2], b"", *(mutated(whole, rng) for _ in range(500))]:
        path.write_bytes(data)
        try:
            np.testing.assert_equal(load_archive(path, "model"), state)
        except InputError:
            refused += 1
    assert refused > 300
