"""Reading a text in any format, as verses or lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from corpora.errors import InputError
from corpora.files import PathLike, read_text
from corpora.spelling import nfc


@dataclass(frozen=True)
class Verses:
    """Texts under distinct keys such as "GEN 1:1". Plain lines are not `keyed`: they go by line number."""

    keys: Sequence[str]
    texts: Sequence[str]
    path: PathLike = "<text>"
    keyed: bool = True

    @classmethod
    def of_lines(cls, lines: Sequence[str], path: PathLike = "<text>") -> Self:
        return cls([str(number + 1) for number in range(len(lines))], lines, path, keyed=False)


def read_verses(path: PathLike, encoding: str = "utf-8", side: str | None = None) -> Verses:
    lines = nfc(read_text(path, encoding)).removesuffix("\n").split("\n")
    if not any(map(str.strip, lines)):
        raise InputError("holds no text; give a file of verses or lines", path)
    if re.match(r"\w+ \d+:\d+\t", lines[0]):
        rows = [line.partition("\t") for line in lines if line]
        return Verses([row[0] for row in rows], [row[2] for row in rows], path)
    return Verses.of_lines(lines, path)
