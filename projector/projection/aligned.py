"""A source language, and what its links to the target text show."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from aligners.links import Links
from corpora.bible.pairing import Pairing
from corpora.ragged import Array
from corpora.text import Bitext
from corpora.tokenize.document import Document
from corpora.treebank import UNKNOWN, Treebank
from projector.evidence.annotation import Annotation
from projector.evidence.grammar import Grammar
from projector.evidence.word_list import WordList
from projector.projection.edges import project_edges
from projector.projection.trees import project_trees


@dataclass(frozen=True, eq=False)
class Source:
    """A language that has a treebank, with its side of the parallel text."""

    name: str
    treebank: Treebank
    document: Document


def linked_words(pairing: Pairing, links: Links) -> tuple[Array, Array]:
    """The two words of each link, as indices into the whole source text and the whole target text.

    Links join the units of the pairing's bitext, and the pairing says which word each unit belongs to.
    """
    source, target = links.words(pairing.bitext)
    return pairing.source_words[source], pairing.target_words[target]


@dataclass(frozen=True, eq=False)
class AlignedSource:
    """A source whose text is parsed and linked to the target text."""

    source: Source
    pairing: Pairing
    links: Links
    parsed: Annotation  # the source text
    projection: Annotation  # the target text, with "_" or `UNKNOWN` where nothing was projected
    grammar: Grammar = Grammar()  # of the target, as inferred or stated
    split: Annotation | None = None  # the projection with every affix that means a function word split off

    @classmethod
    def project(
        cls,
        source: Source,
        pairing: Pairing,
        links: Links,
        parsed: Annotation,
        target: Treebank,
        word_list: WordList = WordList(),
    ) -> "AlignedSource":
        """Project the parsed text onto the sentences of `target`, as far as the word list allows."""
        sure = links.one_to_one(pairing.bitext)
        projected = project_edges(parsed, target, linked_words(pairing, sure), sure.probability)
        trees = word_list.constrain_projected(projected.treebank)
        # The linguist's tags are certain, and an edge that the list cut has no vote.
        unchanged = trees.upos.equals(projected.treebank.upos)
        tags = np.where(unchanged, projected.tag_confidence, ~trees.upos.among("_"))
        edges = projected.edge_confidence * (trees.head != UNKNOWN)
        return cls(source, pairing, links, parsed, Annotation(trees, tags, edges))

    def relinked(self, links: Links, target: Treebank, word_list: WordList) -> "AlignedSource":
        """The same source, projected across other links."""
        return self.project(self.source, self.pairing, links, self.parsed, target, word_list)

    @cached_property
    def bitext(self) -> Bitext:
        """The paired verses, with the source spelt like its treebank."""
        bitext, forms = self.pairing.bitext, self.parsed.treebank.form
        return replace(bitext, source=replace(bitext.source, words=forms[self.pairing.source_words]))

    @cached_property
    def sure_links(self) -> Links:
        """The links that are likely and one to one."""
        return self.links.one_to_one(self.pairing.bitext)

    def project_trees(self) -> Annotation:
        """Project whole trees across all the links."""
        links = self.links
        return project_trees(self.parsed, self.projection.treebank, self.words(links), links.probability)

    def words(self, links: Links) -> tuple[Array, Array]:
        """The two words of each of these links, as indices into `parsed` and `projection`."""
        return linked_words(self.pairing, links)
