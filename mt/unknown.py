"""Guessing at words that the table lacks, by their spelling, as far as the two languages are related."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from mt.counts import Choices, Counts, Levels, merge
from mt.factors import NAME, Factors
from mt.keys import context, digests, distinct
from mt.letters import COGNATE, similarity
from mt.matching import look_alikes
from mt.rewrites import Rewrites

SPELLINGS = 3
MATCHES = 2
MATCH = 0.85  # the similarity from which a listed word may stand for a spelling
MATCH_SHARPNESS = 8
LOANWORDS = 2.0  # modern text is taken to have this many times the cognates that the parallel text shows
LEAST_CLOSENESS = 0.02


@dataclass(frozen=True, eq=False)
class Speller:
    rewrites: Rewrites
    cognates: Counts
    relatedness: float  # the share of cognates among the pairs, names aside

    @classmethod
    def learn(cls, source: Factors, target: Column, rare: Array, real_words: Column) -> Self:
        """From distinct pairs of linked words. Unknown words will behave as the `rare` ones do."""
        related = similarity(source.folded, target) >= COGNATE
        rewrites = Rewrites.learn(source.folded[related], source.tag[related], target[related], real_words)
        common = related[~source.capital]
        return cls(
            rewrites,
            Counts.of(_shapes(source[rare]), related[rare]),
            float(common.sum() / max(len(common), 1)),
        )

    def closeness(self, words: Factors) -> Array:
        """The probability that each word's translation is spelt like it. A name's or foreign word's is."""
        seen = self.cognates.probability(_shapes(words), np.ones(len(words), int), 0.5)
        return np.where(words.tag.among(NAME, "X"), 1, (LOANWORDS * seen).clip(LEAST_CLOSENESS, 1))

    def guess(self, words: Factors, word_list: list[str], jobs: int | None) -> tuple[Choices, Column]:
        """Rewritten spellings, and the listed words near them: indices into the list and then the column."""
        kinds, kind_of = distinct(context(words.word_key, words.tag_key))
        query, spellings, probability = self.rewrites.spell(
            words.folded[kinds], words.tag[kinds], SPELLINGS, jobs
        )
        spelt = Choices(query, len(word_list) + np.arange(len(query)), probability)
        best = np.flatnonzero(spelt.ranks() == 0)
        alike = look_alikes(spellings[best], word_list, MATCH, MATCHES)
        alike = Choices(query[best][alike.query], alike.outcome, alike.probability**MATCH_SHARPNESS)
        return merge([spelt, alike], SPELLINGS + MATCHES).for_items(kind_of), spellings


def _shapes(words: Factors) -> Levels:
    tag, capital = words.tag_key, words.capital
    return [context(tag, capital, digests(words.folded, -3)), context(tag, capital), context(capital)]
