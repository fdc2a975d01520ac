"""Tables that go to a spreadsheet and come back from one."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from corpora.errors import InputError
from corpora.io.files import PathLike, read_text, write_text

_FORMULA = tuple("=+-@")
_PROTECTED = re.compile(r"^'(?=[-=+@])")


def escape_formula(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would otherwise run as a formula."""
    return "'" + cell if cell.startswith(_FORMULA) else cell


def unescape_formula(cell: str) -> str:
    """Undo `escape_formula`."""
    return _PROTECTED.sub("", cell)


def write_sheet(path: PathLike, header: Sequence[str], *columns: Iterable[object]) -> None:
    """Write TSV. Pass a corpus's text through `escape_formula` first."""
    out = io.StringIO()
    writer = csv.writer(out, "excel-tab", lineterminator="\n")
    writer.writerow(header)
    writer.writerows(zip(*columns, strict=True))
    write_text(path, out.getvalue())


def read_sheet(path: PathLike, encoding: str = "utf-8") -> list[tuple[int, list[str]]]:
    """The line number and the cells of each row of TSV or CSV, but for empty rows and # comments."""
    text = read_text(path, encoding)
    lines = [line for line in text.split("\n") if not line.startswith("#")]
    separator = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    file = io.StringIO(text, newline=None)
    reader = csv.reader(file, delimiter=separator, strict=True, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        problem = f"no row of a table ({error}); close every quotation mark"
        raise InputError(problem, path, reader.line_num) from None
    return [
        (line, [unescape_formula(cell) for cell in cells])
        for line, cells in rows
        if any(cells) and not cells[0].startswith(("# ", "sep="))
    ]
