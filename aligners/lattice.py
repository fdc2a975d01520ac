"""Posteriors of links in both directions, under IBM model 1 or the HMM (Vogel, Ney and Tillmann 1996)."""

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array

REACH = 7  # longer jumps are all equally likely
BAND = 2 * REACH + 1
_LANES = 8  # rows are padded to whole SIMD vectors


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
        scale = np.float32(1) / (total + null[j] * np.float32(n))
        for i in range(width):
            posterior[j, i] *= scale
    return posterior


@kernel
def _forward_backward(emission: Array, n: int, null: Array, jumps: Array) -> Array:
    """`jumps[j]` has the chances of the jumps from -REACH to REACH into word j, then of a jump to anywhere.

    State 0 is the start. A word that comes from null leaves the state as it is.
    """
    m, width = emission.shape
    posterior = np.empty((m, width), np.float32)
    scales = np.empty(m, np.float32)
    state, moved = np.zeros(width + 2 * REACH, np.float32), np.zeros(width + 2 * REACH, np.float32)
    state[REACH] = 1
    scale = np.float32(1)
    for j in range(m):
        far, stay, total = jumps[j, BAND] / np.float32(n), null[j] * scale, np.float32(0)
        for i in range(width):
            near = np.float32(0)
            for d in range(BAND):
                near += jumps[j, BAND - 1 - d] * state[i + d]
            posterior[j, i] = (near * scale + far) * emission[j, i]
        for i in range(width):
            state[i + REACH] = posterior[j, i] + stay * state[i + REACH]
            total += state[i + REACH]
        scales[j] = scale = np.float32(1) / total
    beta = np.ones(width, np.float32)
    for j in range(m - 1, -1, -1):
        scale, total = scales[j], np.float32(0)
        for i in range(width):
            posterior[j, i] *= beta[i] * scale
            moved[i + REACH] = beta[i] * scale * emission[j, i]
            total += moved[i + REACH]
        far, stay = total * jumps[j, BAND] / np.float32(n), null[j] * scale
        for i in range(width):
            near = far
            for d in range(BAND):
                near += jumps[j, d] * moved[i + d]
            beta[i] = near + stay * beta[i]
    return posterior


@kernel
def link_posteriors(
    cells: Array, source: tuple, target: tuple, markov: bool, tension: float, floor: float, couple: float
) -> tuple:
    """The cells whose two posteriors add up to more than `floor`, as the columns of `Posteriors`.

    Each side gives its row offsets, and for each word its weight of null and its jumps.
    """
    source_offsets, source_null, source_jumps = source
    target_offsets, target_null, target_jumps = target
    room = min(len(cells), int((len(source_null) + len(target_null)) / floor)) + 1
    offsets = np.zeros(len(source_offsets), np.int64)
    sources, targets = np.empty(room, np.int32), np.empty(room, np.int32)
    forwards, backwards = np.empty(room, np.float32), np.empty(room, np.float32)
    cell = size = 0
    for pair in range(len(offsets) - 1):
        s, t = source_offsets[pair], target_offsets[pair]
        n, m = source_offsets[pair + 1] - s, target_offsets[pair + 1] - t
        if n and m:
            by_target = np.zeros((m, (n // _LANES + 1) * _LANES), np.float32)
            by_source = np.zeros((n, (m // _LANES + 1) * _LANES), np.float32)
            for i in range(n):
                for j in range(m):
                    by_source[i, j + 1] = by_target[j, i + 1] = cells[np.uint64(cell + i * m + j)]
            cell += n * m
            if markov:
                forward = _forward_backward(by_target, n, target_null[t:], target_jumps[t:])
                backward = _forward_backward(by_source, m, source_null[s:], source_jumps[s:])
                if couple > 0:
                    for i in range(n):
                        for j in range(m):
                            by_source[i, j + 1] *= (couple + forward[j, i + 1]) / (couple + 0.5)
                            by_target[j, i + 1] *= (couple + backward[i, j + 1]) / (couple + 0.5)
                    forward = _forward_backward(by_target, n, target_null[t:], target_jumps[t:])
                    backward = _forward_backward(by_source, m, source_null[s:], source_jumps[s:])
            else:
                forward = _model1(by_target, n, target_null[t:], tension)
                backward = _model1(by_source, m, source_null[s:], tension)
            for i in range(n):
                for j in range(m):
                    if forward[j, i + 1] + backward[i, j + 1] > floor:
                        sources[size], targets[size] = i, j
                        forwards[size], backwards[size] = forward[j, i + 1], backward[i, j + 1]
                        size += 1
        offsets[pair + 1] = size
    return (
        offsets,
        sources[:size].copy(),
        targets[:size].copy(),
        forwards[:size].copy(),
        backwards[:size].copy(),
    )
