"""Posteriors of links in both directions, under IBM model 1 or the HMM (Vogel, Ney and Tillmann 1996).

In one direction, each of m words comes from one of the other side's n words or from null. Its emissions are
a row of a matrix whose column 0 is the start, and whose rows are padded with zeros to whole SIMD vectors.
"""

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array

REACH = 7  # words; longer jumps are all equally likely
BAND = 2 * REACH + 1
_LANES = 8  # float32 values in a SIMD vector


@kernel
def _model1(emission: Array, n: int, null: Array, tension: float) -> Array:
    """Each word chooses on its own; `tension` draws it to the diagonal."""
    m, width = emission.shape
    posterior = np.empty((m, width), np.float32)
    step, pull = np.float32(1 / n), np.float32(tension)
    for j in range(m):
        centre = np.float32((j + 0.5) / m + 0.5 / n)
        total = np.float32(0)
        for i in range(width):
            distance = np.float32(np.int32(i)) * step - centre
            posterior[j, i] = emission[j, i] / (np.float32(1) + pull * distance * distance)
            total += posterior[j, i]
        scale = np.float32(1) / (total + null[j])
        for i in range(width):
            posterior[j, i] *= scale
    return posterior


@kernel
def _forward_backward(emission: Array, n: int, null: Array, jumps: Array) -> Array:
    """`jumps` has the chances of the jumps from -REACH to REACH, then of a jump to anywhere.

    That makes a step a short convolution rather than a matrix product. Null leaves the state as it is.
    """
    m, width = emission.shape
    posterior = np.empty((m, width), np.float32)
    scales = np.empty(m, np.float32)
    state, moved = np.zeros(width + 2 * REACH, np.float32), np.zeros(width + 2 * REACH, np.float32)
    state[REACH] = 1
    far, scale = jumps[BAND] / np.float32(n), np.float32(1)
    for j in range(m):
        for i in range(width):
            near = np.float32(0)
            for d in range(BAND):
                near += jumps[BAND - 1 - d] * state[i + d]
            posterior[j, i] = (near * scale + far) * emission[j, i]
        stay, total = null[j] * scale, np.float32(0)
        for i in range(width):
            state[i + REACH] = posterior[j, i] + stay * state[i + REACH]
            total += state[i + REACH]
        scales[j] = scale = np.float32(1) / total
    beta = np.ones(width, np.float32)
    for j in np.arange(m - 1, -1, -1):  # under a falling `range`, LLVM runs these loops without SIMD
        scale, total = scales[j], np.float32(0)
        for i in range(width):
            posterior[j, i] *= beta[i] * scale
            moved[i + REACH] = beta[i] * scale * emission[j, i]
            total += moved[i + REACH]
        stay = null[j] * scale
        for i in range(width):
            near = total * far
            for d in range(BAND):
                near += jumps[d] * moved[i + d]
            beta[i] = near + stay * beta[i]
    return posterior


@kernel
def link_posteriors(source: tuple, target: tuple, tension: float, floor: float) -> tuple:
    """The cells whose two posteriors add up to `floor` or more, as the columns of `Posteriors`.

    Each side gives its row offsets, the cells that emit its words, each word's weight of null, and its jumps.
    No jumps means model 1. No row may be empty.
    """
    source_offsets, source_cells, source_null, source_jumps = source
    target_offsets, target_cells, target_null, target_jumps = target
    offsets = np.zeros(len(source_offsets), np.int64)
    room = len(source_cells)  # pages that are never written take no memory
    sources, targets = np.empty(room, np.int32), np.empty(room, np.int32)
    forwards, backwards = np.empty(room, np.float32), np.empty(room, np.float32)
    cell, size = 0, np.uint64(0)
    for pair in range(len(offsets) - 1):
        s, t = source_offsets[pair], target_offsets[pair]
        n, m = source_offsets[pair + 1] - s, target_offsets[pair + 1] - t
        by_target = np.zeros((m, (n // _LANES + 1) * _LANES), np.float32)
        by_source = np.zeros((n, (m // _LANES + 1) * _LANES), np.float32)
        for i in range(n):
            for j in range(m):
                by_source[i, j + 1] = source_cells[np.uint64(cell + j)]
                by_target[j, i + 1] = target_cells[np.uint64(cell + j)]
            cell += m
        if len(source_jumps):
            forward = _forward_backward(by_target, n, target_null[t:], target_jumps)
            backward = _forward_backward(by_source, m, source_null[s:], source_jumps)
        else:
            forward = _model1(by_target, n, target_null[t:], tension)
            backward = _model1(by_source, m, source_null[s:], tension)
        least = np.float32(floor * min(1, 50 / (n + m)))  # long pairs spread their posteriors thin
        for i in range(n):
            for j in range(m):
                if forward[j, i + 1] + backward[i, j + 1] >= least:
                    sources[size], targets[size] = i, j
                    forwards[size], backwards[size] = forward[j, i + 1], backward[i, j + 1]
                    size += np.uint64(1)
        offsets[pair + 1] = size
    sources, targets = sources[:size].copy(), targets[:size].copy()
    return offsets, sources, targets, forwards[:size].copy(), backwards[:size].copy()


@kernel
def count_jumps(offsets: Array, lengths: Array, words: Array, states: Array, posteriors: Array) -> Array:
    """Count the jumps between the words that have a link likelier than not, in the order of `jumps`."""
    counts = np.zeros(BAND + 1)
    for pair in range(len(offsets) - 1):
        chosen = np.full(lengths[pair], -1)
        for link in range(offsets[pair], offsets[pair + 1]):
            if posteriors[link] > 0.5:
                chosen[words[link]] = states[link]
        previous = -1
        for state in chosen:
            if state >= 0:
                counts[state - previous + REACH if abs(state - previous) <= REACH else BAND] += 1
                previous = state
    return counts
