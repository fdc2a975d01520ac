"""Reading a text in any format, as verses or lines. The content tells the format."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from corpora.errors import InputError
from corpora.formats import tables
from corpora.formats.conllu import is_conllu
from corpora.formats.ebible import is_ebible, read_ebible
from corpora.formats.reading import ROUTINE, Omission, Reading, Reason, by_reason, describe
from corpora.formats.stray_markup import closed_tags, strip_markup
from corpora.formats.tmx import read_tmx
from corpora.formats.usfm import is_usfm, read_usfm
from corpora.formats.xml_bibles import read_xml
from corpora.formats.xml_tree import parse_xml
from corpora.io.files import PathLike, decode, is_folder_or_zip, read_bytes, read_members
from corpora.limits import MAX_LINE
from corpora.spelling import is_sign, nfc

Side = Literal["source", "target"]

_BOOK_FILES = (".sfm", ".usfm", ".ptx", ".usx")
_XML = re.compile(rb"[\s\x80-\xff]*<(?:\?xml|!DOCTYPE|!--|html|cesDoc|osis|usx|usfx|tmx|XMLBIBLE)", re.I)
_SHOWN_NOTES = 5
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Verses:
    """Texts under distinct keys such as "GEN 1:1". Plain lines are not `keyed`: they go by line number."""

    keys: Sequence[str]
    texts: Sequence[str]
    path: PathLike = "<text>"
    keyed: bool = True
    format: str = "verses"
    notes: Sequence[str] = ()  # what reading assumed in order to keep some text
    left_out: Sequence[Omission] = ()  # all the text of the file that is in no verse

    def __post_init__(self) -> None:
        if len(self.keys) != len(self.texts) or len(set(self.keys)) != len(self.keys):
            raise InputError("needs a key of its own for each text", self.path)
        if not any(map(str.strip, self.texts)):
            problems = ["holds no text", *self.warnings[:1], "give a file of verses or lines"]
            raise InputError("; ".join(problems), self.path)
        if max(map(len, self.texts)) > MAX_LINE:
            key = next(key for key, text in zip(self.keys, self.texts, strict=True) if len(text) > MAX_LINE)
            place = f"{'verse' if self.keyed else 'line'} {key}"
            raise InputError(f"{place} passes the limit of {MAX_LINE:,} characters; split it", self.path)

    @property
    def warnings(self) -> list[str]:
        """A few lines on what was assumed, and on what was left out although it may be text."""
        groups = by_reason(omission for omission in self.left_out if omission.reason not in ROUTINE)
        rest = len(self.notes) - _SHOWN_NOTES
        more = [f"and so in {rest:,} more places"] if rest > 0 else []
        return [*self.notes[:_SHOWN_NOTES], *more, *map(describe, groups.values())]

    @classmethod
    def of_lines(
        cls,
        lines: Sequence[str],
        path: PathLike = "<text>",
        format: str = "lines",
        left_out: Sequence[Omission] = (),
    ) -> Self:
        """Make verses of plain lines, with their line numbers as keys."""
        keys = list(map(str, range(1, len(lines) + 1)))
        return cls(keys, list(map(nfc, lines)), path, False, format, (), left_out)

    @classmethod
    def of_reading(cls, reading: Reading, path: PathLike, format: str) -> Self:
        """Join the rows of each verse: those that follow each other, and parts such as 4b anywhere."""
        pieces: dict[str, list[str]] = {}
        parts: set[tuple[str, str]] = set()
        left_out, previous = list(reading.left_out), ""
        tags = closed_tags(text for _, _, text in reading.rows)
        for key, part, text in reading.rows:
            if "<" in text or "\\" in text or "*" in text or "&" in text:
                text = strip_markup(key, text, tags, left_out)
            if not text:
                continue
            text, is_new_part = nfc(text), part and (key, part) not in parts
            if key not in pieces:
                pieces[key] = [text]
            elif not is_new_part and pieces[key] == [text]:
                left_out.append(Omission(key, text, Reason.COPY))
                continue
            elif is_new_part or key == previous:
                pieces[key].append(text)
            else:
                left_out.append(Omission(key, text, Reason.REPEATED))
                key = ""
            if part:
                parts.add((key, part))
            previous = key
        repeated = [omission.place for omission in left_out if omission.reason is Reason.REPEATED]
        if len(repeated) > 10 + len(pieces) // 10:
            problem = f"has {len(repeated):,} keys twice, first {repeated[0]}; keep one translation in a file"
            raise InputError(f"{problem}, and mark each chapter", path)
        texts = {key: " ".join(rows) for key, rows in pieces.items()}
        # A verse that is only punctuation, such as "...", stands for one that is not translated.
        for key in [key for key, text in texts.items() if is_sign(text)]:
            left_out.append(Omission(key, texts.pop(key), Reason.PLACEHOLDER))
        return cls(list(texts), list(texts.values()), path, True, format, reading.notes, left_out)


def read_verses(path: PathLike, encoding: str = "utf-8", side: Side | None = None) -> Verses:
    """Read a text from a file, or from a folder or zip of books, and log what was left out.

    `side` chooses one text from a file that holds both texts of a pair.
    """
    content = read_content(path, encoding, side)
    if isinstance(content, Verses):
        return content
    if is_conllu(content):
        raise InputError("is a treebank, where a text is needed; check the order of the files", path)
    lines = _lines(content)
    if pairs := tables.read_pairs(lines, path):
        (columns, header), column = pairs, _column(side, path)
        left_out = [Omission("line 1", header[column], Reason.HEADER)] if header else []
        return _log_omissions(Verses.of_lines(columns[column], path, "pairs", left_out))
    if ".csv" in Path(path).suffixes:
        raise InputError("has no verse keys and no tabs; save it as tab-separated text", path)
    return Verses.of_lines(list(map(str.strip, lines)), path)


def read_content(path: PathLike, encoding: str = "utf-8", side: Side | None = None) -> Verses | str:
    """The verses of a file that has keys or markup, and the plain text of any other."""
    if is_folder_or_zip(path):
        return _log_omissions(_read_books(path, encoding))
    data = read_bytes(path)
    if _is_xml(data):
        root = parse_xml(data if encoding == "utf-8" else decode(data, encoding, path), path)
        if root.tag == "tmx":
            lines, left_out = read_tmx(root, _column(side, path), path)
            return _log_omissions(Verses.of_lines(lines, path, "TMX", left_out))
        format = root.tag.removesuffix("Doc").upper()
        return _log_omissions(Verses.of_reading(read_xml(root, path), path, format))
    text = decode(data, encoding, path)
    verses = None if is_conllu(text) else _keyed_verses(text, path)
    return _log_omissions(verses) if verses else text


def _log_omissions(verses: Verses) -> Verses:
    """Tell the user what was left out. This is done on reading, so that no command can forget it."""
    groups = by_reason(verses.left_out)
    if routine := [f"{reason} ({len(group):,})" for reason, group in groups.items() if reason in ROUTINE]:
        _log.info("%s: not read as text: %s", verses.path, ", ".join(routine))
    for warning in verses.warnings:
        _log.warning("%s: %s", verses.path, warning)
    return verses


def _is_xml(data: bytes) -> bool:
    return bool(_XML.match(data[:200].replace(b"\0", b"")))  # TMX is often UTF-16


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def _keyed_verses(text: str, path: PathLike) -> Verses | None:
    if is_usfm(text):
        return Verses.of_reading(read_usfm(text, path), path, "USFM")
    lines = list(map(str.strip, _lines(text)))
    if keyed := tables.read_keyed(lines, path):
        return Verses.of_reading(keyed, path, "keyed TSV")
    if any(lines) and is_ebible(lines):
        return Verses.of_reading(read_ebible(lines, path), path, "eBible")
    return None


def _column(side: Side | None, path: PathLike) -> int:
    if side is None:
        raise InputError("holds two texts side by side, where one is needed; give one of them", path)
    return int(side == "target")


def _read_books(path: PathLike, encoding: str) -> Verses:
    files = read_members(path, _BOOK_FILES)
    if not files:
        raise InputError(f"holds no book ({', '.join(_BOOK_FILES)}); name a Paratext folder or a file", path)
    reading = Reading()
    for name, data in files.items():
        if _is_xml(data):
            reading.extend(read_xml(parse_xml(data, name), name))
        else:
            reading.extend(read_usfm(decode(data, encoding, name), name))
    return Verses.of_reading(reading, path, "USFM")
