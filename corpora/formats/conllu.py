"""Reading and writing CoNLL-U, and reading CoNLL-U Plus and CoNLL-X.

Lines are split straight into columns, because the conllu package is far slower and drops some comments.
"""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count, islice
from pathlib import Path

import conllu
import numpy as np

from corpora.errors import InputError
from corpora.io.files import PathLike, decode, is_folder_or_zip, read_members, read_text, write_text
from corpora.limits import MAX_SENTENCE
from corpora.ragged import Array, Rows, offsets_of
from corpora.spelling import nfc
from corpora.text import Column
from corpora.treebank import ROOT, UNKNOWN, Extras, Multiwords, Treebank

FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")

_OTHER_LINE = re.compile(r"\n(?![0-9]+\t)(.*)")
_WORD_LINE = re.compile(r"^[0-9]+\t.*", re.M)
_OTHER_ID = re.compile(r"([0-9]{1,9})([-.])([0-9]{1,9})(?:\t[^\t]+){9}")
_TRAILING_SPACE = re.compile(r"^(?!#)(.*[^ \t\n])?[ \t]+$", re.M)
# A word line, even one that has lost columns or whose tabs became spaces, or a comment that UD asks for.
_CONLLU_LINE = re.compile(
    r"^(?:1(?:\t(?!\d)[^\t\n]+){3}|\d+(?:\t[^\t\n]+){9}|\d+(?: +\S+){7} +_ +\S+$"
    r"|# ?(?:sent_id|text|global\.columns) ?=|1\t\S+\n2\t\S+$)",
    re.M,
)
_COLUMN_NAMES = re.compile(r"^# ?global\.columns ?=(.*)", re.M)
_TRAINING_FILE = re.compile(r"(?<![a-z])train")
_SAMPLE_SENTENCES = 100  # a treebank too small to split has up to so many in its training file
_TEN_COLUMNS = "a CoNLL-U line needs ten columns with tabs between them"
_NO_ID = "a CoNLL-U line needs an ID and no empty column"
_NO_NUMBER = -2
_BLOCK = 100  # runs of lines that are split at a time, which bounds the memory for their cells

_log = logging.getLogger(__name__)


def is_conllu(text: str) -> bool:
    """Whether the text is meant as CoNLL-U, however broken."""
    return bool(_CONLLU_LINE.search(text, 0, 100_000))


def parse_conllu(text: str, path: PathLike = "<text>") -> Treebank:
    """Parse CoNLL-U text, or raise an `InputError` that names a faulty line of `path`.

    A head may be unknown ("_"), and a sentence may have several roots.
    """
    text = f"\n{nfc(text)}\n"  # each line has a line end on both sides
    if " \n" in text or "\t\n" in text:
        text = _TRAILING_SPACE.sub(r"\1", text)
    if declared := _COLUMN_NAMES.search(text, 0, 10_000):
        text = _in_standard_columns(text, declared[1].split(), path)

    def refuse(words: Array, problem: Callable[[int], str]) -> None:
        if words.any():
            word = int(words.argmax())
            start = next(islice(_WORD_LINE.finditer(text), word, None)).start()
            raise InputError(problem(word), path, text.count("\n", 0, start))

    runs, lengths, extras, multiwords = _layout(text, path)
    rows = Rows(offsets_of(lengths))
    columns = _columns(runs, rows.size)
    if columns is None or (columns["id"].apply(_number, np.int32) != rows.positions + 1).any():
        lines = _WORD_LINE.findall(text)
        refuse(np.array([line.count("\t") != len(FIELDS) - 1 for line in lines]), lambda _: _TEN_COLUMNS)
        refuse(
            np.array([_number(line.partition("\t")[0]) for line in lines]) != rows.positions + 1,
            lambda word: f"expected word {rows.positions[word] + 1}; number from 1, after a blank line",
        )
    assert columns
    too_long = f"the sentence passes the limit of {MAX_SENTENCE} words; split it"
    refuse(rows.positions == MAX_SENTENCE, lambda _: too_long)
    for column in columns.values():
        if "" in column.vocabulary:
            refuse(column.among(""), lambda _: "a column is empty; write _ for no value")
    del columns["id"]
    cells = columns.pop("head")
    head = cells.apply(_number, np.int32)
    refuse(
        (head == _NO_NUMBER) | (head > rows.lengths[rows.rows]),
        lambda word: f"HEAD {cells.vocabulary[cells.ids[word]][:20]} is no word of this sentence; mend it",
    )
    if any(map(str.isdigit, columns["deps"].vocabulary)):  # CoNLL-X has a projective head and its label here
        columns["deps"] = columns["misc"] = Column.full(rows.size)
    # Editors save a word that has no head yet as a root with no relation.
    roots = head == ROOT
    head[roots & columns["deprel"].among("_") & (rows.sums(roots) > 1)[rows.rows]] = UNKNOWN
    treebank = Treebank(rows.offsets, head=head, multiwords=multiwords, extras=extras, **columns)
    refuse(_under_cycle(treebank), lambda _: "the heads above this word form a cycle; mend HEAD")
    return treebank


def _in_standard_columns(text: str, names: list[str], path: PathLike) -> str:
    """CoNLL-U Plus as CoNLL-U, line for line. Columns of its own become attributes in MISC."""
    standard = [field.upper() for field in FIELDS]
    if not {"ID", "FORM"} <= set(names):
        raise InputError("global.columns names no ID or no FORM; export both to CoNLL-U", path)
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if _COLUMN_NAMES.match(line):
            lines[number] = ""
        elif line and line[0] != "#":
            if len(cells := line.split("\t")) != len(names):
                problem = f"global.columns names {len(names)} columns; give as many here"
                raise InputError(problem, path, number)
            row = dict(zip(names, cells, strict=True))
            own = [f"{k}={cell}" for k, cell in row.items() if k not in standard and cell not in "_*"]
            row["MISC"] = "|".join([row.get("MISC", "_"), *own]).removeprefix("_|")
            lines[number] = "\t".join(row.get(name, "_") for name in standard)
    return "\n".join(lines)


def _layout(text: str, path: PathLike) -> tuple[list[str], list[int], list[Extras], Multiwords]:
    """The runs of word lines, the length and the other lines of each sentence, and the multiword tokens."""
    parts = _OTHER_LINE.split(text)
    lengths: list[int] = []
    extras: list[Extras] = []
    others: list[tuple[int, str]] = []
    tokens: list[tuple[int, int, str]] = []
    number = total = length = covered = token_line = 0
    for run, line in zip(parts[::2], parts[1::2], strict=False):
        words = run.count("\n")
        length += words
        total += words
        number += words + 1
        if not line:
            if covered > length:
                problem = "this multiword token runs past its sentence; mend its range"
                raise InputError(problem, path, token_line)
            if length:
                lengths.append(length)
                extras.append(tuple(others))
                others, length, covered = [], 0, 0
            continue
        if line[0] == "#":
            others.append((length, line))
            continue
        if not (match := _OTHER_ID.fullmatch(line)):
            wrong_id = line.count("\t") == len(FIELDS) - 1
            raise InputError(_NO_ID if wrong_id else _TEN_COLUMNS, path, number)
        first, last = int(match[1]), int(match[3])
        if not (covered < first == length + 1 <= last if match[2] == "-" else first == length):
            raise InputError(f"ID {first}{match[2]}{last} cannot follow word {length}; mend it", path, number)
        if match[2] == "-":
            covered, token_line = last, number
            tokens.append((total, last - length, line.partition("\t")[2]))
        else:
            others.append((length, line))
    if not lengths:
        raise InputError("holds no sentence; give a CoNLL-U file", path)
    multiwords = Multiwords.of(total, *zip(*tokens, strict=True))
    return [run for run in parts[::2] if run], lengths, extras, multiwords


def _columns(runs: list[str], size: int) -> dict[str, Column] | None:
    """Split runs of word lines into CoNLL-U's columns; None if some line has too many cells or too few."""
    indexes: list[dict[str, int]] = [defaultdict(count().__next__) for _ in FIELDS]
    ids = np.zeros((len(FIELDS), size), np.int32)
    done = 0
    for start in range(0, len(runs), _BLOCK):
        block = "".join(runs[start : start + _BLOCK])
        words, cells = block.count("\n"), block[1:].replace("\n", "\t").split("\t")
        if len(cells) != words * len(FIELDS):
            return None
        for i, index in enumerate(indexes):
            numbers = map(index.__getitem__, cells[i :: len(FIELDS)])
            ids[i, done : done + words] = np.fromiter(numbers, np.int32, words)
        done += words
    return {name: Column(row, tuple(index)) for name, row, index in zip(FIELDS, ids, indexes, strict=True)}


def _number(cell: str) -> int:
    if cell.isascii() and cell.isdigit() and len(cell) < 10:
        return int(cell)
    return UNKNOWN if cell == "_" else _NO_NUMBER


def _under_cycle(treebank: Treebank) -> Array:
    """Which words lie in or under a cycle of heads. Each round doubles the number of steps upwards."""
    above = np.append(treebank.parents, -1)
    for _ in range(int(treebank.lengths.max()).bit_length()):
        above = above[above]
    return above[:-1] >= 0


def format_conllu(treebank: Treebank) -> str:
    """The treebank as CoNLL-U text. A valid file that was read comes back with the same bytes."""
    numbers = np.array([*map(str, range(treebank.lengths.max(initial=0) + 1)), "_"], object)
    numeric = {"id": numbers[treebank.positions + 1].tolist(), "head": numbers[treebank.head].tolist()}
    columns = [numeric[name] if name in numeric else getattr(treebank, name).strings() for name in FIELDS]
    words = list(map("\t".join, zip(*columns, strict=True)))
    starts = treebank.multiwords.starts
    places, tokens = treebank.positions[starts].tolist(), treebank.multiwords[starts]
    sizes, cells = tokens.size.tolist(), tokens.line.strings()
    for word, before, size, line in zip(starts.tolist(), places, sizes, cells, strict=True):
        words[word] = f"{before + 1}-{before + size}\t{line}\n{words[word]}"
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


def read_treebank(paths: PathLike | Sequence[PathLike], encoding: str = "utf-8") -> Treebank:
    """Read the sentences of one or more files, UD folders or zips.

    Of a folder or zip with training files only those are read, so that its test set stays unseen.
    """
    parts = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        if is_folder_or_zip(path):
            parts += _read_folder(path, encoding)
        else:
            parts.append(parse_conllu(read_text(path, encoding), path))
    if not parts:
        raise InputError("no treebank was named; give a CoNLL-U file")
    return parts[0] if len(parts) == 1 else Treebank.concat(parts)


def _read_folder(path: PathLike, encoding: str) -> list[Treebank]:
    """The training files of a folder or zip, so that its test set stays unseen; or else all its files."""
    members = read_members(path, (".conllu", ".conll", ".conllx"))
    depth = len(Path(path).parts)
    files = {name: data for name, data in members.items() if "not-to-release" not in Path(name).parts[depth:]}
    if not files:
        raise InputError("holds no .conllu file; name a treebank's folder or file", path)

    def read(names: Iterable[str]) -> list[Treebank]:
        return [parse_conllu(decode(files[name], encoding, name), name) for name in names]

    training = [name for name in files if _TRAINING_FILE.search(Path(name).name.lower())]
    if not training or len(training) == len(files):
        return read(files)
    parts = read(training)
    is_minor = 2 * sum(len(files[name]) for name in training) < sum(map(len, files.values()))
    if is_minor and sum(map(len, parts)) <= _SAMPLE_SENTENCES:
        problem = "its training file is only a sample, so all its files were read, the test file too"
        _log.warning(f"{path}: {problem}")
        return read(files)
    _log.info(f"{path}: read {', '.join(Path(name).name for name in training)}; name other files to use them")
    return parts


def write_treebank(path: PathLike, treebank: Treebank) -> None:
    """Write CoNLL-U to a file, which its suffix may ask to compress, or to standard output for "-"."""
    write_text(path, format_conllu(treebank))


def to_tokenlists(treebank: Treebank) -> conllu.SentenceList:
    """Convert a treebank to the sentences of the conllu package."""
    return conllu.parse(format_conllu(treebank))


def from_tokenlists(sentences: Iterable[conllu.TokenList]) -> Treebank:
    """Convert sentences of the conllu package to a treebank."""
    return parse_conllu("".join(sentence.serialize() for sentence in sentences))
