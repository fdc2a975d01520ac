"""Every way to translate a word, with the features by which the log-linear model tells them apart."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from mt.counts import Choices, merge
from mt.factors import Factors, is_word
from mt.keys import context, distinct
from mt.letters import similarity
from mt.table import TRANSLATIONS, TranslationTable
from mt.unknown import Speller, Substitutes

FEATURES = ("forward", "backward", "tag", "spelling", "listed", "inflection")
RARE = 5  # links, at most, of the source words that show how unknown ones behave
UNCOMMON = 50  # links, at most, of a word that may serve as a substitute
DOUBT = 0.05  # how likely the table must be to lack a word's translation for guesses to be made
RELATIVES = 0.5  # the share of lemma and stem in what spelling leaves over; substitutes have the rest


@dataclass(frozen=True, eq=False)
class Candidates:
    """Target words for some source words: the outcomes of `choices` are indices into `vocabulary`.

    `missing` is the probability, for each source word, that none of its candidates will do.
    """

    choices: Choices
    vocabulary: tuple[str, ...]
    missing: Array

    @property
    def words(self) -> Column:
        """The target word of each choice."""
        return Column(self.choices.outcome.astype(np.int32), self.vocabulary)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The target's word list, and the models that propose translations of known and unknown words."""

    word_list: list[str]  # folded
    table: TranslationTable
    speller: Speller
    substitutes: Substitutes

    @classmethod
    def learn(cls, source: Factors, target: Column) -> Self:
        """Learn from the two words of each link. The target's vocabulary is the word list."""
        table, word_list = TranslationTable.learn(source, target), Column.of(target.vocabulary)
        real = word_list.apply(is_word)
        pairs, _ = distinct(context(source.word_key, source.tag_key, target.ids))
        pairs = pairs[real[target.ids[pairs]] & source.translatable[pairs]]
        rare = source.folded.counts()[source.folded.ids[pairs]] <= RARE
        real_words = word_list[real] if real.any() else word_list
        speller = Speller.learn(source[pairs], target[pairs], rare, real_words)

        links = np.flatnonzero((real & (target.counts() <= UNCOMMON))[target.ids])
        links = links[table.tag_given(source.tag_key[links], target[links]) > 0.5]
        return cls(list(target.vocabulary), table, speller, Substitutes.learn(source[links], target[links]))

    def candidates(self, words: Factors, fixed: Array, guess: bool, jobs: int | None) -> Candidates:
        """Propose translations. `fixed` words are copied; without `guess`, so are words not in the table."""
        translatable = words.translatable & ~fixed
        known, rest = self.table.translations(words)
        known = known.where(translatable[known.query])
        doubtful = np.flatnonzero(translatable & (rest > DOUBT) & guess)

        asked = words[doubtful]
        close = self.speller.closeness(asked)
        spelt, spellings = self.speller.guess(asked, self.word_list, jobs)
        relatives = self.table.relatives(asked).scale(RELATIVES * (1 - close))
        missing = np.zeros(len(words))
        missing[doubtful] = 1 - close - np.bincount(relatives.query, relatives.probability, len(asked))

        strings = Column.concat([Column.of(self.word_list), spellings, words.folded])
        spelt = spelt._replace(outcome=strings.ids[spelt.outcome]).scale(close)
        guesses = [part._replace(query=doubtful[part.query]).scale(rest) for part in (spelt, relatives)]
        found = [part.where(part.probability > 0) for part in (known, *guesses)]
        left = np.setdiff1d(np.arange(len(words)), np.concatenate([part.query for part in found]))
        copies = Choices(left, strings.ids[len(strings) - len(words) + left], np.ones(len(left)))
        return Candidates(merge([*found, copies], TRANSLATIONS), tuple(strings.vocabulary), missing * rest)

    def features(self, words: Factors, candidates: Candidates) -> Array:
        """A row of `FEATURES` per candidate."""
        query, outcome, probability = candidates.choices
        target = candidates.words
        columns = (
            np.log(probability),
            np.log(self.table.source_given(words.word_key[query], target)),
            np.log(self.table.tag_given(words.tag_key[query], target)),
            similarity(words.folded[query], target),
            outcome < len(self.word_list),
            self.table.inflection_fit(words[query], target),
        )
        return np.stack(columns, axis=1)
