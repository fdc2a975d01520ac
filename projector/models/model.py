"""The model: a tokeniser, a tagger and a parser, which are saved in one file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from corpora.errors import InputError
from corpora.io.archive import State, load_archive, save_archive
from corpora.io.files import PathLike
from corpora.progress import Advance, silent, substage
from corpora.ragged import Array, chunks
from corpora.threads import thread_map
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.evidence.distribution import Distribution
from projector.evidence.grammar import Grammar
from projector.evidence.voting import combine_trees
from projector.evidence.word_list import WordList
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.loop import Schedule
from projector.learning.words import Words
from projector.models import templates
from projector.models.context import with_guide
from projector.models.morphology import Morphology
from projector.models.parser import Parser, ParserRecipe, train_parser
from projector.models.scorer import Encoder, LinearScorer, MeanScorer, Scorer, encoder_from_state
from projector.models.segmenter import tokenizer_from_state
from projector.models.tagging import mask_rare_words, tag_distribution, with_second_best_tag
from projector.models.validity import repair_trees
from projector.ud.labels import UPOS

PARSER_MODEL = "parser model"
CHUNK_WORDS = 26_000  # what one thread annotates at a time
NETWORK_SHARE = 0.45  # in the mean of its log-probabilities and the linear model's


@dataclass(frozen=True)
class Recipe:
    """How to train a model. With no tagger templates, the model reads the tags of its input."""

    tagger: Sequence[Sequence[str]] = templates.TAGGER
    tag_schedule: Schedule = Schedule(epochs=3, rate=0.1, margin=3.0)
    parser: ParserRecipe = ParserRecipe(templates.PARSER)
    masking: float = 3e-5  # the `share` of `tagging.mask_rare_words`

    def with_seed(self, seed: int) -> "Recipe":
        """The same recipe with this seed in every schedule."""
        parser = replace(
            self.parser,
            edge_schedule=replace(self.parser.edge_schedule, seed=seed),
            label_schedule=replace(self.parser.label_schedule, seed=seed),
        )
        return replace(self, tag_schedule=replace(self.tag_schedule, seed=seed), parser=parser)

    def delexicalised(self) -> "Recipe":
        """The same recipe without a tagger, and without the templates that read spelling."""
        edges = {group: templates.delexicalised(names) for group, names in self.parser.edges.items()}
        labels = [templates.delexicalised(names) for names in self.parser.labels]
        return replace(self, tagger=(), parser=replace(self.parser, edges=edges, labels=labels))


@dataclass(frozen=True, eq=False)
class Model:
    """A tokeniser, a tagger and a parser, with their optional parts.

    A `guide` runs first, and its answers are read as features. `peers` vote on the trees, each with a weight
    beside this model's own of 1. The scores of a `network` are averaged with the linear ones. The
    `word_list` and the order in the `grammar` are a linguist's statements, and bind every answer.
    """

    tokenizer: Tokenizer
    tagger: Classifier | None
    parser: Parser
    guide: "Model | None" = None
    peers: Sequence[tuple[float, "Model"]] = ()
    word_list: WordList = WordList()
    morphology: Morphology | None = None
    network: Encoder | None = None
    grammar: Grammar = Grammar()

    def annotate(
        self,
        treebank: Treebank,
        *,
        keep_tags: bool = False,
        guide: Treebank | None = None,
        jobs: int | None = None,
        advance: Advance = silent,
    ) -> Annotation:
        """Fill the columns that the model predicts. A `guide` given here replaces the guiding model's
        answers.
        """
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
            member = replace(other, word_list=self.word_list)
            return member._annotate(words, treebank, keep_tags, None).treebank

        if guide is None and self.guide:
            guide = ask(self.guide)
        guided = with_guide(words, guide)
        trees, tags, labels, edge_confidence = self._predict(guided, treebank, keep_tags, guide)
        tag_confidence = tags.probabilities.max(1)
        if self.peers:
            weights, peers = zip(*self.peers, strict=True)
            trees, tag_confidence, edge_confidence = combine_trees([trees, *map(ask, peers)], [1, *weights])
        trees, edge_confidence = repair_trees(trees, tags, labels, edge_confidence, self.grammar.order)
        if self.morphology:
            trees = self.morphology.annotate(words, trees)
        return Annotation(trees, tag_confidence, edge_confidence)

    def _predict(
        self, words: Words, treebank: Treebank, keep_tags: bool, guide: Treebank | None
    ) -> tuple[Treebank, Distribution, Distribution, Array]:
        """This model's own trees, their possible tags and relations, and the probability of each edge."""
        scorer: Scorer = LinearScorer(self.tagger, self.parser.edges, self.parser.labeller)
        # The linear parser reads its own tagger even beside a network, so that the two err differently.
        tags = read = self._tags(scorer, words, treebank, keep_tags)
        if self.network:
            scorer = MeanScorer(self.network.read(words, treebank), scorer, NETWORK_SHARE)
            tags = self._tags(scorer, words, treebank, keep_tags)
        words, tagged = with_second_best_tag(words, read), replace(treebank, upos=read.best())
        trees, chances, labels = self.parser.parse(scorer, words, tagged, guide, self.word_list)
        return replace(trees, upos=tags.best()), tags, labels, chances

    def _tags(self, scorer: Scorer, words: Words, treebank: Treebank, keep_tags: bool) -> Distribution:
        if keep_tags or not self.tagger:
            return Distribution.certain(treebank.upos)
        scores, rule = scorer.tag_scores(words), self.parser.punctuation_rule
        tags = tag_distribution(scores, self.tagger.classes, treebank.form, rule)
        return self.word_list.constrain_tags(tags, treebank.form)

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
            "network": encoder_from_state,
        }
        parts: Any = {name: read(state[name]) if name in state else None for name, read in readers.items()}
        parts["grammar"] = Grammar.from_state(state.get("grammar", {}))
        return cls(**parts, peers=[(weight, cls.from_state(peer)) for weight, peer in state["peers"]])

    def save(self, path: PathLike) -> None:
        """Write the model to a file."""
        save_archive(path, PARSER_MODEL, self.state())

    @classmethod
    def load(cls, path: PathLike) -> "Model":
        """Read a model that `save` wrote."""
        return cls.from_state(load_archive(path, PARSER_MODEL))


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
    """Train a model on whole or partial annotation.

    The parser learns from the tagger's answers, errors included, because it will meet such errors in new
    text. `guide` is another annotation to read as features, `linked` asks for training on pairs of linked
    words, and `start` gives the initial weights.
    """
    words, tagger = with_guide(Words.of(treebank.text), guide), None
    if recipe.tagger:
        tagger = train_classifier(
            words,
            treebank.upos,
            recipe.tagger,
            recipe.tag_schedule,
            substage(advance, 0, 0.2),
            inventory=UPOS,
            start=start.tagger if start else None,
        )
        scores = tagger.scores(mask_rare_words(words, recipe.masking, recipe.tag_schedule.seed))
        tags = tag_distribution(scores, tagger.classes, treebank.form, recipe.parser.punctuation_rule)
    else:
        tags = Distribution.certain(treebank.upos)
    parser = train_parser(
        with_second_best_tag(words, tags),
        replace(treebank, upos=tags.best()),
        recipe.parser,
        guide=guide,
        linked=linked,
        start=start.parser if start else None,
        advance=substage(advance, 0.2, 1),
    )
    return Model(tokenizer, tagger, parser)
