"""Many targets in one call."""

import shutil
import socket

import pytest

import projector
from corpora import sample
from projector.api.targets import build_many

SOURCES = [(sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)]


@pytest.fixture(scope="module")
def alone(sample_build):
    return (sample_build.folder / "treebank.conllu").read_bytes()


@pytest.fixture
def targets(tmp_path, monkeypatch):
    """Named from a working folder that no worker shares."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.tsv").touch()
    return [
        shutil.copy(sample.TARGET_TEXT, "one.tsv"),
        "empty.tsv",
        shutil.copy(sample.TARGET_TEXT, "two.tsv"),
    ]


def check(results, folder, alone):
    assert list(results) == ["one", "empty", "two"]
    assert "empty.tsv: holds no text" in str(results["empty"])
    assert sorted(path.name for path in folder.iterdir()) == ["one", "two"]
    assert all((results[name].folder / "treebank.conllu").read_bytes() == alone for name in ("one", "two"))


def test_a_failed_target_does_not_lose_the_others(targets, tmp_path, alone):
    check(build_many(SOURCES, targets, "out", jobs=2, cache="cache"), tmp_path / "out", alone)
    assert len(list(tmp_path.glob("cache/parses-*"))) == 1


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, processes=True, protocol="tcp", **options) as running:
        yield running


def test_a_dask_cluster_gives_the_same_files(cluster, targets, tmp_path, alone):
    check(build_many(SOURCES, targets, "out", scheduler=cluster.scheduler_address), tmp_path / "out", alone)
    with cluster.get_client() as client:
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(executed) == 2 and sum(executed.values()) == len(SOURCES) + len(targets)


def test_a_scheduler_that_does_not_answer(targets):
    pytest.importorskip("distributed")
    from dask import config

    with socket.socket() as mute, config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        mute.bind(("127.0.0.1", 0))
        with pytest.raises(projector.InputError, match="no Dask scheduler answers"):
            build_many(SOURCES, targets, "out", scheduler=f"tcp://127.0.0.1:{mute.getsockname()[1]}")


def test_one_test_treebank_cannot_serve_several_targets(targets):
    with pytest.raises(projector.InputError, match="--test belongs to one target"):
        build_many(SOURCES, targets, "out", test=sample.TARGET_TEST)
