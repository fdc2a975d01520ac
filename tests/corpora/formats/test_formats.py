"""One small text in every format, as users save it, and damaged at random."""

import bz2
import gzip
import lzma
import random
import unicodedata
import zipfile

import pytest

from corpora.errors import InputError
from corpora.formats.ebible import verse_list
from corpora.formats.references import parse_reference
from corpora.formats.verses import read_verses
from corpora.io import files
from corpora.tokenize.document import Document

VERSES = {
    "MRK 1:1": '"Où est le bateau?" dit-il.',
    "MRK 1:2-3": "The boat is here, by the shore.",
    "MRK 2:1": "Nets & ropes lay there.",
    "JHN 21:25": "We rowed home.",
}
TSV = "".join(f"{key}\t{text}\n" for key, text in VERSES.items())
USFM = """\\id MRK a test
\\h Mark
\\mt1 A title
\\ip An introduction.
\\c 1
\\s1 A heading
\\v 1 "Où est le \\w bateau|strong="G1"\\w*?"\\f + \\fr 1:1 \\ft A note.\\f* dit-il.
\\v 2-3 \\zaln-s |x-strong="G2"\\*\\w The|x-occurrence="1"\\w*\\zaln-e\\* boat is here,
\\s2 A heading inside a verse
\\r (Luke 1)
\\q1 by the \\wj shore.
\\c 2
\\p
\\v 1a Nets & ropes\\x - \\xo 2:1 \\xt never closed
\\v 1b lay there.
\\id jhn
\\c 21
\\p
\\v 25 We \\add rowed\\add* home.
"""
CES = """<?xml version="1.0"?><cesDoc><cesHeader>About</cesHeader><text>
<seg id="b.MAR.001.001" type="verse"> &quot;Où est le bateau?" dit-il. </seg>
<seg id="b.MAR.1.2-3">The boat is here,
   by the shore.</seg><seg id="b.MAR.1.4"/>
<seg id="b.MAR.2.1">Nets &amp; ropes</seg><seg id="b.MAR.2.1">lay there.</seg>
<seg id="b.JOH.21.25">We rowed home.</seg>Not a verse.</text></cesDoc>"""
OSIS = """<osis xmlns="http://www.bibletechnologies.net/2003/OSIS/namespace"><osisText><header>About</header>
<div osisID="Mark"><chapter osisID="Mark.1"><title>A title</title>
<verse osisID="Mark.1.1">"Où est le <w>bateau</w>?"<note>A <hi>note</hi>.</note> dit-il.</verse>
<verse sID="a" osisID="Mark.1.2 Mark.1.3"/><l>The boat is here,</l><title>Inside</title><l>by the shore.</l>
<verse eID="a"/>Between verses.</chapter>
<verse sID="b" osisID="Mark.2.1"/>Nets &amp; ropes lay there.<verse eID="b"/></div>
<verse osisID="John.21.25">We rowed home.</verse></osisText></osis>"""
PAIRS = [
    ("One boat.", "Un bateau."),
    ('"Two," he said.', "« Deux », dit-il."),
    ("Three.", ""),
    ("Four.", "Quatre."),
]
TMX = """<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><header srclang="en-US"/><body>
<tu><tuv xml:lang="fr"><seg>Un bateau.</seg></tuv>
<tuv xml:lang="en-US"><note>no</note><seg>One <bpt>&lt;b></bpt>boat<ept>&lt;/b></ept>.</seg></tuv></tu>
<tu><tuv lang="EN"><seg>"Two," <hi>he</hi> said.<ph>x</ph></seg></tuv>
<tuv lang="FR"><seg>« Deux », dit-il.</seg></tuv></tu>
<tu><tuv lang="en"><seg>Three.</seg></tuv></tu>
<tu><tuv lang="en"><seg>Four.</seg></tuv><tuv lang="fr"><seg>Quatre.</seg></tuv></tu></body></tmx>"""
BARS = "".join(f"{a}  ||| {b} \n" for a, b in PAIRS)
COLUMNS = "".join(f"{a}\t{b}\n" for a, b in PAIRS)


def ebible():
    lines = {key.partition("-")[0]: text for key, text in VERSES.items()} | {"MRK 1:3": "<range>"}
    return "".join(lines.get(key, "") + "\n" for key in verse_list())


def quoted(separator):
    return "".join(
        f'{key}{separator}"{text.replace(chr(34), 2 * chr(34))}"\n' for key, text in VERSES.items()
    )


@pytest.fixture
def read(tmp_path):
    def read(content, name="a 'text'.txt", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_verses(path, **options)

    return read


def content(verses):
    return dict(zip(verses.keys, verses.texts, strict=True))


VARIATIONS = {
    "clean": lambda text: text,
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "NFD": lambda text: unicodedata.normalize("NFD", text),
    "trailing space": lambda text: text.replace("\n", " \t\n"),
    "no last line end": lambda text: text.removesuffix("\n"),
}


@pytest.mark.parametrize("vary", VARIATIONS.values(), ids=VARIATIONS)
@pytest.mark.parametrize(
    "text", [TSV, USFM, CES, OSIS, ebible()], ids=["tsv", "usfm", "ces", "osis", "ebible"]
)
def test_every_format_gives_the_same_verses(read, text, vary):
    assert content(read(vary(text))) == VERSES


@pytest.mark.parametrize(
    "text",
    [
        "ref\ttext\n" + TSV,
        "# exported\n\n" + TSV.replace("\n", "\n\n"),
        TSV.replace("MRK", "mrk").replace("JHN", "John"),
        TSV.replace("MRK ", "Mark.").replace(":", "."),
        TSV.replace("MRK ", "MRK\t").replace(":", "\t"),
        TSV.replace("\t", " "),
        TSV + "JHN 1:2\t\n" + TSV[: TSV.index("\n") + 1],
        TSV.replace("boat", "boat<WAH>").replace("home.", "home.\\f + \\ft A note.\\f*"),
        quoted("\t"),
        quoted(","),
        quoted(";"),
    ],
)
def test_keyed_rows_as_people_write_them(read, text):
    assert content(read(text)) == VERSES


def test_compression_and_encodings(read):
    for suffix, codec in {"gz": gzip, "XZ": lzma, "bz2": bz2}.items():
        assert content(read(codec.compress(TSV.encode()), f"a.{suffix}")) == VERSES
    for encoding in ("cp1252", "utf-16"):
        assert content(read(TSV.encode(encoding), encoding=encoding)) == VERSES
        assert content(read(TSV, encoding=encoding)) == VERSES
        assert content(read(CES.encode(encoding), encoding=encoding)) == VERSES


def test_paratext_folder_and_zip(tmp_path):
    first, second = USFM.split("\\id jhn")
    books = {"41MRK.SFM": first, "44JHN.usfm": "\\id JHN" + second, "00FRT.SFM": "\\id FRT\n\\p Preface\n"}
    (tmp_path / "project").mkdir()
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, text in (books | {"Settings.xml": "<a/>"}).items():
            (tmp_path / "project" / name).write_text(text, "utf-8")
            archive.writestr(f"../{name}", text)
    assert content(read_verses(tmp_path / "project")) == content(read_verses(tmp_path / "a.zip")) == VERSES
    assert not (tmp_path.parent / "41MRK.SFM").exists()


@pytest.mark.parametrize("text", [TMX, TMX.encode("utf-16"), BARS, COLUMNS])
def test_pair_files(read, text):
    assert list(zip(read(text, side="source").texts, read(text, side="target").texts, strict=True)) == PAIRS


@pytest.mark.parametrize(
    ("start", "pairs"),
    [
        ("source\ttarget\n\n", [("", ""), ("", "")]),
        ("en-US\tfr-FR\n", [("", "")]),
        ("sea\tmer\n \n", [("sea", "mer"), ("", "")]),
        ("he\til\n", [("he", "il")]),
        ("source\tsource\n", [("source", "source")]),
    ],
)
def test_pair_n_is_line_n(read, start, pairs):
    source, target = (read(start + COLUMNS, side=side).texts for side in ("source", "target"))
    assert list(zip(source, target, strict=True)) == pairs + PAIRS


def test_only_line_feeds_end_lines(read):
    verses = read("a\u2028b\rc\x85d\n\n1 is a number.\n")
    assert (verses.texts, verses.keyed) == (["a\u2028b\rc\x85d", "", "1 is a number."], False)


def test_book_names():
    names = {"Phil": "PHP", "PHI": "PHP", "Phlm": "PHM", "Judg": "JDG", "Jude": "JUD", "1 John": "1JN"}
    names |= {"1JO": "1JN", "EZE": "EZK", "Ps": "PSA", "Song of Solomon": "SNG", "2Kgs": "2KI", "Xyz": "XYZ"}
    assert [parse_reference(f"{name} 01:2")[0] for name in names] == [
        f"{code} 1:2" for code in names.values()
    ]


def test_verse_list_is_ebibles(data):
    assert verse_list() == files.read_text(data / "formats" / "vref.txt.xz").splitlines()


BAD = {
    "holds no text": "\n" * 41_899,
    ":1: not utf-8 text; name its encoding with --encoding": TSV.encode("cp1252"),
    "not utf-8 text; save it": TSV.replace("ù", "u").encode("utf-16-le"),
    ":5: 'and so on' starts with no verse key": TSV + "and so on\n",
    "several columns": TSV.replace("\n", "\tchecked\n"),
    "keys in the last column": "A verse.\tGEN 1:1\n",
    "keys twice": "".join(f"GEN 1:{n % 20 + 1}\tverse {n}\n" for n in range(40)),
    "not 41,899": ebible().replace("\n", "", 1)[:-100],
    "not well-formed": CES[:-20],
    "XML entities": '<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><osis>&b;</osis>',
    "declares XML entities": '<!DOCTYPE a [<!ENTITY a SYSTEM "other.txt">]><osis>&a;</osis>',
    "unknown kind": "<?xml version='1.0'?><html/>",
    "no .id line": USFM[USFM.index("\\c 1") :],
    "3 languages": TMX.replace('"FR"', '"de"'),
    "two texts side by side": BARS,
    ":5: is no pair of texts": BARS + "a ||| b ||| c\n",
    "is a treebank": "1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\n",
    "line 2 passes the limit": "a\n" + "b" * 1_000_001,
}


@pytest.mark.parametrize("message", BAD)
def test_bad_files_name_the_cause(read, message):
    with pytest.raises(InputError, match=message):
        read(BAD[message], side="source" if "languages" in message else None)


def test_unpacking_stops_at_the_limit(read, monkeypatch, tmp_path):
    monkeypatch.setattr(files, "MAX_FILE", 1 << 20)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read(gzip.compress(b"a\n" * 10**6), "a.gz")
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.sfm", "a\n" * 10**6)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_verses(tmp_path / "a.zip")


def test_deep_nesting(read):
    assert read(
        '<osis><verse osisID="Gen.1.1">' + "<w>" * 5000 + "a" + "</w>" * 5000 + "</verse></osis>"
    ).texts == ["a"]


@pytest.mark.parametrize("text", [TSV, USFM, CES, OSIS, TMX, BARS, COLUMNS], ids=range(7))
def test_damaged_files_are_read_or_refused(read, mutated, text):
    rng, outcomes = random.Random(text), set()
    for _ in range(200):
        try:
            document = Document.of(read(mutated(text.encode(), rng), side="target"))
        except InputError as error:
            outcomes.add("refused")
            assert "\n" not in str(error)
        else:
            outcomes.add("read")
            assert document.sentences.form.strings() == document.text.words.strings()
    assert outcomes == {"read", "refused"}


def test_published_files(data):
    formats = data / "formats"
    xml, tsv = (read_verses(path) for path in (formats / "ces-wolof.xml.xz", data / "bibles" / "wo.tsv.xz"))
    assert xml.keys == tsv.keys
    assert [text.split() for text in xml.texts] == [text.split() for text in tsv.texts]
    for name in ("osis-swahili.xml.xz", "usfm-en", "usfm-es"):
        assert not set("\\<>|") & set("".join(read_verses(formats / name).texts))
