"""eBible text: a line for each verse of the Original versification, with no ids."""

from functools import cache
from importlib.resources import files

from corpora.errors import InputError
from corpora.formats.reading import Reading
from corpora.formats.references import span_label
from corpora.io.files import PathLike

LINES = 41_899
_OLD_TESTAMENT = 23_213  # lines, all blank in a New Testament
_RANGE = "<range>"


@cache
def verse_list() -> list[str]:
    """The key of each line, from the number of verses in each chapter."""
    books = map(str.split, files(__package__).joinpath("original_versification.txt").read_text().splitlines())
    return [
        f"{book} {chapter}:{verse + 1}"
        for book, *chapters in books
        for chapter, verses in enumerate(chapters, 1)
        for verse in range(int(verses))
    ]


def is_ebible(lines: list[str]) -> bool:
    """Whether the lines are eBible text.

    No translation has every book of the list, so a file of the right length must also have many blank lines.
    """
    if _RANGE in lines or (len(lines) > _OLD_TESTAMENT and not any(lines[:_OLD_TESTAMENT])):
        return True
    return len(lines) >= LINES and not any(lines[LINES:]) and lines.count("") > 1000


def read_ebible(lines: list[str], path: PathLike) -> Reading:
    """Give each line its verse key. A `<range>` line extends the key of the verse before it."""
    keys = verse_list()
    end = max(number for number, line in enumerate(lines, 1) if line)
    # An editor may have cut blank lines at the end. Then the text still stops where a book does.
    if end > LINES or (len(lines) < LINES and not keys[end].endswith(" 1:1")):
        problem = f"looks like eBible text, but has {len(lines):,} lines, not {LINES:,}; keep its blank lines"
        raise InputError(problem, path)
    rows: list[tuple[str, str, str]] = []
    for key, line in zip(keys, lines, strict=False):
        if line != _RANGE:
            rows.append((key, "", line))
        elif rows and rows[-1][0].startswith(key[: key.index(":") + 1]):
            rows[-1] = span_label(rows[-1][0], key), "", rows[-1][2]
    return Reading(rows)
