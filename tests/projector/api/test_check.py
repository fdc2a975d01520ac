import json

from corpora import sample
from projector.api.check import check


def test_check_tells_what_was_paired_and_why_not(cli, tmp_path):
    source, target = tmp_path / "source.tsv", tmp_path / "target.tsv"
    source.write_text("GEN 1:1\tThe the zzz.\nGEN 1:2\tThe the.\nGEN 1:3\tA.\n")
    target.write_text("GEN 1:1-2\tKa'a mo+ti.\nGEN 1:4\tLo.\n")
    arguments = ["check", "--source", sample.SOURCE_TREEBANK, source, "--target", target, "--letters", "+"]
    shown = cli(*arguments).stdout
    for expected in (
        "Ka'a | mo+ti | .",
        "GEN 1:1-2 / GEN 1:1-2",
        "1 left out, only in the target",
        "unknown: zzz",
    ):
        assert expected in shown
    found = json.loads(cli(*arguments, "--json").stdout)
    assert found["sources"][0]["treebank"]["known_percent"] == 83.3
    assert {"character": "'", "name": "APOSTROPHE", "count": 1, "in_words": 1} in found["target"][
        "characters"
    ]


def test_check_lists_what_reading_left_out(cli, tmp_path):
    path = tmp_path / "text.sfm"
    path.write_text("\\id RUT\n\\c 1\n\\s Famine\n\\v 1 They left\\f + or fled, and wept.\n")
    done = cli("check", "--target", path)
    assert "1 not read as text: heading" in done.stdout and "Famine" not in done.stdout
    assert all(
        "RUT 1:1" in said and "and wept" in said for said in (done.stderr, done.stdout.splitlines()[-1])
    )
    assert "RUT chapter 1: Famine" in cli("check", "--target", path, "--all").stdout
    found = json.loads(cli("check", "--target", path, "--json").stdout)["target"]
    assert found["reasons"] == {"heading": 1, "unclosed note or marker": 1}
    assert found["left_out"][0] == {"place": "RUT chapter 1", "text": "Famine", "reason": "heading"}


def test_check_warns_of_swapped_texts(tmp_path):
    (tmp_path / "a").write_text("Ka mo ti.\n")
    (tmp_path / "b").write_text("The man.\n")
    assert (
        "knows only 0.0%" in check([(sample.SOURCE_TREEBANK, tmp_path / "a")], tmp_path / "b")["warnings"][0]
    )
    assert not check([(sample.SOURCE_TREEBANK, tmp_path / "b")], tmp_path / "a")["warnings"]
