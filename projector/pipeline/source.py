"""A source language: its treebank, its text, and that text parsed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import regex

from corpora.formats.verses import Verses
from corpora.io.archive import State
from corpora.progress import stage, substage
from corpora.text import Column, Text
from corpora.tokenize.document import Document
from corpora.tokenize.tokenizer import Tokenizer
from corpora.tokenize.tokens import Tokens
from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.models.model import train_model
from projector.models.segmenter import learn_tokenizer, tokenizer_from_state
from projector.pipeline.cache import Cache
from projector.pipeline.recipes import SOURCE
from projector.pipeline.settings import Run
from projector.projection.aligned import Source
from projector.projection.respell import respell_like
from projector.ud.labels import universal


def make_source(
    name: str, treebank: Treebank, verses: Verses, tokenized: bool = False, cache: Cache = Cache()
) -> Source:
    """A source with its text cut like its treebank. Relation subtypes go: they belong to its language."""
    at_spaces = Tokenizer(pretokenized=True)
    document = Document.of(verses, at_spaces) if tokenized else _cut_like(treebank, verses, cache)
    return Source(name, replace(treebank, deprel=treebank.deprel.map(universal)), document)


def _cut_like(treebank: Treebank, verses: Verses, cache: Cache) -> Document:
    def make() -> State:
        tokenizer, tokens = learn_tokenizer(treebank).with_sentence_ends(verses.texts)
        return {"tokenizer": tokenizer.state(), "tokens": tokens.state()}

    writing = (
        text_key(treebank.text),
        text_key(Text(treebank.offsets, treebank.misc)),
        treebank.multiwords.size,
        repr(treebank.multiwords.line.strings()),
    )
    state = cache.fetch("tokens", (writing, repr(verses.texts)), make)
    return Document(verses, tokenizer_from_state(state["tokenizer"]), Tokens.from_state(state["tokens"]))


def source_names(paths: Sequence[object]) -> list[str]:
    """A name for each source that is safe as a file name: its treebank's, numbered where two are alike."""
    stems = [
        regex.sub(r"[^\w-]+", "_", Path(str(path)).name.split(".")[0])[:60] or "source" for path in paths
    ]
    alike = len({stem.casefold() for stem in stems}) < len(stems)
    return [f"{stem}-{i}" if alike else stem for i, stem in enumerate(stems, 1)]


def text_key(text: Text) -> tuple[object, ...]:
    """What identifies a text in the cache."""
    return text.offsets, text.words.ids, "\t".join(text.words.vocabulary)


def treebank_key(trees: Treebank) -> tuple[object, ...]:
    """What identifies a treebank in the cache: the columns that a model learns from."""
    return trees.head, *(text_key(Text(trees.offsets, c)) for c in (trees.form, trees.upos, trees.deprel))


def parse_source(source: Source, run: Run) -> Annotation:
    """The source text, spelt like its treebank and parsed by a model trained on that."""
    trees, sentences = source.treebank, source.document.sentences
    recipe = SOURCE.with_seed(run.settings.seed)

    def make() -> State:
        model = train_model(trees, source.document.tokenizer, recipe, advance=substage(advance, 0, 0.6))
        text = Treebank.of(Text(sentences.offsets, respell_like(sentences, trees)))
        parsed = model.annotate(text, jobs=run.jobs, advance=substage(advance, 0.6, 1))
        columns = parsed.treebank.form, parsed.treebank.upos, parsed.treebank.deprel
        confidence = [values.astype(np.float32) for values in (parsed.tag_confidence, parsed.edge_confidence)]
        states = [column.state() for column in columns]
        return {"columns": states, "head": parsed.treebank.head, "confidence": confidence}

    with stage(f"parse {source.name}", run.seconds) as advance:
        state = run.cache.fetch("parses", (treebank_key(trees), text_key(sentences.text), repr(recipe)), make)
    form, upos, deprel = map(Column.from_state, state["columns"])
    parsed = replace(sentences, form=form, upos=upos, head=state["head"], deprel=deprel)
    return Annotation(parsed, *state["confidence"])
