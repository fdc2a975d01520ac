"""Odd texts: what is kept, what is left out, and what the user is told."""

import logging
import re
import time
from io import StringIO

import pytest

from corpora.formats.reading import Reason
from corpora.formats.usfm import read_usfm
from corpora.formats.verses import read_verses
from corpora.formats.xml_bibles import read_xml
from corpora.io.files import read_members


@pytest.fixture
def read(tmp_path):
    def read(text, side=None):
        (tmp_path / "text").write_text(text, "utf-8")
        return read_verses(tmp_path / "text", side=side)

    return read


def usfm(body):
    return f"\\id RUT\n\\c 1\n\\p\n{body}\n"


def osis(body):
    return f'<osis><verse osisID="Ruth.1.1">{body}</verse></osis>'


def content(verses):
    return {key.removeprefix("RUT "): text for key, text in zip(verses.keys, verses.texts, strict=True)}


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ("नाव आई | लोग उतरे ||", "नाव आई | लोग उतरे ||"),
        ("\\wj नाव आई | लोग उतरे |\\wj* फिर |", "नाव आई | लोग उतरे | फिर |"),
        ("\\w boats|boat\\w* | \\rb 舟|ふね\\rb*", "boats | 舟"),
        ('\\w boats|strong="G1" came in', "boats came in"),
        ('\\w \\+nd Lord\\+nd*|lemma="a|b"\\w*s', "Lords"),
        ('\\qt-s |who="Ruth"\\*Stay\\qt-e\\* \\ts\\*here', "Stay here"),
        ("<<Row, <now> >>, <<i>> said", "<<Row, <now> >>, <<i>> said"),
        ("Boaz\\pro bo-az\\pro* came\\ndx arrivals\\ndx*.\n\\qd For strings\n\\sts 2", "Boaz came."),
        ("\\va 2\\va* \\vp ב\\vp* Boaz \\add came \\nd home", "Boaz came home"),
        ("One\\f + \\ft a \\fp b \\x - c\\x* d\\f* two\\fig A map|m.png|col\\fig*", "One two"),
        ("One\n\\esb\n\\ms Box\n\\p Aside\n\\esbe\n\\p two", "One two"),
        ("\\tr \\tc1 ten\\tcr2 oxen~and//sheep", "ten oxen and sheep"),
    ],
)
def test_usfm_text(read, given, text):
    verses = read(usfm(f"\\v 1 {given}"))
    assert (verses.texts, verses.warnings) == ([text], [])


@pytest.mark.parametrize(
    ("number", "key"),
    [("18α", "18"), ("4कि", "4"), ("4,5,6", "4-6"), ("4b-6a", "4-6"), ("\u200f4\u200f-\u200f5", "4-5")]
    + [("١٢", "12"), ("7\u061c", "7"), ("4–5", "4-5")],
)
def test_odd_verse_numbers(read, number, key):
    for text in (
        usfm(f"\\v {number} Boaz came."),
        f'<usx><book code="RUT"/><para style="p"><verse number="{number}"/>Boaz came.</para></usx>',
        f'<cesDoc><seg id="b.RUT.1.{number}">Boaz came.</seg></cesDoc>',
        f"RUT 1:{number}\tBoaz came.\n",
    ):
        assert content(read(text)) == {f"1:{key}": "Boaz came."}


@pytest.mark.parametrize(
    ("text", "verses"),
    [
        (usfm("\\v 1α One\n\\v 2 Two\n\\v 1β more"), {"1:1": "One more", "1:2": "Two"}),
        ("RUT 1:1\tOne\nRUT 1:2\tTwo\nRUT 1:1b\tmore\n", {"1:1": "One more", "1:2": "Two"}),
        (
            usfm("\\v1 One\n\\v 2起初神创造\n\\v 3. Three"),
            {"1:1": "One", "1:2": "起初神创造", "1:3": "Three"},
        ),
        (usfm("\\v 1 One\n\\v 2 …\n\\v 3 [ - ]"), {"1:1": "One"}),
        (usfm("\\v 1 One") + "\\id 6EZ\n\\c 2\n\\v 1 Two", {"1:1": "One", "6EZ 2:1": "Two"}),
        ('<cesDoc><seg id="b.RUT.1.2 1:3">Two</seg></cesDoc>', {"1:2-3": "Two"}),
        ("RUT 1:1\t<a> <b>bold</b><br>or\\and <<b>>\n", {"1:1": "<a> bold or\\and <<b>>"}),
        ('RUT 1:1\t<span class="x">\\w One|strong="H1"\\w*</span>\n', {"1:1": "One"}),
        (osis('He said, <q sID="a" marker="“"/>Go.<q eID="a" marker="”"/>'), {"1:1": "He said, “Go.”"}),
        (osis('<q marker="\'">Go</q> on'), {"1:1": "'Go' on"}),
        (osis('<seg type="x-variant">he</seg> <seg type="x-variant">she</seg> went'), {"1:1": "he went"}),
        (
            osis('<seg type="x-variant" subType="x-2">so</seg> <seg type="x-variant" subType="x-1">he</seg>'),
            {"1:1": "he"},
        ),
        ("RUT 1:1\tsalt &amp; oil&#46;&nbsp;\n", {"1:1": "salt & oil."}),
        ('"s1"\t"One"\n"s2"\t"Two"\n', {"s1": "One", "s2": "Two"}),
        ("Tales\n1.\tOne\n2.\tTwo\n1.\tOne\n", {"unnumbered": "Tales", "1": "One", "2": "Two", "1~2": "One"}),
    ],
)
def test_verses_that_are_kept(read, text, verses):
    found = read(text)
    assert (content(found), found.warnings) == (verses, [])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (usfm("\\v 1 One\\f + \\ft note\\ft* lost\n\\q two"), Reason.UNCLOSED),
        (usfm("\\v 1 One\\x - lost\\x - Gen\\x* two"), Reason.UNCLOSED),
        (usfm("\\v 1 One \\rq lost\n\\v 1b two"), Reason.UNCLOSED),
        (usfm("\\v 1 One two\\fm lost"), Reason.UNCLOSED),
        (usfm("\\v 1 One \\lost two"), Reason.UNKNOWN_MARKER),
        (usfm("\\v 1 One\n\\s Title\nlost\n\\p two"), Reason.AFTER_HEADING),
        (usfm("lost\n\\v 1 One two"), Reason.OUTSIDE),
        (usfm("\\v 1 One two\n\\v ? lost"), Reason.BAD_KEY),
        ('<cesDoc><seg id="b.RUT.1.1">One two</seg><seg id="b.RUT.x">lost</seg></cesDoc>', Reason.BAD_KEY),
        ("RUT 1:1\tOne two\nRUT 1:?\tlost\n", Reason.BAD_KEY),
        ("RUT 1:1\tOne two\nRUT 1:2\tThree\nRUT 1:1\tlost\n", Reason.REPEATED),
        ("lost\nRUT 1:1\tOne two\n", Reason.HEADER),
    ],
)
def test_doubtful_omissions_are_warned_of(read, caplog, text, reason):
    verses = read(text)
    assert verses.texts[0] == "One two"
    assert [omission.reason for omission in verses.left_out if "lost" in omission.text] == [reason]
    assert [record.levelno for record in caplog.records if "lost" in record.message] == [logging.WARNING]


def test_routine_omissions_get_one_line(read, caplog):
    caplog.set_level(logging.INFO, "corpora")
    read(usfm("".join(f"\\s Title\n\\p\n\\v {n} Text\\f + note\\f*\n" for n in range(1, 9))))
    assert [message.split(": ", 1)[1] for message in caplog.messages] == [
        "not read as text: heading (8), note (8)"
    ]


def test_a_missing_chapter_marker_is_assumed_only_where_its_number_is_free(read):
    twice = "\\v 1 One\n\\v 2 Two\n\\v 1 Three\n"
    verses = read(usfm(twice + "\\c 3\n\\v 1 Four"))
    assert content(verses) == {"1:1": "One", "1:2": "Two", "2:1": "Three", "3:1": "Four"}
    assert "after RUT 1:2" in verses.warnings[0]
    verses = read(usfm(twice + "\\c 2\n\\v 1 Four"))
    assert content(verses)["2:1"] == "Four" and "Three" in verses.warnings[0]


@pytest.mark.parametrize("unit", ["|", "|a ", "\\f ", "<a ", "1,", "\\w a|b"])
def test_long_runs_of_markup_take_little_time(read, unit):
    start = time.process_time()
    read(usfm("\\v 1 One\n\\v 2" + unit * 50_000))
    read("RUT 1:1\tOne \\p " + unit * 50_000)
    assert time.process_time() - start < 5


@pytest.mark.parametrize("name", ["usfm-en", "usfm-es", "aai_usfm.zip"])
def test_usfm_agrees_with_the_committees_parser(data, name):
    usfmtc = pytest.importorskip("usfmtc")
    for path, book in read_members(data / "formats" / name, (".sfm", ".usfm")).items():
        text = book.decode("utf-8-sig")
        assert (
            read_usfm(text, path).rows == read_xml(usfmtc.USX.fromUsfm(StringIO(text)).getroot(), path).rows
        )


def test_a_bible_with_attributes_on_every_word_is_read_quickly(data):
    start = time.process_time()
    verses = read_verses(data / "formats" / "engwebp_usfm.zip")
    assert time.process_time() - start < 8
    assert len(verses.keys) > 31_000 and not verses.warnings
    assert not re.search(r"[\\|]|strong=", "".join(verses.texts))
