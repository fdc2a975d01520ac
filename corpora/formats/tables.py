"""Texts with a row per line: a key and a verse, or a source and a target."""

import re
from collections import Counter
from itertools import islice

from corpora.errors import InputError
from corpora.formats.reading import Omission, Reading, Reason
from corpora.formats.references import BOOKS, REFERENCE, book_code, verse_key, without_direction_marks
from corpora.io.files import PathLike

_KEYED = re.compile(rf'"?(?:b\.)?{REFERENCE}"?(?: *([\t,;|])| +|$)', re.I)
_PLAIN_KEY = re.compile(" [1-9][0-9]{0,3}:[1-9][0-9]{0,3}")
_BARE_KEY = re.compile(r"[1-6A-Z][A-Z]{2} \d+:\d+$")  # as in a Bible whose verses are mostly blank
_LAST_KEY = re.compile(rf".*\t{REFERENCE}$", re.I)
_NUMBERED = re.compile(r"([0-6]\d)(\d{3})(\d{3})(?:\t|$)")  # 40001001, as in the Parallel Bible Corpus
_IDENTIFIED = re.compile(r'"?(?=[\w.:/#-]*?\d)([\w.:/#-]++)"? *(?:\t|$)')
_ODD_KEY = re.compile(r"[^\t]{1,40}\t|\w{1,20}[ .]\d+[:.]")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
# A bare language code could be a word, as in "sun<TAB>sol", and so makes no header.
_HEADER = re.compile(
    r"(?i:source|target|src|tgt|trg|original|translation)(?:[ _]\w+)?|[a-z]{2,3}[-_][A-Z]{2}"
)
_LINKS = re.compile(r"(?:[\d\s?-]|(?<=\d)p)*+")
_BARS = "|||"
_TITLE_LINES = 5
_NUMBERED_BOOKS = dict(enumerate(islice(BOOKS, 66), 1))

_Split = tuple[list[tuple[str, str, str]], list[Omission]]  # the `rows` and `left_out` of a `Reading`


def _sample(lines: list[str]) -> list[str]:
    """Lines from all over the file."""
    filled = [line for line in lines if line and line[0] != "#"]
    return filled[:: len(filled) // 200 + 1]


def _mostly(test: "re.Pattern[str] | str", sample: list[str], share: float = 0.5) -> bool:
    hits = (test in line if isinstance(test, str) else bool(test.match(line)) for line in sample)
    return bool(sample) and sum(hits) >= share * len(sample)


def _key_pattern(sample: list[str]) -> re.Pattern[str] | None:
    if _mostly("\t", sample):
        return next((key for key in (_KEYED, _NUMBERED, _IDENTIFIED) if _mostly(key, sample)), None)
    # With no tab after it, a key could be the start of a sentence, as in "At 10:30 we left".
    verses = sum(book_code(match[1]) in BOOKS for match in map(_KEYED.match, sample) if match)
    return _KEYED if verses >= max(3, len(sample) / 2) or _mostly(_BARE_KEY, sample) else None


def read_keyed(lines: list[str], path: PathLike) -> Reading | None:
    """The rows of a text with a key on each line; None if the lines have no keys."""
    sample = [without_direction_marks(line) for line in _sample(lines)]
    if not (pattern := _key_pattern(sample)):
        return None
    rows, left_out = _split_ids(lines) if pattern is _IDENTIFIED else _split_references(lines, pattern, path)
    separator = next((m[6] for m in map(_KEYED.match, sample) if m and m[6]), "\t")
    cells = [text for _, _, text in rows]
    if (texts := _last_column(cells, separator, path)) is not cells:
        rows = [(key, part, text) for (key, part, _), text in zip(rows, texts, strict=True)]
    return Reading(rows, left_out)


def _split_references(lines: list[str], pattern: re.Pattern[str], path: PathLike) -> _Split:
    """Split lines that start with a Bible reference into key, part and text, and list the other lines."""
    rows: list[tuple[str, str, str]] = []
    left_out = []
    titles = 0
    for number, line in enumerate(lines, 1):
        key, _, text = line.partition("\t")
        if key[:3] in BOOKS and _PLAIN_KEY.fullmatch(key, 3):  # nearly every line, and nothing to convert
            rows.append((key, "", text.lstrip()))
            continue
        match = pattern.match(line)
        if not match or (pattern is _KEYED and match[4]):  # a direction mark may have passed for a part
            match = pattern.match(line := without_direction_marks(line))
        if match:
            key = verse_key(*match.group(1, 2, 3, 5)) if pattern is _KEYED else _numbered_key(match)
            part = match[4] if pattern is _KEYED else ""
            rows.append((key, part, line[match.end() :].lstrip()))
            if len(part) > 1:  # as in "GEN 1:1In the beginning"
                left_out.append(Omission(key, part, Reason.IN_NUMBER))
        elif line.strip(',;"\t'):
            if line[0] == "#":
                reason = Reason.COMMENT
            elif not rows and titles < _TITLE_LINES:
                reason, titles = Reason.HEADER, titles + 1
            elif _ODD_KEY.match(line):
                reason = Reason.BAD_KEY
            else:
                remedy = "write the key, as in GEN 1:1, a tab and the text"
                raise InputError(f"{line[:30]!r} starts with no verse key; {remedy}", path, number)
            left_out.append(Omission(f"line {number}", line, reason))
    return rows, left_out


def _numbered_key(match: re.Match[str]) -> str:
    return verse_key(_NUMBERED_BOOKS.get(int(match[1]), f"B{match[1]}"), match[2], match[3])


def _split_ids(lines: list[str]) -> _Split:
    """Lines with ids of the user's own, or numbers. All are kept, since lists have titles and start again.

    An id that comes for the second time is "7~2", and lines without one are "unnumbered", "unnumbered~2".
    """
    rows: list[tuple[str, str, str]] = []
    left_out = []
    seen: Counter[str] = Counter()
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        match = _IDENTIFIED.match(line) or _IDENTIFIED.match(without_direction_marks(line))
        name, text = (match[1].rstrip("."), match.string[match.end() :]) if match else ("unnumbered", line)
        if not text:
            seen[name] += 1
            left_out.append(Omission(f"line {number}", line, Reason.BARE_KEY))
        elif not match and (line[0] == "#" or (not rows and "\t" in line)):
            left_out.append(Omission(f"line {number}", line, Reason.HEADER))
        else:
            seen[name] += 1
            rows.append((name if seen[name] == 1 else f"{name}~{seen[name]}", "", text.lstrip()))
    return rows, left_out


def _last_column(texts: list[str], separator: str, path: PathLike) -> list[str]:
    if separator != "\t":
        texts = [text.rstrip(separator) if text.endswith('"' + separator) else text for text in texts]
    elif _mostly("\t", _sample(texts)):
        raise InputError("has several columns after the verse key; keep the key and one text", path)
    return _unquote(texts, separator)


def _unquote(cells: list[str], separator: str = "\t") -> list[str]:
    """Undo a spreadsheet's quoting. Verses often start with a quote of their own, so all must agree."""
    if not all(_QUOTED.fullmatch(cell) for cell in cells if '"' in cell):
        return cells
    if separator == "\t" and not (any('""' in c for c in cells) or all(c[0] == '"' for c in cells if c)):
        return cells
    return [cell[1:-1].replace('""', '"') if '"' in cell else cell for cell in cells]


def read_pairs(raw_lines: list[str], path: PathLike) -> tuple[list[list[str]], list[str]] | None:
    """The source and target columns, and the cells of the header row; None if the lines hold one text.

    A blank line or a header row makes an empty pair, so that pair n is always line n.
    """
    sample = _sample(list(map(str.strip, raw_lines)))
    separator = next((s for s in (_BARS, "\t") if _mostly(s, sample, 0.6)), None)
    if separator is None:
        return None
    if _mostly(_LAST_KEY, sample):
        raise InputError("has its verse keys in the last column; put them first", path)
    cells: list[str] = []
    for number, line in enumerate(raw_lines, 1):
        row = line.split(separator) if line.strip() else ["", ""]
        if len(row) < 2 or not (number == 1 and _is_header(row) or all(map(_LINKS.fullmatch, row[2:]))):
            name = "a tab" if separator == "\t" else _BARS
            raise InputError(f"is no pair of texts; write the source, {name} and the target", path, number)
        cells += map(str.strip, row[:2])  # links may follow
    header = cells[:2] if separator == "\t" and _is_header(cells) else []
    cells = _unquote([""] * len(header) + cells[len(header) :])
    return [cells[::2], cells[1::2]], header


def _is_header(cells: list[str]) -> bool:
    return cells[0] != cells[1] and all(_HEADER.fullmatch(cell.strip('" ')) for cell in cells[:2])
