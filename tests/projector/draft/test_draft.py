"""What a build gives the linguist."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import conllu
import numpy as np
import pytest
from ufal import udpipe

import projector
from corpora import sample
from corpora.text import Column, Text
from corpora.treebank import Treebank
from projector.draft.queue import choose_sentences
from projector.draft.references import parallel_ids, reference, sentence_ids
from projector.draft.words import adjusted_frequency

SVG = "{http://www.w3.org/2000/svg}"


def sentences(path):
    return conllu.parse(path.read_text("utf-8"))


def assert_valid(path):
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", "ud", "--level", "3", path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return projector.demo(tmp_path_factory.mktemp("demo")).folder


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    """The sample as a book of the Bible, in Hebrew letters, with markup in one verse."""
    folder = tmp_path_factory.mktemp("texts")
    letters = str.maketrans("abcdefghijklmnopqrstuvwxyz", "אבגדהוזחטיכלמנסעפצקרשתךםןף")
    rows = [line.split("\t") for line in sample.TARGET_TEXT.read_text("utf-8").splitlines()]
    target = "".join(f"{key}\t{text.lower().translate(letters)}\n" for key, text in rows)
    source = sample.SOURCE_TEXT.read_text("utf-8").replace("near the river", "near a|b <b&c")
    (folder / "en.tsv").write_text(source.replace("RIVER", "MAT"), "utf-8")
    (folder / "<i>he.tsv").write_text(target.replace("RIVER", "MAT"), "utf-8")
    return [(sample.SOURCE_TREEBANK, folder / "en.tsv")], folder / "<i>he.tsv"


@pytest.fixture(scope="module")
def bible(texts, tmp_path_factory):
    return projector.build(*texts, tmp_path_factory.mktemp("bible")).folder


def test_references():
    assert [reference(key) for key in ("MAT 1:2", "1JN 3:4-5", "17", "a/b c")] == [
        *("MATT_1.2", "1JOHN_3.4-5", "17", "a%2Fb%20c")
    ]
    assert sentence_ids(["A", "A", "B"]) == ["A-s1", "A-s2", "B-s1"]
    assert parallel_ids(["MAT 1:2", "MAT 1:2", "PSA 1:3-4", "RIVER 1:1"]) == [
        *("bible/matt-1-2/part1", "bible/matt-1-2/part2", "bible/ps-1-3", "")
    ]


def test_the_draft_and_the_queue_are_valid(bible):
    assert_valid(bible / "treebank.conllu")
    assert_valid(bible / "queue.conllu")


def test_the_draft_explains_itself(bible):
    sentence = sentences(bible / "treebank.conllu")[1]
    assert sentence.metadata["sent_id"] == "MATT_1.2-s1"
    assert sentence.metadata["parallel_id"] == "bible/matt-1-2"
    assert sentence.metadata["translation"] == "A woman lives in the village."
    assert [word["misc"].get("Gloss") for word in sentence] == [
        "a",
        "woman",
        "lives",
        "in",
        "the",
        "village",
        None,
    ]
    assert {word["misc"]["Ref"] for word in sentence} == {"MATT_1.2"}
    chances = [float(word["misc"]["Confidence"]) for word in sentence]
    assert float(sentence.metadata["confidence"]) == pytest.approx(np.mean(chances), abs=0.011)


def test_corrections_survive_and_leave_the_queue(texts, bible, tmp_path):
    gold = sentences(bible / "queue.conllu")[:5]
    gold[0][0]["lemma"] = "mine"
    for sentence in gold[1:]:
        sentence.metadata["status"] = "corrected"
    built = projector.build(*texts, tmp_path, gold=gold)
    assert_valid(tmp_path / "treebank.conllu")
    ids = [sentence.metadata["sent_id"] for sentence in gold]
    before, after = (
        {s.metadata["sent_id"]: s for s in sentences(f / "treebank.conllu")} for f in (bible, tmp_path)
    )
    assert list(before) == list(after) and built.record["counts"]["corrected"] == 5
    mine = after[ids[0]]
    assert mine[0]["lemma"] == "mine" and "Confidence" not in mine[0]["misc"]
    assert mine.metadata["status"] == "corrected" and "confidence" not in mine.metadata
    assert not set(ids) & {sentence.metadata["sent_id"] for sentence in sentences(tmp_path / "queue.conllu")}


def test_the_queue_skips_lists_of_names_and_near_duplicates():
    rows = ["a b c d e f g", "a b c d e f h", "i j k l m n o", "P q R s T u V", "w x", "y z aa bb cc dd ee"]
    text = Text.of(row.split() for row in rows)
    upos = text.words.map(lambda word: "PROPN" if word.isupper() else "NOUN")
    trees = Treebank.of(text, upos=upos, head=text.positions, deprel=Column.full(text.size, "dep"))
    confidence = np.array([0.2, 0.3, 0.5, 0.1, 0.1, 0.9])[text.rows]
    assert choose_sentences(trees, confidence).tolist() == [0, 2, 5]


def test_a_word_of_one_passage_counts_for_less():
    counts = adjusted_frequency(Column.of(["burst"] * 40 + ["even", *"xxxxxxxxx"] * 40))
    assert counts[1] > 5 * counts[0]


def test_udpipe_trains_on_the_draft(demo):
    reader, error = udpipe.InputFormat.newConlluInputFormat(), udpipe.ProcessingError()
    reader.setText((demo / "treebank.conllu").read_text("utf-8"))
    trees, sentence = udpipe.Sentences(), udpipe.Sentence()
    while reader.nextSentence(sentence, error):
        trees.append(sentence)
        sentence = udpipe.Sentence()
    options = "none", "iterations=2;use_lemma=0;provide_lemma=0", "iterations=3;hidden_layer=20"
    data = udpipe.Trainer.train("morphodita_parsito", trees, udpipe.Sentences(), *options, error)
    assert not error.occurred(), error.message
    (demo / "es.udpipe").write_bytes(data)
    model = udpipe.Model.load(str(demo / "es.udpipe"))
    pipeline = udpipe.Pipeline(model, "conllu", udpipe.Pipeline.DEFAULT, udpipe.Pipeline.DEFAULT, "conllu")
    parsed = conllu.parse(pipeline.process(sample.TARGET_TEST.read_text("utf-8")))
    assert projector.eval(sample.TARGET_TEST, parsed)["UPOS"] > 70


def test_only_a_test_treebank_brings_scores(demo, bible):
    assert "baseline" in (demo / "report.html").read_text("utf-8")
    page = (bible / "report.html").read_text("utf-8")
    assert "Not measured" in page and "LAS" not in page and "<i>" not in page


@pytest.mark.parametrize(("forms", "rising"), [(["a<b", "c&d"], True), (["אב", "גד"], False)])
def test_a_drawn_tree_runs_as_its_script_does(forms, rising):
    [sentence] = conllu.parse(
        f"1\t{forms[0]}\t_\tDET\t_\t_\t2\tdet\t_\t_\n2\t{forms[1]}\t_\tNOUN\t_\t_\t0\troot\t_\t_\n"
    )
    svg = ElementTree.fromstring(projector.draw(sentence)._repr_svg_())
    places = {text.text: float(text.get("x")) for text in svg.iter(f"{SVG}text")}
    assert places.keys() == {*forms, "DET", "NOUN", "det", "root"}
    assert (places[forms[0]] < places[forms[1]]) == rising


@pytest.mark.skipif(not shutil.which("chromium"), reason="no chromium")
def test_the_report_in_a_browser(bible, tmp_path):
    """A script after the page's own types into the search box."""
    page = tmp_path / "report.html"
    typing = "<script>search.value = 'WOMA'; search.dispatchEvent(new Event('input'))</script>"
    page.write_text((bible / "report.html").read_text("utf-8") + typing, "utf-8")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom" + " no-sandbox" * (
        hasattr(os, "geteuid") and os.geteuid() == 0
    )
    command = [
        "chromium",
        *(f"--{flag}" for flag in flags.split()),
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    dom = subprocess.run([*command, page.as_uri()], capture_output=True, encoding="utf-8", timeout=120).stdout
    rows = re.search(r'<tbody id="entries">(.*?)</tbody>', dom)[1]
    assert rows.count("<tr>") == rows.count(">woman<") > 0 and "משיהצ" in rows
    assert dom.count("<svg") == 12 and "<title>Draft treebank of &lt;i&gt;he.tsv</title>" in dom
    assert not re.search(r'(src|href)="(?!#)', dom)
