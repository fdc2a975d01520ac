"""Capitals and apostrophes for translated words: the models see folded words only."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from corpora.ragged import Array
from corpora.spelling import Apostrophes, is_sign, nfc
from corpora.text import Column, Text
from mt.counts import Counts, Levels
from mt.examples import Examples
from mt.factors import NAME, Factors, has_capital, sentence_initial
from mt.keys import context, digests, distinct


@dataclass(frozen=True, eq=False)
class Casing:
    """Which target words take a capital in mid-sentence, and which apostrophe the target text writes."""

    capitals: Counts
    apostrophes: Apostrophes = field(default_factory=Apostrophes)

    @classmethod
    def learn(cls, examples: Examples, source: Factors, target: Column, target_text: Text) -> Self:
        """Learn capitals from links between words in mid-sentence, and apostrophes from `target_text`."""
        bitext, (sources, targets) = examples.bitext, examples.linked
        initial = sentence_initial(bitext.source)[sources] | sentence_initial(bitext.target)[targets]
        inside = np.flatnonzero(~initial)
        capital = has_capital(bitext.target.words[targets[inside]])
        capitals = Counts.of(_levels(source[inside], target[inside]), capital)
        return cls(capitals, Apostrophes.of(target_text.words))

    def restore(self, source: Factors, target: Column) -> Column:
        """Each folded word as it is written in mid-sentence. Names and copied codes keep their case."""
        kinds, kind_of = distinct(context(source.form.ids, source.tag.ids, target.ids))
        source, target = source[kinds], target[kinds].compact()
        likely = self.capitals.probability_true(_levels(source, target), source.capital)
        spelt = target.map(self.apostrophes.restore)
        cased = capitalise(spelt, np.where(source.tag.among(NAME), source.capital, likely > 0.5))
        upper = source.form.apply(lambda word: len(word) > 1 and word.isupper())
        copied = (digests(target) == source.word_key) & (source.tag.among(NAME) | ~source.translatable)
        return cased.where(upper, spelt.map(str.upper)).where(copied, source.form).map(nfc).compact()[kind_of]


def capitalise(words: Column, mask: Array) -> Column:
    """Give a capital to the words where `mask` is true."""
    return words.where(mask, words.map(lambda word: word[:1].title() + word[1:]))


def first_words(text: Text) -> Array:
    """Which word of each row is the first with a letter or digit."""
    wordy = np.flatnonzero(~text.words.apply(is_sign))
    first = np.zeros(text.size, bool)
    first[wordy[np.diff(text.rows[wordy], prepend=-1) > 0]] = True
    return first


def without_opening_capitals(text: Text, tags: Column) -> tuple[Column, Array]:
    """The words as they would be in mid-sentence, and which rows began with a capital."""
    first = first_words(text)
    titled = text.words.apply(lambda word: word[:1].isupper() and not word[1:2].isupper())
    elsewhere = np.bincount(text.words.ids[~first], minlength=len(text.words.vocabulary))[text.words.ids] > 0
    lower = text.words.map(str.lower)
    seen_lower = np.bincount(lower.ids[~titled], minlength=len(lower.vocabulary))[lower.ids] > 0
    name = tags.among(NAME) | tags.among("_") & elsewhere & ~seen_lower
    return text.words.where(first & titled & ~name, lower), text.sums(first & titled) > 0


def with_opening_capitals(text: Text, rows: Array) -> Text:
    """Capitalise the first word of each row for which `rows` is true."""
    return Text(text.offsets, capitalise(text.words, first_words(text) & rows[text.rows]))


def _levels(source: Factors, target: Column) -> Levels:
    alike = digests(source.folded, 2) == digests(target, 2)
    return [context(digests(target), source.capital), context(source.tag_key, source.capital, alike)]
