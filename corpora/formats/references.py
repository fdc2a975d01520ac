"""Verse references. Whatever a file calls a verse, its key here is "GEN 1:1", or "GEN 1:2-3" for a range."""

import re
from functools import lru_cache

import regex

_NAMES = """
GEN Genesis, EXO Exodus, LEV Leviticus, NUM Numbers, DEU Deuteronomy, JOS Joshua, JDG Judges, RUT Ruth,
1SA 1Samuel, 2SA 2Samuel, 1KI 1Kings, 2KI 2Kings, 1CH 1Chronicles, 2CH 2Chronicles, EZR Ezra, NEH Nehemiah,
EST Esther, JOB Job, PSA Psalms, PRO Proverbs, ECC Ecclesiastes, SNG SongOfSongs, ISA Isaiah, JER Jeremiah,
LAM Lamentations, EZK Ezekiel, DAN Daniel, HOS Hosea, JOL Joel, AMO Amos, OBA Obadiah, JON Jonah, MIC Micah,
NAM Nahum, HAB Habakkuk, ZEP Zephaniah, HAG Haggai, ZEC Zechariah, MAL Malachi, MAT Matthew, MRK Mark,
LUK Luke, JHN John, ACT Acts, ROM Romans, 1CO 1Corinthians, 2CO 2Corinthians, GAL Galatians, EPH Ephesians,
PHP Philippians, COL Colossians, 1TH 1Thessalonians, 2TH 2Thessalonians, 1TI 1Timothy, 2TI 2Timothy,
TIT Titus, PHM Philemon, HEB Hebrews, JAS James, 1PE 1Peter, 2PE 2Peter, 1JN 1John, 2JN 2John, 3JN 3John,
JUD Jude, REV Revelation, TOB Tobit, JDT Judith, WIS Wisdom, SIR Sirach, BAR Baruch, 1MA 1Maccabees,
2MA 2Maccabees
"""
BOOKS = dict(entry.upper().split() for entry in _NAMES.split(","))
# The abbreviations of OSIS, CES and eBible that are not the start of a name above.
_ALIASES = {"1KGS": "1KI", "2KGS": "2KI", "PHLM": "PHM", "SOL": "SNG", "SONGOFSOLOMON": "SNG"}

# Invisible marks that editors put around numbers in right-to-left text, and the BOM of joined files.
DIRECTION_MARKS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff"
_DIRECTION_MARK = re.compile(f"[{DIRECTION_MARKS}]")
_PART = r"[^\s\d!-@\[-`{-~\u2010-\u2027]{0,3}"  # letters of any script, with their combining marks
_FURTHER = rf"(?:\d{{1,3}}[:.])?\d{{1,4}}{_PART}"
# Book, chapter, verse, part (the "a" of 4a) and further verses. A list of verses must fill its cell:
# otherwise a comma or a space might as well start the text.
REFERENCE = (
    r"((?:\d ?)?[^\W\d_]\w{0,20}(?: of \w{1,20})?)\.?[ ._\t\xa0]{1,3}(\d{1,5})[:.\t] ?(\d{1,4})"
    rf'({_PART})((?:[-\u2010-\u2014, ]{{1,3}}{_FURTHER}){{1,200}}(?=["\t]|$)|[-\u2010-\u2014]{_FURTHER})?'
)
_REFERENCE = re.compile(REFERENCE, re.I)
_LAST_VERSE = re.compile(r"(?:(\d+)[:.])?(\d+)\D*$")
_NUMBER = rf"\d++(?:[\p{{L}}\p{{M}}]{{1,3}}+(?![^\s,\p{{Pd}}{DIRECTION_MARKS}]))?[{DIRECTION_MARKS}]*+"
_VERSE_NUMBER = regex.compile(
    rf"[\s{DIRECTION_MARKS}]*+({_NUMBER}(?:[,،\p{{Pd}}][{DIRECTION_MARKS}]*+{_NUMBER})*+)(?:[.,](?!\S))?"
)
KEY = re.compile(r"(\w+) (\d{1,5}):(\d{1,4})(?:-(\d{1,4}))?")


@lru_cache(maxsize=1024)
def book_code(name: str) -> str:
    """The USFM code of a book. A name that is not known stands for itself."""
    name = name.upper().replace(" ", "")
    if name in BOOKS or len(name) < 2:
        return name
    return _ALIASES.get(name) or next((code for code, full in BOOKS.items() if full.startswith(name)), name)


def verse_key(book: str, chapter: str, first: str, further: str | None = None) -> str:
    """The key of a verse. `further` is the rest of a range or list, such as "-3" or ",5,6"."""
    key = f"{book_code(book)} {int(chapter)}:{int(first)}"
    last = _LAST_VERSE.search(further) if further else None
    if last and int(last[1] or chapter) == int(chapter) and int(last[2]) > int(first):
        return f"{key}-{int(last[2])}"
    return key


def without_direction_marks(text: str) -> str:
    """Remove the invisible `DIRECTION_MARKS`, which would hide a reference from its pattern."""
    return _DIRECTION_MARK.sub("", text)


def parse_reference(reference: str) -> tuple[str, str] | None:
    """The key of a reference such as "Gen.1.4a", and the letters of its part."""
    match = _REFERENCE.fullmatch(without_direction_marks(reference))
    return (verse_key(*match.group(1, 2, 3, 5)), match[4]) if match else None


def split_verse_number(text: str) -> tuple[str, str]:
    """The verse number that starts a text, such as "4a", "2-3" or "4,5,6", and the rest."""
    match = _VERSE_NUMBER.match(text)
    return (match[1].replace("،", ","), text[match.end() :]) if match else ("", text)


def span_label(first: str, last: str) -> str:
    """One name for the verses from key `first` to key `last`."""
    start, end = KEY.fullmatch(first), KEY.fullmatch(last)
    if first == last:
        return first
    if not start or not end or start[1] != end[1]:
        return f"{first}-{last}"
    chapter = "" if start[2] == end[2] else f"{end[2]}:"
    return f"{start[1]} {start[2]}:{start[3]}-{chapter}{end[4] or end[3]}"
