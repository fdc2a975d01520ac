"""A tokeniser, a tagger and a parser in one file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from corpora.archive import State, load_archive, save_archive
from corpora.errors import InputError
from corpora.files import PathLike
from corpora.progress import Advance, share, silent
from corpora.ragged import Array, chunks
from corpora.threads import thread_map
from corpora.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.loop import Schedule
from projector.learning.words import Words
from projector.models import templates
from projector.models.choices import Choices
from projector.models.guided import guided
from projector.models.morphology import Morphology
from projector.models.parser import Parser, ParserRecipe, train_parser
from projector.models.segmenter import tokenizer_from_state
from projector.models.tagging import disguised, tag_choices, with_rivals
from projector.models.validity import made_valid
from projector.models.voting import combine_trees
from projector.models.wordlist import WordList
from projector.ud import UPOS

if TYPE_CHECKING:
    from projector.neural.network import Network

PARSER_MODEL = "parser model"
CHUNK_WORDS = 26_000


@dataclass(frozen=True)
class Recipe:
    """How to train a model. With no tagger templates, the model reads the tags of its input."""

    tagger: Sequence[Sequence[str]] = templates.TAGGER
    tag_schedule: Schedule = Schedule(epochs=3, rate=0.1, margin=3.0)
    parser: ParserRecipe = ParserRecipe(templates.PARSER)
    disguise: float = 3e-5  # see `tagging.disguised`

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
    """A model with a `guide` runs that first, and reads its answers as features.

    One with `peers` lets them vote on its trees, each with a weight beside its own of 1.
    One with a `network` averages its scores with the network's.
    """

    tokenizer: Tokenizer
    tagger: Classifier | None
    parser: Parser
    guide: "Model | None" = None
    peers: Sequence[tuple[float, "Model"]] = ()
    word_list: WordList = WordList()
    morphology: Morphology | None = None
    network: "Network | None" = None

    def annotate(
        self,
        treebank: Treebank,
        *,
        keep_tags: bool = False,
        guide: Treebank | None = None,
        jobs: int | None = None,
        advance: Advance = silent,
    ) -> Annotation:
        """Fill the columns that the model predicts. `guide` answers in the place of the guiding model."""
        if (keep_tags or not self.tagger) and treebank.upos.among("_").any():
            raise InputError("some words have no UPOS, and no tagger is in use; give tagged CoNLL-U")

        def annotate_chunk(chunk: slice) -> Annotation:
            sentences = range(chunk.start, chunk.stop)
            part = treebank.take(sentences)
            annotation = self._annotate(Words.of(part.text), part, keep_tags, guide and guide.take(sentences))
            advance(chunk.start / len(treebank))
            return annotation

        return Annotation.concat(thread_map(annotate_chunk, chunks(treebank.lengths, CHUNK_WORDS), jobs))

    def _annotate(
        self, words: Words, treebank: Treebank, keep_tags: bool, guide: Treebank | None
    ) -> Annotation:
        def ask(other: Model) -> Treebank:
            return (
                replace(other, word_list=self.word_list)._annotate(words, treebank, keep_tags, None).treebank
            )

        if guide is None and self.guide:
            guide = ask(self.guide)
        trees, tags, labels, edge_confidence = self._answers(guided(words, guide), treebank, keep_tags, guide)
        tag_confidence = tags.probabilities.max(1)
        if self.peers:
            weights, peers = zip(*self.peers, strict=True)
            trees, tag_confidence, edge_confidence = combine_trees([trees, *map(ask, peers)], [1, *weights])
        trees, edge_confidence = made_valid(trees, tags, labels, edge_confidence)
        if self.morphology:
            trees = self.morphology.annotate(words, trees)
        return Annotation(trees, tag_confidence, edge_confidence)

    def _answers(
        self, words: Words, treebank: Treebank, keep_tags: bool, guide: Treebank | None
    ) -> tuple[Treebank, Choices, Choices, Array]:
        """This model's own trees, their possible tags and relations, and the probability of each edge."""
        tagger, parser = self.tagger, self.parser
        tags = read = self._tags(None if keep_tags else tagger, words, treebank)
        if tagger and self.network:
            from projector.neural.ensemble import joined

            # The linear parser still reads its own tagger, so that it errs otherwise than the network.
            tagger, parser = joined(self.network, tagger, parser, words, treebank)
            tags = self._tags(None if keep_tags else tagger, words, treebank)
        tagged = replace(treebank, upos=read.best())
        trees, chances, labels = parser.parse(with_rivals(words, read), tagged, guide, self.word_list)
        return replace(trees, upos=tags.best()), tags, labels, chances

    def _tags(self, tagger: Classifier | None, words: Words, treebank: Treebank) -> Choices:
        if not tagger:
            return Choices.certain(treebank.upos)
        tags = tag_choices(tagger, words, self.parser.punctuation_rule)
        return self.word_list.bind_tags(tags, treebank.form)

    def state(self) -> State:
        parts = {
            name: part.state() for name, part in vars(self).items() if name != "peers" and part is not None
        }
        return parts | {"peers": [(weight, peer.state()) for weight, peer in self.peers]}

    @classmethod
    def from_state(cls, state: State) -> "Model":
        readers: dict[str, Any] = {
            "tokenizer": tokenizer_from_state,
            "tagger": Classifier.from_state,
            "parser": Parser.from_state,
            "guide": cls.from_state,
            "word_list": WordList.from_state,
            "morphology": Morphology.from_state,
            "network": _network_from_state,
        }
        parts: dict[str, Any] = {
            name: read(state[name]) if name in state else None for name, read in readers.items()
        }
        return cls(**parts, peers=[(weight, cls.from_state(peer)) for weight, peer in state["peers"]])

    def save(self, path: PathLike) -> None:
        save_archive(path, PARSER_MODEL, self.state())

    @classmethod
    def load(cls, path: PathLike) -> "Model":
        return cls.from_state(load_archive(path, PARSER_MODEL))


def _network_from_state(state: State) -> "Network":
    from projector.neural.network import Network

    return Network.from_state(state)


def train_model(
    treebank: Treebank,
    tokenizer: Tokenizer,
    recipe: Recipe = Recipe(),
    *,
    guide: Treebank | None = None,
    linked: Array | None = None,
    start: Model | None = None,
    advance: Advance = silent,
) -> Model:
    """Train on whole or partial annotation. The parser learns from the tagger's answers, errors included."""
    words, tagger = guided(Words.of(treebank.text), guide), None
    if recipe.tagger:
        tagging = share(advance, 0, 0.2)
        tagger = train_classifier(
            words,
            treebank.upos,
            recipe.tagger,
            recipe.tag_schedule,
            tagging,
            inventory=UPOS,
            start=start.tagger if start else None,
        )
        shown = disguised(words, recipe.disguise, recipe.tag_schedule.seed)
        tags = tag_choices(tagger, shown, recipe.parser.punctuation_rule)
    else:
        tags = Choices.certain(treebank.upos)
    parser = train_parser(
        with_rivals(words, tags),
        replace(treebank, upos=tags.best()),
        recipe.parser,
        guide=guide,
        linked=linked,
        start=start.parser if start else None,
        advance=share(advance, 0.2, 1),
    )
    return Model(tokenizer, tagger, parser)
