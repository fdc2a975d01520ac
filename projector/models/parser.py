"""The labelled graph-based parser: heads from a tree over edge probabilities, then a relation per word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from corpora.io.archive import State
from corpora.progress import Advance, silent, substage
from corpora.ragged import Array
from corpora.treebank import ROOT, Treebank
from projector.evidence.distribution import Distribution
from projector.evidence.word_list import WordList
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.clauses import with_tags
from projector.learning.decoders import DECODERS
from projector.learning.edges import EdgeScorer, PairTemplates, train_edges
from projector.learning.graph import Graph
from projector.learning.loop import Schedule
from projector.learning.losses import softmax
from projector.learning.words import Words
from projector.models import templates
from projector.models.context import with_tree
from projector.models.punctuation import attach_punctuation, punctuation_mask
from projector.models.scorer import Scorer
from projector.ud.labels import RELATIONS


@dataclass(frozen=True)
class ParserRecipe:
    """How to train a parser."""

    edges: PairTemplates
    labels: Sequence[Sequence[str]] = templates.LABELLER
    edge_schedule: Schedule = Schedule(epochs=3, rate=0.035, dropout=3, margin=5.0)
    label_schedule: Schedule = Schedule(epochs=2, rate=0.07, dropout=3, margin=3.0)
    punctuation_rule: bool = False  # attach punctuation by UD's rule, rather than learn it
    decoder: str = "eisner"  # as accurate as "mst", and its trees keep punctuation projective


def _marks(treebank: Treebank, punctuation_rule: bool) -> Array:
    return punctuation_mask(treebank) if punctuation_rule else np.zeros(treebank.size, bool)


@dataclass(frozen=True, eq=False)
class Parser:
    """An edge scorer, a relation labeller, and the settings that turn their scores into trees."""

    edges: EdgeScorer
    labeller: Classifier
    root_label: str
    punctuation_rule: bool
    decoder: str

    def parse(
        self,
        scorer: Scorer,
        words: Words,
        treebank: Treebank,
        guide: Treebank | None = None,
        word_list: WordList = WordList(),
    ) -> tuple[Treebank, Array, Distribution]:
        """Give tagged sentences trees. Also returns each edge's probability and its possible relations."""
        words, marks = with_tags(words, treebank.upos), _marks(treebank, self.punctuation_rule)
        graph, decode = Graph.of(treebank, ~marks, guide), DECODERS[self.decoder]
        heads, chances = [], []
        for edges in scorer.edge_probabilities(words, graph):
            heads.append(decode(np.log(edges + np.float32(1e-9)) if self.edges.decomposed else edges))
            chances.append(edges[heads[-1], np.arange(1, len(edges))])
        treebank = graph.attach(treebank, np.concatenate(heads))
        scores = scorer.relation_scores(with_tree(words, treebank))
        labels = Distribution(self.labeller.classes, softmax(scores))
        labels, roots = word_list.constrain_labels(labels, treebank.form), treebank.head == ROOT
        treebank = replace(treebank, deprel=labels.best().where(roots, self.root_label))
        confidence = np.where(roots | marks, 1, labels.probabilities.max(1))
        confidence[graph.words] *= np.concatenate(chances)
        return attach_punctuation(treebank, marks) if self.punctuation_rule else treebank, confidence, labels

    def state(self) -> State:
        return vars(self) | {"edges": self.edges.state(), "labeller": self.labeller.state()}

    @classmethod
    def from_state(cls, state: State) -> "Parser":
        edges, labeller = EdgeScorer.from_state(state["edges"]), Classifier.from_state(state["labeller"])
        return cls(edges, labeller, state["root_label"], state["punctuation_rule"], state["decoder"])


def train_parser(
    words: Words,
    treebank: Treebank,
    recipe: ParserRecipe,
    *,
    guide: Treebank | None = None,
    linked: Array | None = None,
    start: Parser | None = None,
    advance: Advance = silent,
) -> Parser:
    """Train on tagged sentences with whole or partial trees; with `linked`, on pairs of linked words."""
    words, marks = with_tags(words, treebank.upos), _marks(treebank, recipe.punctuation_rule)
    graph = Graph.of(treebank, ~marks, guide)
    given = graph.heads_in(treebank)
    linked_nodes = None if linked is None else linked[graph.words]
    progress, initial = substage(advance, 0, 0.8), start.edges if start else None
    edges, heads = train_edges(
        words, graph, given, recipe.edges, recipe.edge_schedule, linked_nodes, progress, initial
    )
    roots = treebank.deprel[graph.words[given == ROOT]]
    root_label = roots.vocabulary[int(roots.counts().argmax())] if len(roots) else "root"
    is_root = (treebank.head == ROOT) & treebank.deprel.among(root_label)
    labeller = train_classifier(
        with_tree(words, graph.attach(treebank, heads)),
        treebank.deprel.where(is_root | marks, "_"),
        recipe.labels,
        recipe.label_schedule,
        substage(advance, 0.8, 1),
        inventory=[relation for relation in RELATIONS if relation != "root"],
        start=start.labeller if start else None,
    )
    return Parser(edges, labeller, root_label, recipe.punctuation_rule, recipe.decoder)
