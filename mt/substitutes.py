"""Stand-ins for words that cannot be translated: real target words of the same tag and a fitting ending.

They do not mean what the source word means, but they teach a tagger true spellings, as a copy would not.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from mt.counts import Choices, Counts
from mt.factors import Factors
from mt.keys import context, digests, distinct

ENDING = 3  # letters


@dataclass(frozen=True, eq=False)
class Substitutes:
    """An ending is drawn for the source word, and then a word for the ending."""

    endings: Counts
    words: Counts

    @classmethod
    def learn(cls, source: Factors, target: Column) -> Self:
        """From links to rare words, whose vocabulary is the word list."""
        endings = distinct(digests(target, -ENDING))[1]
        return cls(
            Counts.of(source.inflection, endings), Counts.of([context(endings, source.tag_key)], target.ids)
        )

    def draw(self, words: Factors, places: Array, random: np.random.Generator) -> Choices:
        """A listed word with a score of 0 for the word at each place, unless its tag was never seen."""
        words = words[places]
        drawn = self.words.sample(
            [context(self.endings.sample(words.inflection, random), words.tag_key)], random
        )
        return Choices(places, drawn, np.zeros(len(places))).where(drawn >= 0)
