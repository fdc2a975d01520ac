import csv

import pytest

from aligners.dictionary import Dictionary, read_glossary, write_dictionary
from aligners.links import Links
from aligners.pharaoh import format_links, read_links, read_marked_links
from corpora.errors import InputError
from corpora.text import Bitext, Text

BITEXT = Bitext(Text.of([["a", "b", "c"]] * 5), Text.of([["x", "y"]] * 5))


@pytest.fixture
def file(tmp_path):
    def write(text, name="file"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


def entries(glossary):
    return [(" ".join(glossary.source[k]), " ".join(glossary.target[k])) for k in range(len(glossary))]


def test_links_survive_a_windows_editor(file):
    links = read_links(file("\ufeff0-0  2-1:0.25 0-0\r\n\r\n1-1\t2p0\r\n\r\n\r\n"), BITEXT)
    assert format_links(links) == "0-0 2-1\n\n1-1 2-0\n\n\n"
    assert read_links(file(format_links(links, True)), BITEXT).probability.tolist() == [1, 0.25, 1, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0-0\n", "links for 1 pairs, but the texts have 5"),
        ("1-1 3-2\n" * 5, "count from 1"),
        ("0-0 1-2\n" * 5, "swapped"),
        ("0-0\n" * 4 + "9-0\n", "file:5: link 9-0 is outside"),
        ("0-0\n0-x\n", "file:2: '0-x' is no link"),
        ("1 1 1 S\n1 2\n", "file:2: no NAACL link"),
    ],
)
def test_wrong_links_are_named(file, text, message):
    with pytest.raises(InputError, match=message):
        read_links(file(text), BITEXT)


def test_naacl_and_pharaoh_agree(file):
    for text in ("0001 1 1 S\n0001 2 3 P\n0001 0 2 S\n0003 2 1\n", "0-0 1?2\n\n1-0\n"):
        links, sure = read_marked_links(file(text))
        assert format_links(links) == "0-0 1-2\n\n1-0\n" and sure.tolist() == [True, False, True]


def test_the_lexicon_counts_links_stays_text_and_reads_back(tmp_path):
    source, target = [["Sun", "=1+1"], ["sun"], ["sun"]], [["sol", '"'], ["luz"], ["Sol"]]
    lexicon = Dictionary.of(
        Bitext(Text.of(source), Text.of(target)), Links.of([[(0, 0), (1, 1)], [(0, 0)], [(0, 0)]])
    )
    write_dictionary(tmp_path / "lexicon.tsv", lexicon, ["A 1:1", "A 1:2", "A 1:3"])
    with (tmp_path / "lexicon.tsv").open() as table:
        assert list(csv.reader(table, "excel-tab"))[1:] == [
            ["'=1+1", '"', "1", "1.0", "1.0", "A 1:1", 'sol "'],
            ["sun", "sol", "2", "0.667", "1.0", "A 1:1", 'sol "'],
            ["sun", "luz", "1", "0.333", "1.0", "A 1:2", "luz"],
        ]
    assert entries(read_glossary(tmp_path / "lexicon.tsv")) == [("=1+1", '"'), ("sun", "sol"), ("sun", "luz")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.tsv", "# my list\nsun\tsol\n\nmoon\t\nice cream\thelado\tnoun\n"),
        ("g.txt", "My word list\n\nWord\tTranslation\nsun \t sol\nice cream\thelado\n"),
        ("g.CSV", '\ufeffsun;sol\r\n;\r\n"ice cream";helado'),
        ("g.csv", "translation,word\nsol,sun\nhelado,ice\tcream\n"),
        ("g.txt", "sun,sol\rice cream,helado\r"),
    ],
)
def test_glossaries_as_people_save_them(file, name, text):
    assert entries(read_glossary(file(text, name))) == [("sun", "sol"), ("ice cream", "helado")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no entries"),
        ("sun sol\n", "no entries"),
        ("a\tb\nsun sol\n", "file:2"),
        ('a\tb\n"sun\tsol\n', "quotation"),
    ],
)
def test_bad_glossaries(file, text, message):
    with pytest.raises(InputError, match=message):
        read_glossary(file(text))
