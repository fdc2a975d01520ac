"""Verse references. Whatever a file calls a verse, its key here is "GEN 1:1", or "GEN 1:2-3" for a range."""

import re
from functools import lru_cache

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

# Book, chapter, verse and the last verse of a range; "4a" is a part of verse 4.
REFERENCE = (
    r"((?:[1-4] ?)?[^\W\d_]\w{0,20}(?: of \w{1,20})?)\.?[ ._\t\xa0]{1,3}(\d{1,5})[:.\t] ?(\d{1,4})[a-z]?"
    r"(?:\u200f?[-–](\d{1,4})[a-z]?)?"
)
_REFERENCE = re.compile(REFERENCE, re.I)
KEY = re.compile(r"(\w+) (\d{1,5}):(\d{1,4})(?:-(\d{1,4}))?")


@lru_cache(maxsize=1024)
def book_code(name: str) -> str:
    """The USFM code of a book. A name that is not known stands for itself."""
    name = name.upper().replace(" ", "")
    if name in BOOKS or len(name) < 2:
        return name
    return _ALIASES.get(name) or next((code for code, full in BOOKS.items() if full.startswith(name)), name)


def verse_key(book: str, chapter: str, first: str, last: str | None = None) -> str:
    key = f"{book_code(book)} {int(chapter)}:{int(first)}"
    return f"{key}-{int(last)}" if last and int(last) > int(first) else key


def parse_reference(reference: str) -> str | None:
    match = _REFERENCE.fullmatch(reference)
    return verse_key(*match.groups()) if match else None


def span_label(first: str, last: str) -> str:
    """One name for the verses from key `first` to key `last`."""
    start, end = KEY.fullmatch(first), KEY.fullmatch(last)
    if first == last:
        return first
    if not start or not end or start[1] != end[1]:
        return f"{first}-{last}"
    chapter = "" if start[2] == end[2] else f"{end[2]}:"
    return f"{start[1]} {start[2]}:{start[3]}-{chapter}{end[4] or end[3]}"
