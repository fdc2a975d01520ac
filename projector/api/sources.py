"""Reading the sources and the target that a caller names."""

from collections.abc import Sequence
from typing import TypeAlias

from corpora.document import Document
from corpora.errors import InputError
from corpora.files import PathLike
from corpora.verses import read_verses
from projector.api.inputs import TreebankLike, as_annotated, paths_in
from projector.pipeline.settings import Settings
from projector.pipeline.source import Source, source_names

# Each is a treebank and a text in its language.
Sources: TypeAlias = Sequence[tuple[TreebankLike, PathLike]]


def names_of(sources: Sources) -> list[str]:
    if not sources:
        raise InputError("no source; give a treebank and a text in its language")
    return source_names([next(iter(paths_in(treebank)), "source") for treebank, _ in sources])


def read_sources(sources: Sources, encoding: str = "utf-8") -> list[Source]:
    return [
        Source.of(name, as_annotated(treebank, encoding), read_verses(text, encoding, "source"))
        for name, (treebank, text) in zip(names_of(sources), sources, strict=True)
    ]


def read_target(target: PathLike, settings: Settings) -> Document:
    verses = read_verses(target, settings.encoding, "target")
    return Document.of(verses, None, settings.letters, settings.punctuation)
