"""Short phrases. Each target word of a phrase is linked to one of its source words, so a tree can follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from corpora.ragged import Array, Rows
from corpora.text import Column
from mt.counts import Counts
from mt.decoder import NO_WORD
from mt.examples import Examples
from mt.factors import Factors
from mt.keys import context, distinct

LONGEST = 3  # words in a phrase
LEAST_COUNT = 3  # a rarer pair of phrases may come from a wrong link
PHRASES = 3  # are kept for each source phrase


class Matches(NamedTuple):
    """Phrases found in a text: each one's first source word, width, target phrase and probability."""

    first: Array
    width: Array
    phrase: Array
    probability: Array


@dataclass(frozen=True, eq=False)
class Phrases:
    """A row per target phrase: its indices into the word list, and the source word that each one renders."""

    words: Array
    origins: Array
    table: Counts

    @classmethod
    def learn(cls, examples: Examples, linked_words: Column) -> Self:
        """Extract frequent phrase pairs. `linked_words` is each link's target word, over the word list."""
        (sources, targets), size = examples.linked, examples.bitext.target.size
        partners = np.full(len(examples.source), -1)
        origin_of, word_at = np.full((2, size + LONGEST), -1)
        partners[sources], origin_of[targets], word_at[targets] = targets, sources, linked_words.ids
        contexts, rows = [], []
        for first, width, key in _spans(examples.bitext.source, examples.source):
            linked = partners[first + np.arange(width)[:, None]]
            start, end = np.where(linked < 0, size, linked).min(0), linked.max(0) + 1
            whole = end - start == (linked >= 0).sum(0)  # no other word stands among the linked words
            places = start[whole, None] + np.arange(LONGEST)
            inside = places < end[whole, None]
            words = np.where(inside, word_at[places], NO_WORD)
            rows.append(np.hstack([words, np.where(inside, origin_of[places] - first[whole, None], -1)]))
            contexts.append(key[whole])
        pairs, key = np.concatenate(rows), np.concatenate(contexts)
        _, pair_of = distinct(context(key, *pairs.T))
        common = np.bincount(pair_of)[pair_of] >= LEAST_COUNT
        kinds, phrases = distinct(context(*pairs[common].T))
        words, origins = np.hsplit(pairs[common][kinds].astype(np.int32), 2)
        return cls(words, origins, Counts.of([key[common]], phrases))

    def matches(self, rows: Rows, source: Factors, fixed: Array, optional: Array) -> Matches:
        """The phrases that cover no `fixed` word, and leave out none but `optional` words."""
        parts = []
        for first, width, key in _spans(rows, source, ~fixed):
            (query, phrase, probability), _ = self.table.likeliest([key], PHRASES)
            places = np.arange(width)
            rendered = (self.origins[phrase][:, :, None] == places).any(1)
            fits = (rendered | optional[first[query, None] + places]).all(1)
            parts.append((first[query][fits], np.full(fits.sum(), width), phrase[fits], probability[fits]))
        return Matches(*map(np.concatenate, zip(*parts, strict=True)))


def _spans(rows: Rows, words: Factors, usable: Array | bool = True) -> Iterator[tuple[Array, int, Array]]:
    """For each width, the first words of the spans that wide, and their keys. Marks are in none."""
    usable = words.translatable & usable
    first = np.flatnonzero(usable)
    for width in range(2, LONGEST + 1):
        first = first[rows.positions[first] + width <= rows.lengths[rows.rows[first]]]
        first = first[usable[first + width - 1]]
        yield first, width, context(*(words.word_key[first + i] for i in range(width)))
