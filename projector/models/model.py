"""A tokeniser, a tagger and a parser in one file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from corpora.archive import load_archive, save_archive
from corpora.errors import InputError
from corpora.files import PathLike
from corpora.progress import Advance, share, silent
from corpora.ragged import Array, chunks
from corpora.threads import thread_map
from corpora.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.loop import Schedule
from projector.learning.losses import softmax
from projector.learning.words import Words
from projector.models import templates
from projector.models.parser import Parser, ParserRecipe, train_parser

KIND = "parser model"
CHUNK_WORDS = 26_000


@dataclass(frozen=True)
class Recipe:
    """How to train a model. With no tagger templates, the model reads the tags of its input."""

    tagger: Sequence[Sequence[str]] = templates.TAGGER
    tag_schedule: Schedule = Schedule(epochs=4, rate=0.1)
    parser: ParserRecipe = ParserRecipe(templates.PARSER)

    def seeded(self, seed: int) -> "Recipe":
        parser = replace(
            self.parser,
            edge_schedule=replace(self.parser.edge_schedule, seed=seed),
            label_schedule=replace(self.parser.label_schedule, seed=seed),
        )
        return replace(self, tag_schedule=replace(self.tag_schedule, seed=seed), parser=parser)

    def delexicalised(self) -> "Recipe":
        edges = {group: templates.delexicalised(names) for group, names in self.parser.edges.items()}
        labels = [templates.delexicalised(names) for names in self.parser.labels]
        return replace(self, tagger=(), parser=replace(self.parser, edges=edges, labels=labels))


@dataclass(frozen=True, eq=False)
class Annotation:
    """Parsed sentences, with the model's probability for each word's tag, and for its head and relation."""

    treebank: Treebank
    tag_confidence: Array
    edge_confidence: Array

    @classmethod
    def concat(cls, parts: Sequence["Annotation"]) -> "Annotation":
        return cls(
            Treebank.concat([part.treebank for part in parts]),
            np.concatenate([part.tag_confidence for part in parts]),
            np.concatenate([part.edge_confidence for part in parts]),
        )


@dataclass(frozen=True, eq=False)
class Model:
    tokenizer: Tokenizer
    tagger: Classifier | None
    parser: Parser

    def annotate(
        self,
        treebank: Treebank,
        *,
        keep_tags: bool = False,
        jobs: int | None = None,
        advance: Advance = silent,
    ) -> Annotation:
        """Predict UPOS, HEAD and DEPREL, and leave the rest as it is."""
        tagger = None if keep_tags else self.tagger
        if tagger is None and treebank.upos.among("_").any():
            raise InputError("some words have no UPOS, and no tagger is in use; give tagged CoNLL-U")

        def annotate_chunk(chunk: slice) -> Annotation:
            part = treebank.take(range(chunk.start, chunk.stop))
            words, confidence = Words.of(part.text), np.ones(part.size, np.float32)
            if tagger:
                tags = softmax(tagger.scores(words))
                part, confidence = replace(part, upos=tagger.best(tags)), tags.max(1)
            part, edge_confidence = self.parser.parse(words, part)
            advance(chunk.start / len(treebank))
            return Annotation(part, confidence, edge_confidence)

        return Annotation.concat(thread_map(annotate_chunk, chunks(treebank.lengths, CHUNK_WORDS), jobs))

    def save(self, path: PathLike) -> None:
        state = {name: part and part.state() for name, part in vars(self).items()}
        save_archive(path, KIND, state)

    @classmethod
    def load(cls, path: PathLike) -> "Model":
        state = load_archive(path, KIND)
        tagger = state["tagger"] and Classifier.from_state(state["tagger"])
        return cls(Tokenizer.from_state(state["tokenizer"]), tagger, Parser.from_state(state["parser"]))


def train_model(
    treebank: Treebank,
    tokenizer: Tokenizer,
    recipe: Recipe = Recipe(),
    *,
    linked: Array | None = None,
    advance: Advance = silent,
) -> Model:
    """Train on whole or partial annotation. The parser learns from the tagger's answers, errors included."""
    words, tagger = Words.of(treebank.text), None
    if recipe.tagger:
        tagger, guesses = train_classifier(
            words, treebank.upos, recipe.tagger, recipe.tag_schedule, share(advance, 0, 0.2)
        )
        treebank = replace(treebank, upos=guesses)
    parser = train_parser(words, treebank, recipe.parser, linked=linked, advance=share(advance, 0.2, 1))
    return Model(tokenizer, tagger, parser)
