"""Checks that an output destroys nothing: no input, no file of another kind, and no file of a run."""

import json
import os
import re
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from corpora.errors import InputError
from corpora.formats.conllu import is_conllu
from corpora.io.archive import archive_kind
from corpora.io.files import STANDARD_STREAM, UNPACKING_ERRORS, PathLike, is_stream, open_unpacked

RUN_RECORD = "run.json"

# The kinds of text file that commands write. The kinds of model are named in their archives.
TREEBANK = "treebank"
LINKS = "file of word links"
TOKEN_PAIRS = "file of sentence pairs"
PAIR_SCORES = "table of pair scores"
DICTIONARY = "dictionary of word links"
LANGUAGE_MODEL = "language model"
N_BEST = "list of n-best translations"
QUALITY = "report of translation quality"
PLAIN_TEXT = "plain text"

_OPENING = 1 << 16  # bytes that are read to tell a file's kind
_OPENINGS = {
    LINKS: r"\s*\d+-\d+[\d\s:.-]*\Z",
    N_BEST: r"\d+ \|\|\| .* \|\|\| -?\d",
    TOKEN_PAIRS: r".*\|\|\|",
    PAIR_SCORES: r"pair\tscore$",
    DICTIONARY: r"word\ttranslation\tcount\t",
    LANGUAGE_MODEL: r"\s*\\data\\",
    QUALITY: r"BLEU\t",
    # No tabs as in tables, no control characters, no markup and no JSON.
    PLAIN_TEXT: r"(?!\s*(?:<[?!a-z]|\\id|\{))[^\t\0-\x08]*\Z",
}


def file_kind(path: Path) -> str | None:
    """The kind of a file's content: "" if it is blank, and None if no command writes the like."""
    try:
        if zipfile.is_zipfile(path):
            return archive_kind(path)
        with open_unpacked(path) as file:
            text = file.read(_OPENING).decode("utf-8-sig", "replace")
    except (*UNPACKING_ERRORS, ValueError, LookupError, TypeError):
        return None if path.stat().st_size else ""
    if not text.strip():
        return ""
    if is_conllu(text):
        return TREEBANK
    return next((kind for kind, opening in _OPENINGS.items() if re.match(opening, text, re.M)), None)


def check_outputs(outputs: Mapping[str, PathLike | None], inputs: Iterable[PathLike | None]) -> None:
    """Refuse, before any work, an output that would destroy something. `outputs` are given by kind."""
    check_writable(outputs.values(), inputs)
    for kind, output in outputs.items():
        if output is None or output == STANDARD_STREAM or is_stream(Path(output)):
            continue
        if (path := Path(os.path.realpath(output))).exists():
            if (found := file_kind(path)) not in ("", kind):
                content = f"holds a {found}, not a {kind}" if found else f"holds no {kind}"
                raise InputError(f"{content}; choose another name for the output, or delete the file", output)
            if run := _run_of(path):
                raise InputError(f"belongs to the run in {run}; choose another name for the output", output)


def check_writable(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike | None]) -> None:
    """Refuse an output that is an input, is a folder, is named twice or cannot be written."""
    taken = [status for path in inputs if path for status in _statuses(path)]
    seen = set()
    for output in outputs:
        if output is None or output == STANDARD_STREAM:
            continue
        try:
            path = Path(os.path.realpath(output))
            if path.is_dir():
                raise InputError("is a folder; name a file to write", output)
            if path.is_file() and any(os.path.samestat(path.stat(), status) for status in taken):
                raise InputError("is also an input; choose another name for the output", output)
            if is_stream(Path(output)):
                continue
            folder = next(parent for parent in path.parents if parent.exists())
            if not folder.is_dir() or not all(os.access(p, os.W_OK) for p in (folder, path) if p.exists()):
                raise InputError("cannot be written; choose another place", output)
        except OSError as error:
            raise InputError(f"cannot be written ({error.strerror}); choose another place", output) from None
        if path in seen:
            raise InputError("is named for two outputs; give each its own name", output)
        seen.add(path)


def _statuses(path: PathLike) -> list[os.stat_result]:
    """What identifies the files of an input: itself, those in a folder, or the one behind standard input."""
    try:
        if path == STANDARD_STREAM:
            return [os.fstat(0)]
        return [file.stat() for file in (Path(path), *Path(path).glob("*")) if file.exists()]
    except OSError:  # reading it will name the fault
        return []


def _run_of(path: Path) -> Path | None:
    """The folder of the run that wrote this file, if one did."""
    for folder in path.parents[:2]:
        with suppress(OSError, ValueError, LookupError, TypeError):
            outputs = json.loads((folder / RUN_RECORD).read_bytes())["outputs"]
            if path.relative_to(folder).as_posix() in outputs:
                return folder
    return None
