"""The translation table: what the words of the parallel text were linked to."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from mt.counts import Choices, Counts, Levels
from mt.factors import Factors, folded_words
from mt.keys import context, digests, distinct

TRANSLATIONS = 8  # are kept for each word
STEMS = (7, 5)  # the first letters by which words count as forms of one stem
INFLECTED = ("ADJ", "NOUN", "PROPN", "VERB")
ANY_TAG = 1 / 17  # the prior of a tag, since UD has 17
UNSEEN_SOURCE = UNSEEN_ENDING = 1e-3  # priors, which keep the logarithms finite


@dataclass(frozen=True, eq=False)
class TranslationTable:
    """Counts over the linked words, from which the translation features are computed.

    `forward` and `stems` give the target word, as an index into the word list, for a source word or its stem.
    `backward` and `tags` give the source word and its tag for a target word. `last_letter` and `last_two`
    give the target's ending for the source word's role.
    """

    forward: Counts
    stems: Counts
    backward: Counts
    tags: Counts
    tag_set: Array
    last_letter: Counts
    last_two: Counts

    @classmethod
    def learn(cls, source: Factors, target: Column) -> Self:
        """Count the two words of each link. The target's vocabulary is the word list."""
        word = digests(target)
        kinds, _ = distinct(context(source.word_key, source.tag_key, target.ids))
        endings = _endings(target[kinds])  # counted by kind, as they are asked about rare words
        uses, _ = distinct(context(source.word_key, source.tag_key, source.role_key, target.ids))
        inflection = source[uses].inflection
        return cls(
            Counts.of(_words(source), target.ids),
            Counts.of(_stems(source[kinds]), target.ids[kinds]),
            Counts.of([word], source.word_key),
            Counts.of([word, *endings], [source.tag_key, *[source.tag_key[kinds]] * len(endings)]),
            np.unique(source.tag_key[kinds]),
            *(Counts.of(inflection, digests(target[uses], letters)) for letters in (-1, -2)),
        )

    def translations(self, words: Factors) -> tuple[Choices, Array]:
        """What the table holds for each word, and the probability that the right one is missing."""
        return self.forward.likeliest(_words(words), TRANSLATIONS)

    def relatives(self, words: Factors) -> Choices:
        """The translations of each word's lemma, and else of words with its stem."""
        lemma = context(digests(folded_words(words.lemma)), words.tag_key)
        by_lemma, rest = self.forward.likeliest([lemma], TRANSLATIONS // 2)
        by_stem, _ = self.stems.likeliest(_stems(words), TRANSLATIONS // 2)
        return Choices(*map(np.concatenate, zip(by_lemma, by_stem.scale(rest), strict=True)))

    def source_given(self, source_keys: Array, target: Column) -> Array:
        """The probability of each source word, given its target word."""
        return self.backward.probability([digests(target)], source_keys, UNSEEN_SOURCE)

    def tag_given(self, tag_keys: Array, target: Column) -> Array:
        """How often each target word, or else its ending, was linked to a word with this tag."""
        probability = self.tags.probability([digests(target), *_endings(target)], tag_keys, ANY_TAG)
        return np.where(np.isin(tag_keys, self.tag_set), probability, 1)

    def inflection_fit(self, source: Factors, target: Column) -> Array:
        """The log of how much a source word's role and ending, beyond its tag, favour the target's ending.

        With this feature, a parser can learn from translated trees what the target's cases mean.
        """
        levels, gains = source.inflection, []
        for counts, letters in (self.last_letter, -1), (self.last_two, -2):
            endings = digests(target, letters)
            fitting, usual = (
                counts.probability(part, endings, UNSEEN_ENDING) for part in (levels, levels[-1:])
            )
            gains.append(np.log(fitting / usual))
        return np.mean(gains, 0).clip(-4, 3) * source.tag.among(*INFLECTED)


def _words(words: Factors) -> Levels:
    word, tag = words.word_key, words.tag_key
    return [context(word, tag, words.role_key), context(word, tag), context(word)]


def _stems(words: Factors) -> Levels:
    return [context(digests(words.folded, letters), words.tag_key) for letters in STEMS]


def _endings(words: Column) -> Levels:
    return [digests(words, -4), digests(words, -2)]
