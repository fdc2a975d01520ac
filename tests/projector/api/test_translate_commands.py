from pathlib import Path

import pytest
from udtools import Validator

import corpora.sample
from corpora.errors import InputError
from projector import lm, translate

SAMPLE = Path(corpora.sample.__file__).parent
TREEBANK, PARALLEL = SAMPLE / "en.conllu", (SAMPLE / "en.tsv", SAMPLE / "es.tsv")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    translate(
        TREEBANK, folder / "es.conllu", parallel=PARALLEL, save=folder / "model", sample=True, phrases=True
    )
    return folder


def test_a_translated_treebank_is_valid(saved):
    assert Validator(lang="ud", level=2, output=None).validate_files([str(saved / "es.conllu")]).passed()


def test_a_saved_model_gives_the_same_treebank(saved, cli):
    done = cli("translate", TREEBANK, "--model", saved / "model", "--sample", "--jobs", 1)
    assert done.stdout == (saved / "es.conllu").read_text(encoding="utf-8")


def test_lines_stay_lines(saved):
    lines = ["The dog.", "", "\u200b", "12, 13"]
    assert translate(lines=lines, model=saved / "model").lines == ["El perro.", "", "", "12, 13"]
    ranked = [line.split(" ||| ") for line in translate(lines=lines, model=saved / "model", n_best=2).lines]
    assert [number for number, _, _ in ranked] == ["0", "0", "3"]
    assert float(ranked[0][2]) >= float(ranked[1][2])
    assert translate(lines=[""], model=saved / "model").lines == [""]


def test_held_out_pairs_are_scored_and_never_learnt(tmp_path):
    parallel = tmp_path / "source", tmp_path / "target"
    for last, perfect in (("b a d c", True), ("zz yy xx ww", False)):
        parallel[0].write_text("pa qb rc sd\n" * 20 + "qb pa sd rc\n")
        parallel[1].write_text("a b c d\n" * 20 + last + "\n")
        result = translate(parallel=parallel, held_out=1, without=["guess"])
        assert result.quality.bleu == pytest.approx(100 * perfect)
        assert "zz" not in result.system.translator.words.lexicon.word_list


def test_own_language_model_serves_as_ours_does(tmp_path, cli):
    pytest.importorskip("kenlm")
    cli("lm", PARALLEL[1], "-o", tmp_path / "es.arpa")
    lines = ["The woman sees the big house.", "A dog drinks water."]
    theirs = translate(lines=lines, parallel=PARALLEL, lm=tmp_path / "es.arpa")
    assert theirs.lines == translate(lines=lines, parallel=PARALLEL).lines
    with pytest.raises(InputError, match="--lm"):
        translate(lines=lines, model=theirs.system)


def test_order_comes_from_another_treebank(saved):
    def adjectives_first(**options):
        sentences = translate(TREEBANK, model=saved / "model", without=["reorder"], **options).sentences
        sides = [
            word["id"] < word["head"] for words in sentences for word in words if word["deprel"] == "amod"
        ]
        return sum(sides) / len(sides)

    assert adjectives_first(order_from=[SAMPLE / "es-test.conllu"] * 10) < 0.5 < adjectives_first()


def test_monolingual_text_alone_or_back_translated(tmp_path):
    (tmp_path / "more.txt").write_text("El presidente visita la universidad.\n", encoding="utf-8")
    for options in ({}, {"parallel": PARALLEL, "back_translate": True}):
        assert translate(lines=["president"], monolingual=tmp_path / "more.txt", **options).lines == [
            "presidente"
        ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"input": TREEBANK}, "give one of"),
        ({"parallel": PARALLEL}, "nothing to translate"),
        ({"input": TREEBANK, "parallel": PARALLEL, "output": PARALLEL[1]}, "also an input"),
        ({"input": TREEBANK, "parallel": PARALLEL, "back_translate": True}, "needs both"),
        ({"input": TREEBANK, "parallel": PARALLEL, "without": ["trees"]}, "--without takes"),
        ({"lines": ["a"], "parallel": PARALLEL, "order_from": TREEBANK}, "CoNLL-U input"),
        ({"parallel": PARALLEL, "held_out": 10**6}, "must be smaller"),
        ({"input": TREEBANK, "model": TREEBANK}, "en.conllu"),
    ],
)
def test_faults_are_named(options, message):
    with pytest.raises(InputError, match=message):
        translate(**options)


def test_tokenized_lines_are_sentences(tmp_path):
    (tmp_path / "text").write_text("A b. C\n")
    assert list(lm(tmp_path / "text", tokenized=True).vocabulary[3:]) == ["a", "b.", "c"]
