"""Projecting the user's own parses across the user's own links."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from aligners.links import Links
from aligners.pharaoh import check_links, read_marked_links
from corpora.errors import InputError
from corpora.formats.conllu import is_conllu, parse_conllu
from corpora.io.files import PathLike, read_text
from corpora.spelling import nfc
from corpora.text import Bitext, Text
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.pipeline.inputs import (
    TreebankLike,
    as_annotated,
    as_treebank,
    for_new_trees,
    path_of,
    paths_in,
    write_or_return,
)
from projector.pipeline.overwriting import TREEBANK, check_outputs
from projector.projection.edges import project_edges
from projector.projection.trees import attach_unlinked, project_trees
from projector.ud.labels import universal

if TYPE_CHECKING:
    from conllu import SentenceList


def project(
    source: TreebankLike,
    target: TreebankLike,
    links: PathLike | Links,
    output: PathLike | None = None,
    *,
    full: bool = False,
    encoding: str = "utf-8",
) -> "SentenceList | None":
    """Carry parsed trees across word links to their translations.

    Args:
        source: The parsed source sentences.
        target: CoNLL-U, or a file with a line of tokens for each line of `links`.
        links: Word links in Pharaoh format, counted from 0.
        output: The file to write; "-" is stdout.
        full: Project whole trees, rather than the sure edges alone.
        encoding: The encoding of input files that are not UTF-8.

    Returns:
        The sentences, or None if they were written to `output`.

    Example:
        >>> source = projector.parse("demo/parser.model", text="El perro duerme.")
        >>> from pathlib import Path
        >>> _ = Path("it.txt").write_text("Il cane dorme .")
        >>> _ = Path("links.txt").write_text("0-0 1-1 2-2 3-3")
        >>> projector.project(source, "it.txt", "links.txt")[0][1]["upos"]
        'NOUN'
    """
    check_outputs({TREEBANK: output}, paths_in(source, target, links))
    trees = as_annotated(source, encoding)
    bitext, sentences = _read_target(trees, target, encoding)
    given = links if isinstance(links, Links) else read_marked_links(links)[0]
    check_links(given, bitext, path_of(links))
    parsed = Annotation.certain(replace(trees, deprel=trees.deprel.map(universal)))
    used = given if full else given.one_to_one(bitext)
    carry = project_trees if full else project_edges
    result = carry(parsed, sentences, used.words(bitext), used.probability).treebank
    result = for_new_trees(attach_unlinked(result) if full else result, target)
    return write_or_return(result, output)


def _read_target(source: Treebank, target: TreebankLike, encoding: str) -> tuple[Bitext, Treebank]:
    """The rows that the links index, and the target's sentences, which have the same words."""
    paths, left = paths_in(target), source.text
    text = read_text(paths[0], encoding) if len(paths) == 1 else None
    if text is None or is_conllu(text):
        sentences = as_treebank(target, encoding) if text is None else parse_conllu(text, paths[0])
        right = sentences.text
    else:
        sides = [line.rpartition("|||") for line in nfc(text).removesuffix("\n").split("\n")]
        cut = Tokenizer(pretokenized=True).tokens
        tokens = cut([side[2] for side in sides])
        if not tokens.size:
            raise InputError("holds no words; give CoNLL-U, or a line of tokens for each pair", paths[0])
        numbers = [str(line + 1) for line in np.flatnonzero(tokens.lengths)]
        right = tokens.text
        sentences = tokens.treebank(np.unique(tokens.offsets)).with_comments(sent_id=numbers)
        if any(side[1] for side in sides):
            left = cut([side[0] for side in sides]).text
            _check_words(left, source, paths[0])
    if len(left) != len(right):
        raise InputError(
            f"has {len(right):,} sentences or lines, and the source has {len(left):,} sentences; parse each "
            "line as one sentence, or give `source ||| target` lines as the target",
            path_of(target),
        )
    return Bitext(left, right), sentences


def _check_words(lines: Text, source: Treebank, path: PathLike) -> None:
    """The parser may have cut the lines into sentences as it liked, but its words must be theirs."""
    shared = min(lines.size, source.size)
    differs = lines.words[:shared].index(source.form.vocabulary) != source.form.ids[:shared]
    if differs.any() or lines.size != source.size:
        word = int(differs.argmax()) if differs.any() else shared
        line = min(int(np.searchsorted(lines.offsets, word, "right")), len(lines))
        problem = "the words before ||| are not those of the parses; align the parser's words"
        raise InputError(problem, path, line)
