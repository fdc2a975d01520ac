"""Every letter of a text ends up in a word, or in the list of what was left out.

The files are random. Their text is in scripts other than Latin, so it can be told from markup and keys.
"""

import random
from collections import Counter

import pytest

from corpora.formats.ebible import verse_list
from corpora.formats.verses import read_verses
from corpora.tokenize.document import Document
from corpora.tokenize.sentences import read_sentences
from corpora.tokenize.tokenizer import Tokenizer

SCRIPTS = ["бгджзклм", "אבגדהוזח", "कखगचजटडत", "山川日月水火木金"]
LETTERS = set("".join(SCRIPTS))
PLAIN = [
    "@",
    "@ @.",
    "@, @?",
    "<<@>>",
    "<@>",
    "@ | @",
    '"@"',
    "@'@",
    "@\u200f",
    "... @",
    "# @",
    "3 @",
    "@\\@",
]
LEFTOVERS = ["<i>@</i>", "@<br/>@", "\\f + @\\f*", "\\f + @", "\\add @\\add*", "\\is @", "@*fa*"]
USFM = [
    *("\\f + \\ft @\\f*", "\\f + \\ft @", "\\x - @\\x*", "\\f*", "\\fm @", "\\ft @", "\\pro @\\pro*"),
    *('\\w @|strong="G1"\\w*', '\\w @|strong="G1"', "\\wj @ | @\\wj*", "\\nd @", "\\odd @", "\\zmine @"),
    *(
        "\n\\s @\n",
        "\n\\q1 @",
        "\n\\rem @\n",
        "\n\\esb @",
        "\\esbe",
        "\n\\c 2 @",
        "\n\\c @",
        "\\v @",
        "\\v 3@",
    ),
    *("\\fig @|@\\fig*", "\n\\id GLO @\n\\p @", "\n\\id 5EZ\n"),
]
XML = ["<note>@</note>", "<title>@<note>@</note>@</title>", "<hi>@</hi>", "<lb/>"]
OSIS = ['<q marker="“"/>', '<seg type="x-variant">@</seg>', '<verse eID="a"/>', "<rdg>@</rdg>"]
USX = ['<char style="pro">@</char>', '<note closed="false">@</note>', '<chapter number="2"/>', "<verse/>"]
TMX = ["<ph>@</ph>", "<bpt>@<sub>@</sub></bpt>", "<hi>@</hi>"]
NUMBERS = ["1", "2", "3", "4", "2a", "2b", "5-6", "7,8,9", "3\u200f", "?"]


class Writer(random.Random):
    def text(self, markup=(), xml=False):
        plain = [pattern.replace("<", "&lt;") for pattern in PLAIN] if xml else PLAIN
        return " ".join(self.choices([*plain, *markup], k=self.randint(1, 5)))

    def rows(self, pattern, markup=(), xml=False):
        """One sound row, and then some with odd and repeated numbers."""
        rows = [(self.choice(NUMBERS), self.text(markup, xml)) for _ in range(self.randint(3, 8))]
        return "".join(pattern.format(*row) for row in [("1", "@"), ("2", "@"), *rows])

    def filled(self, pattern):
        words = ("".join(self.choices(self.choice(SCRIPTS), k=self.randint(2, 5))) for _ in pattern)
        return "".join(next(words) if character == "@" else character for character in pattern)


def ebible(w):
    lines = [w.choice([w.text(LEFTOVERS), "<range>", ""]) for _ in range(40)]
    return "\n".join(["@", "<range>", *lines]) + "\n" * (len(verse_list()) - 41)


def tmx(w):
    def variant(language):
        return f'<tuv xml:lang="{language}"><seg>@ {w.text(TMX, xml=True)}</seg></tuv>'

    units = [["en", "fr"], *(w.choices(["en", "en-GB", "fr"], k=w.randint(1, 3)) for _ in range(5))]
    return "<tmx>" + "".join(f"<tu>{''.join(map(variant, unit))}</tu>" for unit in units) + "</tmx>"


def pairs(w, separator):
    rows = [f"@ {w.text()}{separator}{w.text()} @\n" for _ in range(6)]
    return "".join(w.sample([*rows, "\n", f"@{separator}\n"], 8))


ONE_TEXT = {
    "keyed rows": lambda w: "@\n# @\n" + w.rows("RUT 1:{}\t{}\n", LEFTOVERS) + "RUT 2:1\t@\n" * 9,
    "numbered lines": lambda w: "@\n" + w.rows("1{}.\t{}\n") + "@\n" + "1.\t@\n2.\t@\n" * 6,
    "eBible": ebible,
    "USFM": lambda w: "@\n\\id RUT @\n\\c 1 @\n" + w.rows("\\v {} {}\n", USFM),
    "USX": lambda w: (
        '<usx><book code="RUT">@</book>' + w.rows('<verse number="{}"/>{}', XML + USX, True) + "</usx>"
    ),
    "OSIS": lambda w: "<osis>@" + w.rows('<verse osisID="Ruth.1.{}"/>{}', XML + OSIS, True) + "</osis>",
    "CES": lambda w: "<cesDoc>" + w.rows('<seg id="b.RUT.1.{}">{}</seg>@', XML, True) + "</cesDoc>",
    "plain lines": lambda w: w.rows("{1}\n", LEFTOVERS),
}
TWO_TEXTS = {"TMX": tmx, "bars": lambda w: pairs(w, " ||| "), "columns": lambda w: pairs(w, "\t")}


def letters(texts):
    return Counter(character for text in texts for character in text if character in LETTERS)


@pytest.mark.parametrize("format", ONE_TEXT | TWO_TEXTS)
def test_no_letter_is_lost_or_doubled(tmp_path, format):
    writer, path = Writer(format), tmp_path / "text"
    for _ in range(5 if format == "eBible" else 100):
        text = writer.filled((ONE_TEXT | TWO_TEXTS)[format](writer))
        path.write_text(text, "utf-8")
        found = []
        for side in ["source", "target"] if format in TWO_TEXTS else [None]:
            verses = read_verses(path, side=side)
            found += Document.of(verses, Tokenizer()).sentences.form.strings()
            found += [omission.text for omission in verses.left_out]
        assert letters(found) == letters([text]), text


def test_raw_text_keeps_every_letter(tmp_path):
    writer, path = Writer(0), tmp_path / "text"
    for _ in range(100):
        text = writer.filled(writer.rows("{1}" + writer.choice(["\n", "\n\n", " "]), LEFTOVERS))
        path.write_text(text, "utf-8")
        assert letters(read_sentences(path, Tokenizer()).form.strings()) == letters([text]), text
