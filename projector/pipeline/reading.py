"""Reading the sources and the target that a caller names."""

from collections.abc import Sequence
from typing import TypeAlias

from corpora.errors import InputError
from corpora.formats.verses import read_verses
from corpora.io.files import PathLike
from corpora.tokenize.document import Document
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.draft.corrections import tokenize_like_gold
from projector.pipeline.inputs import TreebankLike, as_training, path_of
from projector.pipeline.segmentation import segment_target
from projector.pipeline.settings import Run
from projector.pipeline.source import make_source, source_names
from projector.projection.aligned import Source

# Each is a treebank and a text in its language.
Sources: TypeAlias = Sequence[tuple[TreebankLike, PathLike]]


def names_of(sources: Sources) -> list[str]:
    """A name for each source, for messages and output files."""
    if not sources:
        raise InputError("no source; give a treebank and a text in its language")
    return source_names([path_of(treebank) or "source" for treebank, _ in sources])


def read_sources(sources: Sources, run: Run) -> list[Source]:
    """Read each source's treebank and text, and tokenise the text like the treebank."""
    encoding, tokenized = run.settings.encoding, run.settings.tokenized
    return [
        make_source(
            name, as_training(trees, encoding), read_verses(text, encoding, "source"), tokenized, run.cache
        )
        for name, (trees, text) in zip(names_of(sources), sources, strict=True)
    ]


def read_target(target: PathLike, source: Source, run: Run, gold: Treebank | None = None) -> Document:
    """The target text in words. Where spaces do not show them, `source` shows how many to expect."""
    settings = run.settings
    verses = read_verses(target, settings.encoding, "target")
    if settings.tokenized:
        return Document.of(verses, Tokenizer(pretokenized=True))
    if gold is None:
        document = Document.of(verses, None, settings.letters, settings.punctuation)
    else:
        document = tokenize_like_gold(verses, gold, settings.letters, settings.punctuation)
    return segment_target(source.document, document, run, gold)
