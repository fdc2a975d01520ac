"""Spelling a source word as the target language would, by rules for letters that are learnt from cognates."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from corpora.ragged import Array, offsets_of
from corpora.text import Column, Text
from mt.counts import Choices, Counts, Levels, merge
from mt.decoder import NO_WORD, Lattice, decode
from mt.keys import context, digests
from mt.kneser_ney import estimate
from mt.letters import align_letters, letters_of
from mt.lm import Ngrams

LONGEST_PIECE = 4  # letters written for one source letter
PIECES_PER_LETTER = 4  # choices that the decoder gets
LEAST_PROBABILITY = 0.02  # of any such choice but the first
LETTER_ORDER = 4  # of the language model
LM_WEIGHT = 0.4


@dataclass(frozen=True, eq=False)
class Transliterator:
    """What each source letter becomes among its neighbours, and a language model of the target's letters."""

    pieces: list[str]
    rules: Counts
    lm: Ngrams

    @classmethod
    def learn(cls, source: Column, tags: Column, target: Column, word_list: Column) -> Self:
        """Learn from pairs of related words, and from the words of the target language."""
        letters = letters_of(source)
        fertilities = align_letters(letters, letters_of(target))
        pieces = Column.of(_split("".join(target.strings()), fertilities))
        short = fertilities <= LONGEST_PIECE
        pieces = pieces[short].compact()
        rules = Counts.of([level[short] for level in _windows(letters, tags)], pieces.ids)
        return cls(list(pieces.vocabulary), rules, estimate(letters_of(word_list), LETTER_ORDER))

    def spell(
        self, words: Column, tags: Column, n_best: int, jobs: int | None
    ) -> tuple[Array, Column, Array]:
        """Up to `n_best` spellings of each word: the word's index, the spelling and its probability."""
        letters = letters_of(words)
        pieces = Column.of([*self.pieces, *letters.words.vocabulary])
        learnt, rest = self.rules.likeliest(_windows(letters, tags), PIECES_PER_LETTER)
        copies = Choices(np.arange(letters.size), pieces.ids[len(self.pieces) + letters.words.ids], rest)
        choices = merge([learnt, copies], PIECES_PER_LETTER)
        choices = choices.where((choices.probability > LEAST_PROBABILITY) | (choices.ranks() == 0))

        spelt = letters_of(Column.of(pieces.vocabulary))
        matrix = np.full((len(spelt), spelt.lengths.max(initial=0)), NO_WORD, np.int32)
        matrix[spelt.rows, spelt.positions] = self.lm.index(spelt.words.vocabulary)[spelt.words.ids]
        arcs = choices.query, np.ones_like(choices.query), matrix[choices.outcome]
        lattice = Lattice(letters.offsets, *arcs, np.log(choices.probability))
        ranks = decode(lattice, self.lm, LM_WEIGHT, n_best=n_best, jobs=jobs)

        spellings: list[str] = []
        for paths in ranks:
            chosen = choices.outcome[paths.arcs]
            lengths = np.bincount(letters.rows[choices.query[paths.arcs]], spelt.lengths[chosen], len(words))
            written = "".join(Column(chosen.astype(np.int32), pieces.vocabulary).strings())
            spellings += _split(written, lengths.astype(int))
        odds = np.exp([paths.scores - ranks[0].scores for paths in ranks])
        column = Column.of(spellings)
        found = np.flatnonzero(column.apply(bool))
        return found % max(len(words), 1), column[found], (odds / odds.sum(0)).ravel()[found]


def _split(string: str, lengths: Array) -> list[str]:
    return [string[start:end] for start, end in pairwise(offsets_of(lengths).tolist())]


def _windows(letters: Text, tags: Column) -> Levels:
    """Each letter amid ever fewer neighbours. Near the end of a word its tag counts too."""
    codes = letters.words.apply(ord, np.int64)
    remaining = letters.lengths[letters.rows] - letters.positions - 1

    def at(shift: int) -> Array:
        return np.roll(codes, -shift) * ((letters.positions + shift >= 0) & (remaining >= shift))

    tag = digests(tags)[letters.rows] * (remaining < 3)
    before, after = at(-1), at(1)
    return [
        context(at(-2), before, codes, after, at(2), at(3), tag),
        context(before, codes, after, at(2), tag),
        context(before, codes, after),
        context(codes, after),
        context(codes),
    ]
