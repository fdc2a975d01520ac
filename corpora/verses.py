"""Reading a text in any format, as verses or lines. The content tells the format."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from corpora.errors import InputError
from corpora.files import PathLike, decode, has_members, read_bytes, read_members
from corpora.formats import tables
from corpora.formats.conllu import is_conllu
from corpora.formats.ebible import ebible_rows, is_ebible
from corpora.limits import MAX_LINE
from corpora.spelling import nfc

Side = Literal["source", "target"]

_BOOK_FILES = (".sfm", ".usfm", ".ptx", ".usx")
_XML = re.compile(rb"[\s\x80-\xff]*<(?:\?xml|!DOCTYPE|!--|html|cesDoc|osis|usx|usfx|tmx|XMLBIBLE)", re.I)
_USFM = re.compile(r"^\s?\\(?:id \w|[cv] \d)", re.M)
# What converters leave behind: tags, notes and captions in backslash markers, such markers, note callers.
_LEFTOVERS = re.compile(
    r"</?[A-Za-z]\w{0,9} ?/?>|\\([fx]) .{0,999}?\\\1\*|(?:\bic)?\\is .{0,999}?(?:\\ie|$)"
    r"|\\\+?[a-z]{1,4}\d?\*?|\*f[a-z]{1,2}\*"
)


@dataclass(frozen=True)
class Verses:
    """Texts under distinct keys such as "GEN 1:1". Plain lines are not `keyed`: they go by line number."""

    keys: Sequence[str]
    texts: Sequence[str]
    path: PathLike = "<text>"
    keyed: bool = True
    format: str = "verses"
    notes: Sequence[str] = ()  # what reading passed over or joined

    def __post_init__(self) -> None:
        if len(self.keys) != len(self.texts) or len(set(self.keys)) != len(self.keys):
            raise InputError("needs a key of its own for each text", self.path)
        if not any(map(str.strip, self.texts)):
            raise InputError("holds no text; give a file of verses or lines", self.path)
        if max(map(len, self.texts)) > MAX_LINE:
            key = next(key for key, text in zip(self.keys, self.texts, strict=True) if len(text) > MAX_LINE)
            place = f"{'verse' if self.keyed else 'line'} {key}"
            raise InputError(f"{place} passes the limit of {MAX_LINE:,} characters; split it", self.path)

    @classmethod
    def of_lines(cls, lines: Sequence[str], path: PathLike = "<text>", format: str = "lines") -> Self:
        return cls(list(map(str, range(1, len(lines) + 1))), list(map(nfc, lines)), path, False, format)

    @classmethod
    def of_rows(
        cls, rows: Iterable[tuple[str, str]], path: PathLike, format: str, notes: Sequence[str] = ()
    ) -> Self:
        """Blank verses are dropped. A key that comes again at once goes on, as verse 4b does after 4a."""
        texts: dict[str, str] = {}
        repeated, previous = [], None
        for key, text in rows:
            if "<" in text or "\\" in text or "*" in text:
                text = _LEFTOVERS.sub(_gap, text).strip()
            text = nfc(text)
            if not text or texts.get(key) == text:
                continue
            if key not in texts:
                texts[key] = text
            elif key == previous:
                texts[key] += " " + text
            else:
                repeated.append(key)
                key = ""
            previous = key
        if len(repeated) > 10 + len(texts) // 10:
            problem = f"has {len(repeated):,} keys twice, first {repeated[0]}; keep one translation in a file"
            raise InputError(problem, path)
        notes = [*notes, *(f"{key} comes again with another text; the first was kept" for key in repeated)]
        return cls(list(texts), list(texts.values()), path, True, format, notes)


def _gap(markup: re.Match[str]) -> str:
    """Markup that stands between two words keeps them apart."""
    return " " if markup.string[markup.end() : markup.end() + 1].isalnum() else ""


def read_verses(path: PathLike, encoding: str = "utf-8", side: Side | None = None) -> Verses:
    """A file, or a folder or zip of books. `side` chooses from a file that holds both texts of a pair."""
    content = read_content(path, encoding, side)
    if isinstance(content, Verses):
        return content
    if is_conllu(content):
        raise InputError("is a treebank, where a text is needed; check the order of the files", path)
    lines = _lines(content)
    if pairs := tables.paired_rows(lines, path):
        return _one_side(pairs, side, path, "pairs")
    if ".csv" in Path(path).suffixes:
        raise InputError("has no verse keys and no tabs; save it as tab-separated text", path)
    return Verses.of_lines(list(map(str.strip, lines)), path)


def read_content(path: PathLike, encoding: str = "utf-8", side: Side | None = None) -> Verses | str:
    """The verses of a file that has keys or markup, and the plain text of any other."""
    if has_members(path):
        return _read_books(path, encoding)
    data = read_bytes(path)
    if _is_xml(data):
        from corpora.formats import markup

        root = markup.parse_xml(data if encoding == "utf-8" else decode(data, encoding, path), path)
        if root.tag == "tmx":
            return _one_side(markup.tmx_rows(root, path), side, path, "TMX")
        return Verses.of_rows(markup.xml_rows(root, path), path, root.tag.removesuffix("Doc").upper())
    text = decode(data, encoding, path)
    return text if is_conllu(text) else _keyed_verses(text, path) or text


def _is_xml(data: bytes) -> bool:
    return bool(_XML.match(data[:200].replace(b"\0", b"")))  # TMX is often UTF-16


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def _keyed_verses(text: str, path: PathLike) -> Verses | None:
    if _USFM.search(text, 0, 10_000):
        from corpora.formats import markup

        return Verses.of_rows(markup.usfm_rows(text, path), path, "USFM")
    lines = list(map(str.strip, _lines(text)))
    if keyed := tables.keyed_rows(lines, path):
        return Verses.of_rows(keyed[0], path, "keyed TSV", keyed[1])
    if any(lines) and is_ebible(lines):
        return Verses.of_rows(ebible_rows(lines, path), path, "eBible")
    return None


def _one_side(pairs: list[tuple[str, str]], side: Side | None, path: PathLike, format: str) -> Verses:
    if side is None:
        raise InputError("holds two texts side by side, where one is needed; give one of them", path)
    return Verses.of_lines([pair[side == "target"] for pair in pairs], path, format)


def _read_books(path: PathLike, encoding: str) -> Verses:
    from corpora.formats import markup

    files = read_members(path, _BOOK_FILES)
    if not files:
        raise InputError(f"holds no book ({', '.join(_BOOK_FILES)}); name a Paratext folder or a file", path)
    rows = []
    for name, data in files.items():
        if _is_xml(data):
            rows += markup.xml_rows(markup.parse_xml(data, name), name)
        else:
            rows += markup.usfm_rows(decode(data, encoding, name), name)
    return Verses.of_rows(rows, path, "USFM")
