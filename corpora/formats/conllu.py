"""CoNLL-U, split straight into columns: the conllu package is far slower and drops plain comments."""

from collections.abc import Iterable

import conllu
import numpy as np

from corpora.errors import InputError
from corpora.files import PathLike, read_text, write_text
from corpora.ragged import offsets_of
from corpora.text import Column
from corpora.treebank import UNKNOWN, Extras, Treebank

FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")


def parse_conllu(text: str, path: PathLike = "<text>") -> Treebank:
    words: list[str] = []
    lengths: list[int] = []
    extras: list[Extras] = []
    others: list[tuple[int, str]] = []
    length = 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if not line:
            if length:
                lengths.append(length)
                extras.append(tuple(others))
                others, length = [], 0
        elif line[0] == "#":
            others.append((length, line))
        elif line.count("\t") != len(FIELDS) - 1:
            raise InputError("a CoNLL-U line needs ten columns with tabs between them", path, number)
        elif line[: line.index("\t")].isdigit():
            words.append(line)
            length += 1
        else:
            others.append((length, line))
    if not words:
        raise InputError("holds no sentence; give a CoNLL-U file", path)
    cells = "\t".join(words).split("\t")
    columns = {name: Column.of(cells[i :: len(FIELDS)]) for i, name in enumerate(FIELDS) if name != "id"}
    head = columns.pop("head").apply(lambda cell: UNKNOWN if cell == "_" else int(cell), np.int32)
    return Treebank(offsets_of(lengths), head=head, extras=extras, **columns)


def format_conllu(treebank: Treebank) -> str:
    numbers = np.array([*map(str, range(treebank.lengths.max(initial=0) + 1)), "_"], object)
    numeric = {"id": numbers[treebank.positions + 1].tolist(), "head": numbers[treebank.head].tolist()}
    columns = [numeric[name] if name in numeric else getattr(treebank, name).strings() for name in FIELDS]
    words = list(map("\t".join, zip(*columns, strict=True)))
    offsets = treebank.offsets.tolist()
    lines: list[str] = []
    for start, end, extras in zip(offsets, offsets[1:], treebank.extras, strict=False):
        done = start
        for before, line in extras:
            lines += words[done : start + before]
            lines.append(line)
            done = start + before
        lines += words[done:end]
        lines.append("")
    return "\n".join([*lines, ""])


def read_treebank(path: PathLike, encoding: str = "utf-8") -> Treebank:
    return parse_conllu(read_text(path, encoding), path)


def write_treebank(path: PathLike, treebank: Treebank) -> None:
    write_text(path, format_conllu(treebank))


def to_tokenlists(treebank: Treebank) -> conllu.SentenceList:
    return conllu.parse(format_conllu(treebank))


def from_tokenlists(sentences: Iterable[conllu.TokenList]) -> Treebank:
    return parse_conllu("".join(sentence.serialize() for sentence in sentences))
