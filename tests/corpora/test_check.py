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


def test_check_warns_of_swapped_texts(tmp_path):
    (tmp_path / "a").write_text("Ka mo ti.\n")
    (tmp_path / "b").write_text("The man.\n")
    assert (
        "knows only 0.0%" in check([(sample.SOURCE_TREEBANK, tmp_path / "a")], tmp_path / "b")["warnings"][0]
    )
    assert not check([(sample.SOURCE_TREEBANK, tmp_path / "b")], tmp_path / "a")["warnings"]
