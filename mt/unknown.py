"""Translating words that the table lacks: by their spelling, or else by a substitute.

Copies of source words would teach a tagger spellings that the target does not have.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from mt.counts import Choices, Counts, Levels, merge
from mt.factors import NAME, Factors
from mt.keys import context, digests, distinct
from mt.letters import COGNATE, look_alikes, similarity
from mt.transliteration import Transliterator

SPELLINGS = 3  # are made for each unknown word
MATCHES = 2  # listed words that resemble the best spelling
MATCH = 0.85  # the similarity from which a listed word may stand for a spelling
MATCH_SHARPNESS = 8  # the power that turns a similarity into a probability
LOANWORDS = 2.0  # modern text is taken to have this many times the cognates that the parallel text shows
LEAST_CLOSENESS = 0.02  # even unrelated languages share some words
ENDING = 3  # letters of a substitute that are chosen to fit the source word


@dataclass(frozen=True, eq=False)
class Speller:
    """Guesses a translation from a word's spelling, and says how far the guess can be trusted."""

    rewrites: Transliterator
    cognates: Counts
    relatedness: float  # the share of cognates among the pairs, names aside

    @classmethod
    def learn(cls, source: Factors, target: Column, rare: Array, real_words: Column) -> Self:
        """Learn from distinct pairs of linked words. Unknown words will behave as the `rare` ones do."""
        related = similarity(source.folded, target) >= COGNATE
        forms, tags = source.folded[related], source.tag[related]
        rewrites = Transliterator.learn(forms, tags, target[related], real_words)
        common = related[~source.capital]
        relatedness = float(common.sum() / max(len(common), 1))
        return cls(rewrites, Counts.of(_shapes(source[rare]), related[rare]), relatedness)

    def closeness(self, words: Factors) -> Array:
        """The probability that each word's translation is spelt like it. A name's or foreign word's is."""
        seen = self.cognates.probability_true(_shapes(words), 0.5)
        return np.where(words.tag.among(NAME, "X"), 1, (LOANWORDS * seen).clip(LEAST_CLOSENESS, 1))

    def guess(self, words: Factors, word_list: list[str], jobs: int | None) -> tuple[Choices, Column]:
        """Guessed spellings, and the listed words near them: indices into the list and then the column."""
        kinds, kind_of = distinct(context(words.word_key, words.tag_key))
        forms, tags = words.folded[kinds], words.tag[kinds]
        query, spellings, probability = self.rewrites.spell(forms, tags, SPELLINGS, jobs)
        spelt = Choices(query, len(word_list) + np.arange(len(query)), probability)
        best = np.flatnonzero(spelt.ranks() == 0)
        alike = look_alikes(spellings[best], word_list, MATCH, MATCHES)
        alike = Choices(query[best][alike.query], alike.outcome, alike.probability**MATCH_SHARPNESS)
        return merge([spelt, alike], SPELLINGS + MATCHES).for_items(kind_of), spellings


def _shapes(words: Factors) -> Levels:
    tag, capital = words.tag_key, words.capital
    return [context(tag, capital, digests(words.folded, -3)), context(tag, capital), context(capital)]


@dataclass(frozen=True, eq=False)
class Substitutes:
    """Stand-ins for words that cannot be translated: real target words of the same tag.

    An ending is drawn for the source word, and then a word for the ending. It does not mean what the source
    word means, but it teaches a tagger a true spelling.
    """

    endings: Counts
    words: Counts

    @classmethod
    def learn(cls, source: Factors, target: Column) -> Self:
        """Learn from links to uncommon target words, whose vocabulary is the word list."""
        endings = distinct(digests(target, -ENDING))[1]
        words = Counts.of([context(endings, source.tag_key)], target.ids)
        return cls(Counts.of(source.inflection, endings), words)

    def draw(self, words: Factors, places: Array, random: np.random.Generator) -> Choices:
        """A listed word with a score of 0 for the word at each place, unless its tag was never seen."""
        words = words[places]
        endings = self.endings.sample(words.inflection, random)
        drawn = self.words.sample([context(endings, words.tag_key)], random)
        return Choices(places, drawn, np.zeros(len(places))).where(drawn >= 0)
