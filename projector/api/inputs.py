"""What the public functions accept in place of a file."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias, cast

from corpora.errors import InputError
from corpora.files import PathLike
from corpora.formats.conllu import from_tokenlists, read_treebank
from corpora.treebank import UNKNOWN, Treebank

if TYPE_CHECKING:
    from conllu import TokenList

# A file, a UD folder, several files, or sentences in memory.
TreebankLike: TypeAlias = "PathLike | Sequence[PathLike] | Sequence[TokenList] | Treebank"


def paths_in(*inputs: object) -> list[PathLike]:
    """The files among some arguments, so that no output replaces one."""
    items = [item for given in inputs for item in (given if isinstance(given, list | tuple) else [given])]
    return [item for item in items if isinstance(item, str | os.PathLike)]


def path_of(given: object) -> PathLike | None:
    """The file to name in a message, if there is one."""
    return next(iter(paths_in(given)), None)


def as_treebank(treebank: TreebankLike, encoding: str = "utf-8") -> Treebank:
    if isinstance(treebank, Treebank):
        return treebank
    if paths := paths_in(treebank):
        return read_treebank(paths, encoding)
    return from_tokenlists(cast("Sequence[TokenList]", treebank))


def as_annotated(treebank: TreebankLike, encoding: str = "utf-8") -> Treebank:
    """A treebank that has something to learn from or to score against."""
    trees = as_treebank(treebank, encoding)
    blank = {"HEAD": trees.head == UNKNOWN, "DEPREL": trees.deprel.among("_"), "UPOS": trees.upos.among("_")}
    for column, missing in blank.items():
        if missing.all():
            raise InputError(f"no word has a {column}; give an annotated treebank", path_of(treebank))
    return trees
