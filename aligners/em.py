"""Expectation maximisation over chunks of a bitext, for any model that is a function of its counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, Self

import numpy as np

from aligners.association import stem_levels
from aligners.cognates import Spellings, cognates
from aligners.lattice import BAND
from aligners.posteriors import Posteriors
from aligners.table import CountTable, cell_offsets
from corpora.progress import Advance
from corpora.ragged import Array, chunks
from corpora.spelling import bare
from corpora.text import Bitext, Column
from corpora.threads import thread_map

CHUNK_CELLS = 1_000_000  # so that memory holds the text and the table, but never all the cells
_BATCH = 32  # chunks whose counts are held at once


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """One side's lower-cased words, and how often each occurs in training."""

    words: Sequence[str]
    occurrences: Array

    @cached_property
    def _bare(self) -> Column:
        return Column.of([bare(word) for word in self.words])

    @cached_property
    def stems(self) -> list[Array]:
        """Each word's type at every level of `stem_levels`."""
        return stem_levels(self._bare)

    @cached_property
    def spellings(self) -> Spellings:
        """The words as `cognates` compares them."""
        return Spellings.of(self._bare.strings())


@dataclass(frozen=True, eq=False)
class Chunk:
    """Sentence pairs whose cells fit in a few megabytes, and their `cognates`."""

    bitext: Bitext
    alike: Array
    similarity: Array


def cut_into_chunks(bitext: Bitext, vocabularies: Sequence[Vocabulary], jobs: int | None) -> list[Chunk]:
    """Split a bitext into chunks, and find the cognates of each once for all rounds."""
    spellings = [vocabulary.spellings for vocabulary in vocabularies]

    def chunk(run: slice) -> Chunk:
        part = bitext.take(np.arange(run.start, run.stop))
        return Chunk(part, *cognates(part, *spellings))

    return thread_map(chunk, chunks(np.diff(cell_offsets(bitext)), CHUNK_CELLS), jobs)


@dataclass(frozen=True, eq=False)
class ExpectedCounts:
    """What the E step counts: links by pair of words, and the HMM's jumps."""

    words: CountTable
    jumps: Array  # by side, as `count_jumps` gives them

    @classmethod
    def empty(cls, height: int) -> Self:
        """No counts, for `height` source words."""
        return cls(CountTable.empty(height), np.zeros((2, BAND + 1)))

    @classmethod
    def of(cls, bitext: Bitext, posteriors: Posteriors, values: Sequence[Array], jumps: Array) -> Self:
        """Tally two values for each candidate link by its pair of words."""
        source, target = posteriors.links().words(bitext)
        words = bitext.source.words
        ids = words.ids[source], bitext.target.words.ids[target]
        return cls(CountTable.tally(len(words.vocabulary), *ids, np.stack(values, 1)), jumps)

    @classmethod
    def sum(cls, parts: Sequence["ExpectedCounts"]) -> Self:
        """Add up the counts of several chunks."""
        return cls(CountTable.sum([part.words for part in parts]), np.sum([part.jumps for part in parts], 0))


class EmModel(Protocol):
    """An alignment model that EM can train. Its constructor is the M step, and starts from empty counts."""

    @staticmethod
    def rounds(cells: int) -> list[int]:
        """The schedule for a text of so many cells: for each round, n where it reads every nth chunk."""

    def __init__(self, counts: ExpectedCounts, vocabularies: Sequence[Vocabulary]) -> None: ...

    def posteriors(self, chunk: Chunk) -> Posteriors:
        """The candidate links of a chunk, with their probabilities in both directions."""

    def expect(self, chunk: Chunk) -> ExpectedCounts:
        """The E step: the expected counts of a chunk."""


def train(
    kind: type[EmModel],
    parts: list[Chunk],
    vocabularies: Sequence[Vocabulary],
    jobs: int | None,
    advance: Advance,
) -> ExpectedCounts:
    """Run EM and return the last round's counts. Chunks are added in order, so `jobs` changes nothing."""
    counts = empty = ExpectedCounts.empty(len(vocabularies[0].words))
    rounds = kind.rounds(sum(int(cell_offsets(part.bitext)[-1]) for part in parts))
    for done, stride in enumerate(rounds):
        model, counts, read = kind(counts, vocabularies), empty, parts[::stride]
        for start in range(0, len(read), _BATCH):
            advance((done + start / len(read)) / (len(rounds) + 1))
            batch = thread_map(model.expect, read[start : start + _BATCH], jobs)
            counts = ExpectedCounts.sum([counts, *batch])
    return counts
