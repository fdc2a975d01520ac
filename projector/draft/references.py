"""UD's names for verses and for the sentences in them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from urllib.parse import quote

from corpora.formats.references import BOOKS, KEY

# UD's Bibles abbreviate as OSIS does, in capitals. The names are in the order of `BOOKS`.
_ABBREVIATIONS = """
GEN EXOD LEV NUM DEUT JOSH JUDG RUTH 1SAM 2SAM 1KGS 2KGS 1CHR 2CHR EZRA NEH ESTH JOB PS PROV ECCL SONG
ISA JER LAM EZEK DAN HOS JOEL AMOS OBAD JONAH MIC NAH HAB ZEPH HAG ZECH MAL MATT MARK LUKE JOHN ACTS ROM
1COR 2COR GAL EPH PHIL COL 1THESS 2THESS 1TIM 2TIM TITUS PHLM HEB JAS 1PET 2PET 1JOHN 2JOHN 3JOHN JUDE
REV TOB JDT WIS SIR BAR 1MACC 2MACC"""
_BOOKS = dict(zip(BOOKS, _ABBREVIATIONS.split(), strict=True))


def reference(key: str) -> str:
    """UD's name for a verse: MATT_1.2 for "MAT 1:2". Any other key is only escaped, to be valid in an id."""
    if not (match := KEY.fullmatch(key)):
        return quote(key, safe=":")
    book, chapter, first, last = match.groups()
    return f"{_BOOKS.get(book, book)}_{chapter}.{first}" + (f"-{last}" if last else "")


def _ordinals(names: Sequence[str]) -> list[int]:
    """1 where a name comes for the first time, 2 the second time, and so on."""
    counters: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    return [next(counters[name]) for name in names]


def sentence_ids(references: Sequence[str]) -> list[str]:
    """An id for each sentence, from its verse. It does not change when other verses do."""
    return [f"{name}-s{n}" for name, n in zip(references, _ordinals(references), strict=True)]


def parallel_ids(keys: Sequence[str]) -> list[str]:
    """bible/matt-1-2/part1 for each sentence, from its verse's key; empty outside the Bible."""
    verses = [
        f"bible/{_BOOKS[m[1]].lower()}-{m[2]}-{m[3]}" if m and m[1] in _BOOKS else ""
        for m in map(KEY.fullmatch, keys)
    ]
    sizes = Counter(verses)
    return [
        f"{verse}/part{n}" if verse and sizes[verse] > 1 else verse
        for verse, n in zip(verses, _ordinals(verses), strict=True)
    ]
