"""Reading and checking a treebank that is given as files or as sentences in memory."""

import logging
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias, cast

from corpora.errors import InputError
from corpora.formats.conllu import from_tokenlists, read_treebank, to_tokenlists, write_treebank
from corpora.io.files import PathLike
from corpora.treebank import UNKNOWN, Treebank
from projector.evidence.gold_files import merge_gold
from projector.evidence.mistyped import fix_mistyped_labels
from projector.evidence.remarks import without_remarks

if TYPE_CHECKING:
    from conllu import SentenceList, TokenList

# A file, a UD folder, several files, or sentences in memory.
TreebankLike: TypeAlias = "PathLike | Sequence[PathLike] | Sequence[TokenList] | Treebank"

_log = logging.getLogger(__name__)


def paths_in(*inputs: object) -> list[PathLike]:
    """The files among some arguments, so that no output replaces one."""
    items = [item for given in inputs for item in (given if isinstance(given, list | tuple) else [given])]
    return [item for item in items if isinstance(item, str | os.PathLike)]


def path_of(given: object) -> PathLike | None:
    """The file to name in a message, if there is one."""
    return next(iter(paths_in(given)), None)


def as_treebank(treebank: TreebankLike, encoding: str = "utf-8") -> Treebank:
    """The sentences of a treebank, in whatever form it is given."""
    if isinstance(treebank, Treebank):
        return treebank
    if paths := paths_in(treebank):
        return read_treebank(paths, encoding)
    return from_tokenlists(cast("Sequence[TokenList]", treebank))


def as_annotated(treebank: TreebankLike, encoding: str = "utf-8", needs_words: bool = True) -> Treebank:
    """A treebank that has tags and trees, and its words unless it can do without."""
    trees = as_treebank(treebank, encoding)
    if blank := _blank_columns(trees):
        raise InputError(f"no word has a {blank[0]}; give an annotated treebank", path_of(treebank))
    if needs_words:
        _check_words(trees, treebank)
    return trees


def as_training(treebank: TreebankLike, encoding: str = "utf-8", needs_words: bool = True) -> Treebank:
    """An annotated treebank to learn from."""
    return fix_mistyped_labels(as_annotated(treebank, encoding, needs_words), path_of(treebank))


def as_gold(gold: TreebankLike, encoding: str = "utf-8") -> Treebank | None:
    """The corrected sentences of one or more files, which may have only tags or only trees."""
    files = []
    parts: Sequence[TreebankLike] = paths_in(gold)
    for given in parts or [gold]:
        trees, path = as_treebank(given, encoding), path_of(given) or "gold"
        if {"HEAD", "UPOS"} <= set(_blank_columns(trees)):
            raise InputError("no word has a HEAD or a UPOS; give annotated sentences", path)
        _check_words(trees, given)
        files.append((path, fix_mistyped_labels(trees, path)))
    return merge_gold(files)


def for_new_trees(trees: Treebank, given: object) -> Treebank:
    """The sentences without what describes their old trees: the enhanced graph, and a draft's remarks."""
    if not trees.deps.among("_").all():
        name = path_of(given) or "input"
        _log.warning(f"{name}: DEPS and empty nodes describe the old trees, and were left out")
    return without_remarks(trees.without_enhanced_graph())


def write_or_return(trees: Treebank, output: PathLike | None) -> "SentenceList | None":
    """Write the trees to `output`, or return them as sentences if there is none."""
    if output is None:
        return to_tokenlists(trees)
    write_treebank(output, trees)
    return None


def _blank_columns(trees: Treebank) -> list[str]:
    blank = {"HEAD": trees.head == UNKNOWN, "DEPREL": trees.deprel.among("_"), "UPOS": trees.upos.among("_")}
    return [column for column, missing in blank.items() if missing.all()]


def _check_words(trees: Treebank, given: object) -> None:
    if trees.form.among("_").mean() > 0.5:
        remedy = "add the text as its README explains, or choose another treebank"
        raise InputError(f"has no text, only _ in place of its words; {remedy}", path_of(given))
