"""Learnt conversion. The other standard is made by a rule, which the learner is not told."""

import re
from dataclasses import replace

import numpy as np
import pytest

import projector
from corpora import sample
from corpora.errors import InputError
from corpora.formats.conllu import format_conllu, parse_conllu, read_treebank, write_treebank
from corpora.text import Text
from projector.evaluation.scores import score
from projector.standards.boundaries import recut
from projector.standards.changes import count_changes
from projector.standards.rules import function_heads

FULL = """\
# a plain comment
# sent_id = kept
1\tThe\tthe\tDET\tDT\tDefinite=Def\t2\tdet\t2:det\tA=1|A=2
2\tdog\tdog\tNOUN\tNN\t_\t4\tnsubj\t4:nsubj\t_
3-4\tissleeping\t_\t_\t_\t_\t_\t_\t_\tA=1
3\tis\tbe\tAUX\tVBZ\t_\t4\taux\t4:aux\t_
4\tsleeping\tsleep\tVERB\tVBG\t_\t0\troot\t0:root\t_
4.1\tghost\t_\t_\t_\t_\t_\t_\t4:dep\t_

"""
BASIC = re.sub(r"\t\d:\w+\t", "\t_\t", re.sub(r"4\.1\t.*\n", "", FULL))  # without the enhanced graph


def other_standard(trees):
    trees = function_heads(trees, ["case"])
    return replace(
        trees, upos=trees.upos.map(str.lower), deprel=trees.deprel.map(lambda d: f"{d}:x@y".upper())
    )


def with_articles_joined(trees):
    text = trees.text
    return recut(trees, Text.of(_joined(text[row]) for row in range(len(text))))


def _joined(words):
    return [
        w.replace("+", " ") for w in " ".join(words).replace("The ", "The+").replace("the ", "the+").split()
    ]


@pytest.fixture(scope="module")
def trees():
    return read_treebank(sample.SOURCE_TREEBANK)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return tmp_path_factory.mktemp("convert") / "converter"


@pytest.fixture(scope="module")
def result(trees, saved):
    seen = trees.take(range(48))
    shuffled = other_standard(seen).take(range(47, -1, -1))
    return projector.convert(trees.take(range(48, 60)), from_=seen, to=shuffled, save=saved)


def test_tags_heads_and_labels_are_learnt_from_shared_sentences(trees, result):
    scores = score(other_standard(trees.take(range(48, 60))), result.treebank, subtypes=True)
    assert scores["UPOS"] > 95 and scores["LAS"] > 85
    assert result.converter.shared == 48 and result.converter.boundaries is None


def test_changes_and_doubts_are_reported(trees, result):
    assert result.changes["tag PUNCT -> punct"] == trees.take(range(48, 60)).upos.among("PUNCT").sum()
    chances = [doubt.probability for doubt in result.doubts]
    assert len(chances) == 12 and chances == sorted(chances) and 0 <= chances[0] < chances[-1] <= 1
    doubt = result.doubts[0]
    sentence = next(s for s in result.sentences if s.metadata["sent_id"] == doubt.sentence)
    assert sentence.filter(id=doubt.word)[0]["form"] == doubt.form


def test_changes_are_counted_by_kind():
    old = parse_conllu(FULL)
    assert count_changes(old, function_heads(old)) == {
        "new head for nsubj": 1,
        "new head for aux -> root": 1,
        "new head for root -> auxcomp": 1,
    }


def test_a_saved_converter_gives_the_same_result(trees, result, saved):
    again = projector.convert(trees.take(range(48, 60)), converter=saved)
    assert format_conllu(again.treebank) == format_conllu(result.treebank)


def test_other_columns_and_lines_survive(result):
    old = parse_conllu(FULL)
    new = projector.convert(old, converter=result.converter).treebank
    assert format_conllu(replace(new, upos=old.upos, head=old.head, deprel=old.deprel)) == BASIC


def test_no_sentence_need_be_shared(trees):
    given, old, new = trees.take(range(50, 60)), trees.take(range(0, 50, 2)), trees.take(range(1, 50, 2))
    converted = projector.convert(given, from_=old, to=other_standard(new))
    assert converted.converter.shared == 0
    assert score(other_standard(given), converted.treebank, subtypes=True)["LAS"] > 70


def test_word_boundaries_are_learnt_both_ways(trees, tmp_path):
    long, old = with_articles_joined(trees), parse_conllu(FULL)
    projector.convert(old, from_=trees, to=long, save=tmp_path / "converter")
    joined = projector.convert(old, converter=tmp_path / "converter").treebank
    assert format_conllu(joined).splitlines()[:5] == [
        *FULL.splitlines()[:2],
        "1\tThe dog\t_\tNOUN\t_\t_\t3\tnsubj\t_\t_",
        "2-3\tissleeping\t_\t_\t_\t_\t_\t_\t_\tA=1",
        "2\tis\tbe\tAUX\tVBZ\t_\t3\taux\t_\t_",
    ]
    split = projector.convert(joined, from_=long, to=trees).treebank
    assert split.text[0] == old.text[0] and np.array_equal(split.head, old.head)


def test_swapped_treebanks_are_refused(trees):
    with pytest.raises(InputError, match="--from must be annotated like this file"):
        projector.convert(trees, from_=other_standard(trees), to=trees)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"from_": sample.SOURCE_TREEBANK},
        {"rule": "function-head", "converter": "file"},
        {"rule": "upside-down"},
        {"rule": "function-head", "relations": ["obj"]},
        {"rule": "function-head", "save": "file"},
        {"converter": sample.SOURCE_TREEBANK},
    ],
)
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(InputError):
        projector.convert(sample.SOURCE_TREEBANK, **options)


def test_the_command_learns_reports_and_spares_its_inputs(cli, trees, tmp_path):
    old, new = sample.SOURCE_TREEBANK, tmp_path / "new.conllu"
    write_treebank(new, other_standard(trees))
    done = cli("convert", old, "--from", old, "--to", new)
    assert score(other_standard(trees), parse_conllu(done.stdout), subtypes=True)["LAS"] > 98
    assert "60 shared sentences" in done.stderr and "Least certain" in done.stderr
    cli("convert", old, "--from", old, "--to", new, "-o", new, status=1)
    assert new.read_text(encoding="utf-8") == format_conllu(other_standard(trees))


def test_the_rules_work_in_a_pipe(cli):
    there = cli("convert", "-", "--rule", "function-head", "--relation", "aux", input=FULL).stdout
    assert "auxcomp" in there
    assert cli("convert", "-", "--rule", "content-head", input=there).stdout == BASIC
