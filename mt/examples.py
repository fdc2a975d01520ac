"""What a translator learns from."""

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
        sure = links.one_to_one(bitext)
        if not sure.size:
            raise InputError(
                "no words of the two texts could be linked; check that they translate each other"
            )
        return cls(bitext, sure, source or Factors.plain(bitext.source.words))

    def take(self, pairs: Array) -> "Examples":
        words = self.bitext.source.select(pairs)[1]
        return Examples(self.bitext.take(pairs), self.links.take(pairs), self.source[words])

    @cached_property
    def linked(self) -> tuple[Array, Array]:
        return self.links.words(self.bitext)

    def pairs(self, word_list: Column) -> tuple[Factors, Column]:
        """The two words of each link. The target's take the vocabulary of `word_list`, which has them."""
        sources, targets = self.linked
        return self.source[sources], listed(self.bitext.target.words[targets], word_list)


def listed(words: Column, word_list: Column) -> Column:
    return Column(folded_words(words).index(word_list.vocabulary), word_list.vocabulary)
