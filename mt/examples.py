"""The aligned text that a translator learns from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from aligners.links import Links
from corpora.errors import InputError
from corpora.ragged import Array
from corpora.text import Bitext, Column
from mt.factors import Factors, folded_words


@dataclass(frozen=True, eq=False)
class Examples:
    """A bitext, its one-to-one links, and the factors of its source words."""

    bitext: Bitext
    links: Links
    source: Factors

    @classmethod
    def of(cls, bitext: Bitext, links: Links, source: Factors | None = None) -> Self:
        """Keep the one-to-one links. Without `source`, the source words have no tags or roles."""
        sure = links.one_to_one(bitext)
        if not sure.size:
            problem = "no words of the two texts could be linked; check that they translate each other"
            raise InputError(problem)
        return cls(bitext, sure, source or Factors.plain(bitext.source.words))

    def take(self, pairs: Array) -> "Examples":
        """The examples of these sentence pairs."""
        words = self.bitext.source.select(pairs)[1]
        return Examples(self.bitext.take(pairs), self.links.take(pairs), self.source[words])

    @cached_property
    def linked(self) -> tuple[Array, Array]:
        """The source word and the target word of each link, as indices into their sides."""
        return self.links.words(self.bitext)

    def pairs(self, word_list: Column) -> tuple[Factors, Column]:
        """The two words of each link. The target's take the vocabulary of `word_list`, which has them."""
        sources, targets = self.linked
        ids = folded_words(self.bitext.target.words[targets]).index(word_list.vocabulary)
        return self.source[sources], Column(ids, word_list.vocabulary)
