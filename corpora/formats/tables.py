"""Texts with a row per line: a key and a verse, or a source and a target."""

import re
from itertools import islice

from corpora.errors import InputError
from corpora.files import PathLike
from corpora.references import BOOKS, REFERENCE, book_code, verse_key

Rows = list[tuple[str, str]]

_KEYED = re.compile(rf'"?(?:b\.)?{REFERENCE}"?(?: *([\t,;|])| +|$)', re.I)
_BARE_KEY = re.compile(r"[1-4A-Z][A-Z]{2} \d+:\d+$")  # as in a Bible whose verses are mostly blank
_LAST_KEY = re.compile(rf".*\t{REFERENCE}$", re.I)
_NUMBERED = re.compile(r"([0-6]\d)(\d{3})(\d{3})(?:\t|$)")  # 40001001, as in the Parallel Bible Corpus
_IDENTIFIED = re.compile(r"([\w.:/#-]*\d[\w.:/#-]*) *(?:\t|$)")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_HEADING = re.compile(
    r"(?i:source|target|src|tgt|trg|original|translation)(?:[ _]\w+)?|[a-z]{2,3}(?:[-_][A-Z]{2})?"
)
_LINKS = re.compile(r"[\d\sp?-]*")
_BARS = "|||"
_TITLE_LINES = 5


def _sample(lines: list[str]) -> list[str]:
    """Lines from all over the file."""
    filled = [line for line in lines if line and line[0] != "#"]
    return filled[:: len(filled) // 200 + 1]


def _mostly(test: "re.Pattern[str] | str", sample: list[str], share: float = 0.5) -> bool:
    hits = (test in line if isinstance(test, str) else bool(test.match(line)) for line in sample)
    return bool(sample) and sum(hits) >= share * len(sample)


def _key_pattern(sample: list[str]) -> re.Pattern[str] | None:
    if _mostly("\t", sample):
        return next(
            (pattern for pattern in (_KEYED, _NUMBERED, _IDENTIFIED) if _mostly(pattern, sample)), None
        )
    # With no tab after it, a key could be the start of a sentence, as in "At 10:30 we left".
    verses = sum(book_code(match[1]) in BOOKS for match in map(_KEYED.match, sample) if match)
    return _KEYED if verses >= max(3, len(sample) / 2) or _mostly(_BARE_KEY, sample) else None


def keyed_rows(lines: list[str], path: PathLike) -> tuple[Rows, list[str]] | None:
    """Keys and texts, and a note on each heading that was passed over; None if the lines have no keys."""
    sample = _sample(lines)
    if not (pattern := _key_pattern(sample)):
        return None
    keys: list[str] = []
    texts: list[str] = []
    notes: list[str] = []
    for number, line in enumerate(lines, 1):
        if match := pattern.match(line):
            keys.append(verse_key(*match.groups()[:4]) if pattern is _KEYED else _other_key(match))
            texts.append(line[match.end() :].lstrip())
        elif line.strip(',;"\t') and line[0] != "#":
            if keys or len(notes) == _TITLE_LINES:
                remedy = "write the key, as in GEN 1:1, a tab and the text"
                raise InputError(f"{line[:30]!r} starts with no verse key; {remedy}", path, number)
            notes.append(f"line {number} was taken for a heading: {line[:60]}")
    separator = next((m[5] for m in map(_KEYED.match, sample) if m and m[5]), "\t")
    return list(zip(keys, _last_column(texts, separator, path), strict=True)), notes


def _other_key(match: re.Match[str]) -> str:
    if match.re is _IDENTIFIED:
        return match[1]
    return verse_key(
        dict(enumerate(islice(BOOKS, 66), 1)).get(int(match[1]), f"B{match[1]}"), match[2], match[3]
    )


def _last_column(texts: list[str], separator: str, path: PathLike) -> list[str]:
    if separator != "\t":
        texts = [text.rstrip(separator) if text.endswith('"' + separator) else text for text in texts]
    elif _mostly("\t", _sample(texts)):
        raise InputError("has several columns after the verse key; keep the key and one text", path)
    return _unquoted(texts, separator)


def _unquoted(cells: list[str], separator: str = "\t") -> list[str]:
    """Undo a spreadsheet's quoting. Verses often start with a quote of their own, so all must agree."""
    if not all(_QUOTED.fullmatch(cell) for cell in cells if '"' in cell):
        return cells
    if (
        separator == "\t"
        and not any('""' in cell for cell in cells)
        and not all(c[0] == '"' for c in cells if c)
    ):
        return cells
    return [cell[1:-1].replace('""', '"') if '"' in cell else cell for cell in cells]


def paired_rows(raw_lines: list[str], path: PathLike) -> Rows | None:
    """Sources and targets; None if the lines hold one text."""
    sample = _sample(list(map(str.strip, raw_lines)))
    separator = next((s for s in (_BARS, "\t") if _mostly(s, sample, 0.6)), None)
    if separator is None:
        return None
    if _mostly(_LAST_KEY, sample):
        raise InputError("has its verse keys in the last column; put them first", path)
    cells: list[str] = []
    for number, line in enumerate(raw_lines, 1):
        row = line.split(separator)
        if not line or line.isspace() or (not cells and separator == "\t" and _is_heading(row)):
            continue
        if len(row) < 2 or (len(row) > 2 and not all(map(_LINKS.fullmatch, row[2:]))):  # links may follow
            name = "a tab" if separator == "\t" else _BARS
            raise InputError(f"is no pair of texts; write the source, {name} and the target", path, number)
        cells += row[:2]
    cells = _unquoted(list(map(str.strip, cells)))
    return list(zip(cells[::2], cells[1::2], strict=True))


def _is_heading(cells: list[str]) -> bool:
    return len(cells) > 1 and all(_HEADING.fullmatch(cell.strip('" ')) for cell in cells[:2])
