"""Edge probabilities over projective trees with one root, by inside-outside.

The chart is Eisner's (1996) with adjacent siblings (McDonald and Pereira 2006). It multiplies
probabilities, which is several times faster than adding logarithms, and limits a sentence's length.
"""

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array

MAX_WORDS = 160  # float64 holds the product over this many words


@kernel
def _normalise(potentials: Array, power: float) -> Array:
    """Scale each dependent's best edge to 1. A tree has one edge per dependent, so no marginal changes."""
    parts = potentials.astype(np.float64)
    if power != 1:
        parts **= power
    arc, first, sibling = parts[0], parts[1], parts[2]
    for d in range(1, len(arc)):
        inner, best = 0.0, arc[0, d]
        for s in range(1, len(arc)):
            inner = max(inner, sibling[s, d] * (s != d))
        for h in range(1, len(arc)):
            best = max(best, arc[h, d] * max(first[h, d], inner * (abs(h - d) > 1)) * (h != d))
        for h in range(len(arc)):
            arc[h, d] /= best
    return parts


@kernel
def _inside(parts: Array, chart: Array) -> float:
    """Fill the chart and return the sum over all trees.

    whole[h, e]: h with all its dependents up to e; flipped is its transpose. edge[h, d]: the span under
    the edge h -> d. gap[a, b]: what lies between siblings a and b; step[d, s]: that, times their score.
    """
    arc, first, sibling = parts[0], parts[1], parts[2]
    whole, flipped, edge, gap, step = chart[0], chart[1], chart[2], chart[3], chart[4]
    n, u = len(arc) - 1, np.uint64
    for a in range(1, n + 1):
        whole[a, a] = flipped[a, a] = 1
    for width in range(1, n):
        for a in range(1, n + 1 - width):
            b = a + width
            between, rightward, leftward = whole[b, a + 1], 0.0, 0.0
            for r in range(a + 1, b):
                between += whole[a, u(r)] * whole[b, u(r + 1)]
                rightward += edge[a, u(r)] * step[b, u(r)]
                leftward += edge[b, u(r)] * step[a, u(r)]
            gap[a, b] = between
            step[b, a], step[a, b] = between * sibling[a, b], between * sibling[b, a]
            edge[a, b] = arc[a, b] * (rightward + first[a, b] * whole[b, a + 1])
            edge[b, a] = arc[b, a] * (leftward + first[b, a] * whole[a, b - 1])
            rightward, leftward = edge[a, b], edge[b, a]
            for r in range(a + 1, b):
                rightward += edge[a, u(r)] * flipped[b, u(r)]
                leftward += edge[b, u(r)] * flipped[a, u(r)]
            whole[a, b] = flipped[b, a] = rightward
            whole[b, a] = flipped[a, b] = leftward
    total = 0.0
    for root in range(1, n + 1):
        total += arc[0, root] * whole[root, 1] * whole[root, n]
    return total


@kernel
def _outside(parts: Array, chart: Array, total: float, out: Array) -> None:
    """Run `_inside` backwards. A leading d marks the derivative of log(total) by that cell."""
    arc, first, sibling = parts[0], parts[1], parts[2]
    whole, flipped, edge, gap, step = chart[0], chart[1], chart[2], chart[3], chart[4]
    dwhole, dflipped, dedge, dstep = chart[5], chart[6], chart[7], chart[8]
    n, u = len(arc) - 1, np.uint64
    for root in range(1, n + 1):
        share = arc[0, root] / total
        out[0, 0, root] = share * whole[root, 1] * whole[root, n]
        dwhole[root, 1] += share * whole[root, n]
        dwhole[root, n] += share * whole[root, 1]
    for width in range(n - 1, 0, -1):
        for a in range(1, n + 1 - width):
            b = a + width
            dbetween = 0.0
            for h, d, near in ((a, b, a + 1), (b, a, b - 1)):
                dspan = dwhole[h, d] + dflipped[d, h]
                dedge[h, d] += dspan
                dinner = dedge[h, d] * arc[h, d]
                for r in range(a + 1, b):
                    dedge[h, u(r)] += dspan * flipped[d, u(r)] + dinner * step[d, u(r)]
                    dflipped[d, u(r)] += dspan * edge[h, u(r)]
                    dstep[d, u(r)] += dinner * edge[h, u(r)]
                dwhole[d, near] += dinner * first[h, d]
                dbetween += dstep[d, h] * sibling[h, d]
                out[0, h, d] = dedge[h, d] * edge[h, d]
                out[1, h, d] = dinner * first[h, d] * whole[d, near]
                out[2, h, d] = dstep[d, h] * gap[a, b] * sibling[h, d]
            for r in range(a, b):
                dwhole[a, u(r)] += dbetween * whole[b, u(r + 1)]
                dwhole[b, u(r + 1)] += dbetween * whole[a, u(r)]


@kernel
def marginals(potentials: Array, offsets: Array, cells: Array) -> Array:
    """The probability of each arc, first child and sibling pair, from exp(score) in `Pairs.cells`' layout."""
    out = np.zeros(len(potentials), np.float32)
    for sentence in range(len(offsets) - 1):
        nodes = offsets[sentence + 1] - offsets[sentence] + 1
        start, end, shape = cells[sentence], cells[sentence + 1], (3, nodes, nodes)
        power = 1.0
        while nodes > 1 and power > 1e-3:
            parts = _normalise(potentials[start:end].reshape(shape), power)
            chart = np.zeros((9, nodes, nodes))
            total = _inside(parts, chart)
            if 1e-250 < total < 1e250:
                _outside(parts, chart, total, out[start:end].reshape(shape))
                break
            power /= 2  # out of range: flatten the distribution, which keeps the best tree
    return out
