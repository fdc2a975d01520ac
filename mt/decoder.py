"""Monotone beam search. All sentences step forward together, so the language model is asked in batches."""

from dataclasses import dataclass, replace

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array, Rows, chunks
from corpora.threads import thread_map
from mt.lm import EOS, LanguageModel, LmScorer, context_free

BEAM = 4  # hypotheses in a stack
CHUNK_WORDS = 30_000  # are searched together, on one thread
NO_WORD = -1


@dataclass(frozen=True, eq=False)
class Lattice(Rows):
    """Rows of source words, and arcs that translate them. Every word needs an arc of width 1.

    An arc covers `width` source words from the word `first`. Its row in the matrix `words` holds the
    language model's ids of what it writes, padded with `NO_WORD`.
    """

    first: Array
    width: Array
    words: Array
    score: Array

    def perturb(self, temperature: float, random: np.random.Generator) -> "Lattice":
        """Add Gumbel noise to the arcs, so that the best path is a sample (Papandreou and Yuille 2011)."""
        return replace(self, score=self.score + random.gumbel(0, temperature, len(self.score)))


@dataclass(frozen=True, eq=False)
class Paths:
    """A path for each row: the arcs from left to right, and its score, which is -inf if there is none."""

    arcs: Array
    scores: Array


def decode(
    lattice: Lattice, lm: LanguageModel, lm_weight: float, *, n_best: int = 1, jobs: int | None = None
) -> list[Paths]:
    """The best path of each row, the second best, and so on.

    A path scores its arcs, plus `lm_weight` times what the context adds to each word's log10 probability.
    Leaving out the words' own probabilities keeps short paths from winning for being short.
    """
    if not len(lattice):
        return [Paths(np.zeros(0, int), np.zeros(0))] * n_best
    arc_rows = lattice.rows[lattice.first]

    def search(rows: slice) -> list[Paths]:
        arcs = np.flatnonzero((rows.start <= arc_rows) & (arc_rows < rows.stop))
        offsets = lattice.offsets[rows.start : rows.stop + 1]
        columns = lattice.first - offsets[0], lattice.width, lattice.words, lattice.score
        part = Lattice(offsets - offsets[0], *(column[arcs] for column in columns))
        return [Paths(arcs[p.arcs], p.scores) for p in _search(part, lm.scorer(), lm_weight, n_best)]

    parts = thread_map(search, chunks(lattice.lengths, CHUNK_WORDS), jobs)
    return [
        Paths(np.concatenate([p.arcs for p in rank]), np.concatenate([p.scores for p in rank]))
        for rank in zip(*parts, strict=True)
    ]


def _search(lattice: Lattice, scorer: LmScorer, lm_weight: float, n_best: int) -> list[Paths]:
    # A stack of hypotheses stands before each source word, and one after each row.
    beam = max(BEAM, n_best)
    bounds = lattice.offsets + np.arange(len(lattice) + 1)
    starts = lattice.first.astype(np.int64) + lattice.rows[lattice.first]
    ends = starts + lattice.width
    scores = np.full((bounds[-1], beam), -np.inf)
    states, previous, last_arcs = np.full((3, bounds[-1], beam), -1, np.int32)
    scores[bounds[:-1], 0], states[bounds[:-1], 0] = 0, scorer.start

    written = lattice.words != NO_WORD
    alone = np.bincount(written.nonzero()[0], context_free(scorer, lattice.words[written]), len(written))
    arc_scores = lattice.score - lm_weight * alone
    steps = lattice.positions[lattice.first] + lattice.width
    for step in np.split(np.argsort(steps, kind="stable"), np.cumsum(np.bincount(steps))[:-1]):
        arcs, parents = _expand(step, starts, scores)
        score, state = scores.ravel()[parents] + arc_scores[arcs], states.ravel()[parents]
        for column in lattice.words.T:
            words = column[arcs]
            live = np.flatnonzero(words != NO_WORD)
            gain, state[live] = scorer.advance(state[live], words[live])
            score[live] += lm_weight * gain
        _push(ends[arcs], (score, state, parents, arcs), (scores, states, previous, last_arcs), n_best)

    final = bounds[1:] - 1
    totals = scores[final]
    alive = totals > -np.inf
    totals[alive] += lm_weight * scorer.advance(states[final][alive], np.full(alive.sum(), EOS))[0]
    ranks = np.argsort(-totals, axis=1, kind="stable").T[:n_best]
    back = previous.ravel(), last_arcs.ravel()
    return [Paths(_trace(final * beam + rank, *back), totals[range(len(rank)), rank]) for rank in ranks]


@kernel
def _expand(step: Array, starts: Array, scores: Array) -> tuple[Array, Array]:
    """Pair each arc of a step with each hypothesis that it can follow."""
    beam = scores.shape[1]
    arcs, parents = np.empty(len(step) * beam, np.int64), np.empty(len(step) * beam, np.int64)
    n = 0
    for arc in step:
        for k in range(beam):
            if scores[starts[arc], k] > -np.inf:
                arcs[n], parents[n] = arc, starts[arc] * beam + k
                n += 1
    return arcs[:n], parents[:n]


@kernel
def _push(stacks: Array, new: tuple, kept: tuple, n_best: int) -> None:
    """Let each new hypothesis replace the worst of its stack, or of its state once `n_best` share that."""
    score, state, parents, arcs = new
    scores, states, previous, last_arcs = kept
    for i, stack in enumerate(stacks):
        worst, worst_of_state, same_state = 0, 0, 0
        for k in range(scores.shape[1]):
            if scores[stack, k] < scores[stack, worst]:
                worst = k
            if states[stack, k] == state[i]:
                if same_state == 0 or scores[stack, k] < scores[stack, worst_of_state]:
                    worst_of_state = k
                same_state += 1
        k = worst_of_state if same_state >= n_best else worst
        if score[i] > scores[stack, k]:
            scores[stack, k], states[stack, k] = score[i], state[i]
            previous[stack, k], last_arcs[stack, k] = parents[i], arcs[i]


@kernel
def _trace(finals: Array, previous: Array, last_arcs: Array) -> Array:
    arcs = np.empty(len(previous), np.int64)
    n = len(arcs)
    for i in range(len(finals) - 1, -1, -1):
        hypothesis = finals[i]
        while last_arcs[hypothesis] >= 0:
            n -= 1
            arcs[n] = last_arcs[hypothesis]
            hypothesis = previous[hypothesis]
    return arcs[n:].copy()
