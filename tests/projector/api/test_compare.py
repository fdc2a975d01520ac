"""The bootstrap, and the `compare` command."""

import csv
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest

import projector
from corpora import sample
from corpora.progress import listening
from projector.evaluation.bootstrap import Bootstrap


def counts(right):
    return np.stack([right, np.ones(len(right)), np.ones(len(right))], 1)


def test_the_interval_of_coin_flips_is_the_normal_one():
    right = np.arange(900) % 3 == 0
    margin = 196 * np.sqrt(1 / 3 * 2 / 3 / 900)
    interval = Bootstrap.of([counts(right)], 4000, 0).interval(0)
    assert interval == pytest.approx((100 / 3 - margin, 100 / 3 + margin), abs=0.25)


def test_the_p_value_is_paired():
    """Of 100 sentences that differ, 60 favour one system: two standard errors, whatever the others do."""
    shared, differing = np.arange(900) % 2, np.arange(100) < 60
    one, other = counts(np.append(shared, differing)), counts(np.append(shared, ~differing))
    bootstrap = Bootstrap.of([one, other], 4000, 0)
    assert bootstrap.p_value(0, 1) == bootstrap.p_value(1, 0) == pytest.approx(0.046, abs=0.015)
    assert bootstrap.p_value(0, 0) == 1


@pytest.fixture(scope="module")
def compared(tmp_path_factory, cli):
    folder = tmp_path_factory.mktemp("compare")
    awkward = shutil.copy(sample.SOURCE_TREEBANK, folder / "-a_b<i>.conllu")
    done = cli(
        *(
            "compare",
            "--source",
            sample.SOURCE_TREEBANK,
            sample.SOURCE_TEXT,
            "--source",
            awkward,
            sample.SOURCE_TEXT,
        ),
        *("--target", sample.TARGET_TEXT, "--test", sample.TARGET_TEST, "--train", sample.SOURCE_TREEBANK),
        *("--method", "delex", "--method", "project", "--combine", "interpolate"),
        *("--out", folder / "out", "--cache", folder / "cache"),
    )
    with (folder / "out" / "results.csv").open(encoding="utf-8") as file:
        return folder, done.stdout, {(r["source"], r["method"], r["tags"]): r for r in csv.DictReader(file)}


def test_every_cell_is_in_every_table(compared):
    folder, text, rows = compared
    assert len(rows) == 3 * 2 * 3 + 2
    assert {source for source, _, _ in rows} == {"en", "'-a_b_i_", "all (interpolate)", "(supervised)"}
    latex, page = (
        (folder / "out" / f"results.{kind}").read_text(encoding="utf-8") for kind in ("tex", "html")
    )
    assert text.count("±") == latex.count(r"\pm") == page.count("±") == len(rows)
    assert r"-a\_b\_i\_ &" in latex
    for (_, _, tags), row in rows.items():
        assert float(row["LAS_low"]) <= float(row["LAS"]) <= float(row["LAS_high"])
        assert (row["UPOS"] == "100.0") == (tags == "gold")


def test_the_charts_have_a_point_per_system(compared):
    page = (compared[0] / "out" / "results.html").read_text(encoding="utf-8")
    charts = [
        ElementTree.fromstring("<svg" + part.split("</svg>")[0] + "</svg>") for part in page.split("<svg")[1:]
    ]
    assert [len(chart.findall(".//title")) for chart in charts] == [18, 4, 4, 4]


def test_a_cell_is_what_build_scores_and_a_second_run_trains_nothing(compared, tmp_path):
    folder, _, rows = compared
    inputs = [(sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)], sample.TARGET_TEXT
    built = projector.build(*inputs, tmp_path / "built", test=sample.TARGET_TEST, method="project")
    assert built.record["scores"]["LAS"] == float(rows["en", "project", "projected"]["LAS"])

    working = set()
    with listening(lambda stage, done: 0 < done < 1 and working.add(stage)):
        again = projector.compare(
            *inputs, sample.TARGET_TEST, tmp_path / "again", methods=["project"], cache=folder / "cache"
        )
    assert [record["tags"] for record in again.records()] == ["gold", "projected"]
    assert again.records()[1]["LAS"] == built.record["scores"]["LAS"]
    assert working <= {"train the target tagger"}


def test_the_ceiling_may_not_learn_from_the_test_sentences(tmp_path):
    sources = [(sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)]
    with pytest.raises(projector.InputError, match="holds the test sentences"):
        projector.compare(
            sources, sample.TARGET_TEXT, sample.TARGET_TEST, tmp_path / "out", train=sample.TARGET_TEST
        )
    assert not (tmp_path / "out").exists()
