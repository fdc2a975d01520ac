import numpy as np
import pytest

import projector
from corpora import sample
from corpora.errors import InputError
from corpora.formats.conllu import parse_conllu, read_treebank
from corpora.formats.sheet import read_sheet
from corpora.spelling import fold
from corpora.treebank import UNKNOWN
from projector.draft.words import Word, write_words
from projector.evidence.word_list import WordList
from projector.evidence.word_list_files import read_word_lists

EXPECTED = WordList({"él": ["PRON"], "la": ["DET", "PRON"]}, {}, {"él": "he"}, ["PART", "iobj"])


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "words.txt").write_bytes(text.encode(encoding))
    return read_word_lists(tmp_path / "words.txt", encoding)


@pytest.mark.parametrize(
    "text",
    [
        "él\tPRON\the\nla\tDET PRON\n(banned)\tPART iobj\n",
        "\ufeffword;tags;gloss\r\nÉl;pron;he\r\n;;\r\nla;DET, PRON;\r\n(banned);PART iobj;\r\n",
        'My words,,\nGloss,Word,UPOS\nhe,e\u0301l,PRON\n,la,"DET,PRON"\n,(banned),"PART, iobj"',
        "word\ttags\tgloss\tnotes\nél \tPRON\the\tsure\nla\tDET\n\n"
        "word\ttags\tgloss\tnotes\nla\tPRON\n(banned)\tPART iobj",
        "sep=;\n# checked today\nél;PRON;he\nla;DET/PRON\n(banned);PART iobj\n",
    ],
)
def test_spreadsheets_save_the_same_list_in_many_ways(tmp_path, text):
    assert read(tmp_path, text) == EXPECTED


def test_another_encoding(tmp_path):
    assert read(tmp_path, "él\tPRON\the\nla\tDET PRON\n(banned)\tPART iobj\n", "utf-16") == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("el\tDET\nperro\tNOUNS\n", "2.*NOUNS is no UD tag"),
        ("el DET\n", "in one cell"),
        ("el\tDET\t\tdett\n", "such as det"),
        ("word\ttags\n\tDET\n", "no word"),
        ("word\ttags\n", "no entries"),
        ("(banned)\tpunct\n", "cannot do without punct"),
        ('"el\tDET\n', "quotation mark"),
        ("word\ttranslation\tcount\tprobability\nthe\tel\t1\t1\n", "aligner's dictionary"),
    ],
)
def test_bad_lists_say_what_is_wrong(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_written_words_stay_text_and_come_back(tmp_path):
    words = [Word("=a", "NOUN", 2, "-b c"), Word('d"', "VERB AUX", 1, "e"), Word("#f", "X", 1, "g")]
    write_words(tmp_path / "words.tsv", words, {"=a": "@h"})
    assert "'=a\tNOUN\t\t\t'@h\t2\t'-b c" in (tmp_path / "words.tsv").read_text()
    assert read_word_lists(tmp_path / "words.tsv") == WordList({w.word: w.tags.split() for w in words})


def trees(*words):
    rows = enumerate((word.split() for word in words), 1)
    return parse_conllu("".join(f"{i}\t{w}\t_\t{t}\t_\t_\t{h}\t{r}\t_\t_\n" for i, (w, t, h, r) in rows))


def test_a_wrongly_projected_word_loses_its_edges():
    given = trees("a PRON 2 nsubj", "Na VERB 0 root", "c NOUN 5 obj", "na _ _ _", "e VERB 2 xcomp")
    bound = WordList({"na": ["AUX"]}, banned=["obj"]).constrain_projected(given)
    assert bound.upos.strings() == ["PRON", "AUX", "NOUN", "AUX", "VERB"]
    assert bound.head.tolist() == [UNKNOWN, UNKNOWN, 5, UNKNOWN, UNKNOWN]
    assert set(bound.deprel.strings()) == {"_"}


def test_a_wrongly_translated_word_gives_way():
    given = trees("na DET 2 det", "b NOUN 0 root", "bi DET 2 det")
    bound = WordList({"na": ["AUX"], "bi": ["DET"]}).constrain_translated(given)
    assert bound.form.strings() == ["bi", "b", "bi"] and bound.head.tolist() == [2, 0, 2]


def test_the_list_binds_the_draft_and_the_saved_model(tmp_path):
    path = tmp_path / "mine.tsv"
    path.write_text("no\tADV\tnever\nmuy\tINTJ\t\tdiscourse\n(banned)\tPROPN obl\n")
    built = projector.build(
        [(sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)], sample.TARGET_TEXT, tmp_path / "out", lexicon=path
    )
    projector.parse(built.folder / "parser.model", sample.TARGET_TEST, tmp_path / "test.conllu")
    draft = read_treebank(built.folder / "treebank.conllu")
    for parsed in (draft, read_treebank(tmp_path / "test.conllu")):
        words = parsed.form.map(fold)
        assert set(parsed.upos[words.among("no")].strings()) == {"ADV"}
        assert set(parsed.upos[words.among("muy")].strings()) == {"INTJ"}
        assert set(parsed.deprel[words.among("muy")].strings()) <= {"discourse", "root"}
        assert not np.any(parsed.upos.among("PROPN") | parsed.deprel.among("obl"))
    assert all("Gloss=never" in cell for cell in draft.misc[draft.form.among("no")].strings())
    assert not {"no", "muy"} & {cells[0] for _, cells in read_sheet(built.folder / "words.tsv")}
