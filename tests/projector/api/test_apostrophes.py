"""Letters that look like an apostrophe are matched as one, and written as the text has them."""

import re

import pytest

import projector
from corpora import sample
from corpora.io.files import read_text
from corpora.spelling import Apostrophes, lower_case
from corpora.text import Column


def test_each_word_gets_its_commonest_spelling():
    words = Column.of(["Kʼa", "kʼa", "k'a", "tʼu", "haʻi", "ꞋO", "’", "b"])
    assert lower_case(words).strings() == ["kʼa", "kʼa", "kʼa", "tʼu", "haʻi", "ꞌo", "’", "b"]
    assert Apostrophes.of(words).restore("p'e") == "pʼe"
    assert Apostrophes.of(Column.of(["b"])).restore("p'e") == "p'e"


@pytest.mark.parametrize("letter", "\u02bb\ua78c")
def test_a_build_keeps_the_letter_in_every_output(tmp_path, letter):
    paths = []
    for path in sample.SOURCE_TEXT, sample.TARGET_TEXT:
        paths.append(tmp_path / path.name)
        paths[-1].write_text(re.sub("(?<=[lm])(?=[aeo])", letter, read_text(path)), "utf-8")
    (tmp_path / "mine.tsv").write_text("word\ttags\tgloss\nl'a\tDET\tmine\n", "utf-8")
    sources = [(sample.SOURCE_TREEBANK, paths[0])]
    out = projector.build(sources, paths[1], tmp_path / "out", lexicon=tmp_path / "mine.tsv").folder
    for path in ["treebank.conllu", "words.tsv", "lexicon.tsv", *out.glob("translated/*.conllu")]:
        text = read_text(out / path)
        assert letter in text and not re.search("[lm]'[aeo]", text), path
    assert re.search(f"\tl{letter}a\t.*Gloss=mine", read_text(out / "treebank.conllu"))
    assert f"\nl{letter}a\t" not in read_text(out / "words.tsv")
