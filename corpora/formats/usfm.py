"""USFM, read in one pass. Whatever is no marker or attribute goes into a verse or is listed as left out."""

import re
from functools import lru_cache

from corpora.errors import InputError
from corpora.formats import markers
from corpora.formats.reading import Passage, Reading, Reason
from corpora.formats.references import DIRECTION_MARKS, book_code, parse_reference, split_verse_number
from corpora.io.files import PathLike

_START = re.compile(r"^\s?\\(?:id\s+\w|[cv] \d)", re.M)
_BOOK = re.compile(r"\\id(?![a-z])\s*(\w{0,3})")
# The space after an opening marker belongs to it. In "\v1" the digit is the verse's number.
_MARKER = re.compile(r"\\([cv](?=\d)|\+?(?:z[a-zA-Z\d_-]*+|[a-z]++\d*+(?:-[se\d])?+)\*?|\*)(?:(?<!\*)[ \t])?")
_CHAPTER = re.compile(rf"[\s{DIRECTION_MARKS}]*(\d{{1,5}})(?!\d)[.{DIRECTION_MARKS}]*")
_SOFT_BREAK = re.compile("(?<!:)//")


def is_usfm(text: str) -> bool:
    """Whether a line near the start of the text has a book, chapter or verse marker."""
    return bool(_START.search(text, 0, 10_000))


def read_usfm(text: str, path: PathLike) -> Reading:
    """The verses of one or more books."""
    before, *books = _BOOK.split(text)
    if "\\v " in before:
        raise InputError("has verses but no \\id line; begin it with the book's code, as in \\id MAT", path)
    reading = Reading.of([Passage(f"the start of {path}", Reason.OUTSIDE, pieces=[before])])
    for code, body in zip(books[::2], books[1::2], strict=True):
        reading.extend(_Book(book_code(code), body).read())
    return reading


@lru_cache(maxsize=1024)
def _parse_marker(marker: str) -> tuple[str, bool]:
    """A marker's name, and whether it leaves the text as it is: a style, a milestone or a user's marker."""
    name = markers.base_name(marker)
    return name, name in markers.CHARACTERS or not name or name[0] == "z" or marker.endswith(("-s", "-e"))


class _Book:
    """The state of reading one book. Text goes to the open span, else the open heading, else the verse."""

    def __init__(self, code: str, body: str) -> None:
        body = _SOFT_BREAK.sub(" ", markers.ATTRIBUTES.sub("", body)).replace("~", " ")
        pieces = _MARKER.split(body)
        self.markers, self.texts = ["id", *pieces[1::2]], pieces[::2]
        self.code, self.chapter = code, 1
        numbers = (_CHAPTER.match(t) for m, t in zip(self.markers, self.texts, strict=True) if m == "c")
        self.marked_chapters = {int(match[1]) for match in numbers if match}
        self.keys: set[str] = set()
        self.passages: list[Passage] = []
        self.notes: list[str] = []
        self.outside = Reason.INTRODUCTION if markers.PERIPHERALS.fullmatch(code) else Reason.OUTSIDE
        self.verse = self._open(code, self.outside)
        self.heading: Passage | None = None
        self.span: Passage | None = None
        self.span_name = ""

    def read(self) -> Reading:
        """Go through the book's markers, and gather its verses and omissions."""
        pieces = self.verse.pieces
        for marker, text in zip(self.markers, self.texts, strict=True):
            name, is_plain = _parse_marker(marker)
            if not is_plain:
                text = self._close(name, text) if marker[-1] == "*" else self._start(name, marker, text)
                pieces = (self.span or self.heading or self.verse).pieces
            if self.heading and not self.span and "\n" in text:
                pieces = self._after_line_end(self.heading, text)
            else:
                pieces.append(text)
        self._abandon_span()
        return Reading.of(self.passages, self.notes)

    def _open(self, place: str, reason: Reason | None, part: str = "") -> Passage:
        self.passages.append(Passage(place, reason, part))
        return self.passages[-1]

    def _after_line_end(self, heading: Passage, text: str) -> list[str]:
        """Add text that runs over a line end to a heading, and return the list that takes further text.

        By USFM's rules an unmarked line continues the heading. Inside a verse it may be verse text whose
        marker is missing, so it gets a reason of its own, which the user is warned of.
        """
        line, _, rest = text.partition("\n")
        heading.pieces += [line, " "]
        if self.verse.reason is None:
            heading = self.heading = self._open(heading.place, Reason.AFTER_HEADING)
        heading.pieces.append(rest)
        return heading.pieces

    def _abandon_span(self) -> None:
        """End a span that lacks its closing marker. Nothing tells where the verse went on."""
        if self.span:
            self.span.reason, self.span = Reason.UNCLOSED, None

    def _close(self, name: str, text: str) -> str:
        if name == self.span_name:
            self.span = None
        return text

    def _start(self, name: str, marker: str, text: str) -> str:
        """Act on an opening marker, and give the text after it, less any number that belongs to it."""
        if name in ("c", "v"):
            self._abandon_span()
            self.heading = None
            return self._start_chapter(text) if name == "c" else self._start_verse(text)
        if name == "esbe":
            return self._close("esb", " " + text)
        is_paragraph = name in markers.PARAGRAPHS or name in markers.OTHER_PARAGRAPHS
        if name == self.span_name or (is_paragraph and self.span_name != "esb"):  # a sidebar has paragraphs
            self._abandon_span()
        place = self.verse.place
        if name not in markers.KNOWN or (name in markers.NOTE_PARTS and not self.span):
            self._open(place, Reason.UNKNOWN_MARKER).pieces.append(f"\\{marker}")
        elif self.span:
            pass
        elif name in markers.OTHER_SPANS:
            self.span, self.span_name = self._open(place, markers.OTHER_SPANS[name]), name
        elif is_paragraph:
            reason = markers.OTHER_PARAGRAPHS.get(name)
            self.heading = self._open(place, reason) if reason else None
        return " " + text

    def _start_chapter(self, text: str) -> str:
        match = _CHAPTER.match(text)
        self.chapter = int(match[1]) if match else self.chapter + 1
        self.verse = self._open(f"{self.code} chapter {self.chapter}", self.outside)
        return text[match.end() :] if match else text

    def _start_verse(self, text: str) -> str:
        number, text = split_verse_number(text)
        found = parse_reference(f"{self.code} {self.chapter}:{number}")
        if found and self._starts_again(*found):
            self.chapter += 1
            self.notes.append(f"verses start again after {self.verse.place}; a missing \\c was assumed")
            found = parse_reference(f"{self.code} {self.chapter}:{number}")
        if not found:
            self.verse = self._open(f"{self.code} chapter {self.chapter}", Reason.BAD_KEY)
            return f"{number} {text}"
        key, part = found
        self.keys.add(key)
        self.verse = self._open(key, None, part)
        if len(part) > 1 or part.isupper():  # as in "\v 1In the beginning"
            self._open(key, Reason.IN_NUMBER).pieces.append(part)
        return text

    def _starts_again(self, key: str, part: str) -> bool:
        """Whether this is a second verse 1, and the number of the next chapter is free for it."""
        is_first = key.partition("-")[0].endswith(":1") and not part
        is_repeated = key in self.keys and key != self.verse.place
        return is_first and is_repeated and self.chapter + 1 not in self.marked_chapters
