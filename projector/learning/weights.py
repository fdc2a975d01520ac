"""Hashed weights: how keys find their weights, and the AdaGrad step.

A key points at a run of weights, and a class, a distance or a path picks one of the run. So all that a
key can mean shares a cache line or two, and the key of a word pair is just the sum of its words' keys.
"""

from typing import NamedTuple

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array

SIZE = 1 << 22  # weights in a table; part of the stored format
MAX_CLASSES = 1 << 12
NEGLIGIBLE = 0.01  # smaller coefficients are skipped, which keeps updates and models sparse

# What a pair's score is for: an edge; an edge to the nearest dependent on its side; two neighbouring
# dependents of one head, the inner one first.
ARC, FIRST, SIBLING = range(3)
PARTS = 3
# Kinds of pair template, in the order of their keys.
GROUPS = ("arc", "direction", "between", "path", "first", "sibling")

_DISTANCES = np.array([0, 0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 6])  # the bin of each edge length


class Pairs(NamedTuple):
    """The features of all word pairs in some sentences. Node 0 of each sentence is its root."""

    offsets: Array  # of the sentences' words, roots not counted
    cells: Array  # of the sentences' scores, each (PARTS, nodes, nodes) as [part, head, dependent]
    heads: Array  # keys, (words, templates)
    dependents: Array
    root: Array  # the root's keys as a head
    groups: Array  # offsets of GROUPS among the templates
    tags_before: Array  # running count of each tag, modulo 256: uint8, (words, tags)
    paths: Array  # a number below 64 for each pair, laid out like one part of the scores


def new_weights() -> Array:
    """A table of zeros, with room at its end for the run of weights of the last key."""
    return np.zeros(SIZE + MAX_CLASSES, np.float32)


@kernel
def _step(weights: Array, squares: Array, index: int, coefficient: float, rate: float) -> None:
    squares[index] += coefficient * coefficient
    weights[index] += rate * coefficient / np.sqrt(squares[index])


@kernel
def score_classes(weights: Array, keys: Array, classes: int) -> Array:
    """Sum each class's weights: keys of (words, templates) give scores of (words, classes)."""
    scores = np.zeros((len(keys), classes), np.float32)
    for word in range(len(keys)):
        for template in range(keys.shape[1]):
            start = keys[word, template] & (SIZE - 1)
            for c in range(classes):
                scores[word, c] += weights[np.uint64(start + c)]
    return scores


@kernel
def update_classes(weights: Array, squares: Array, keys: Array, coefficients: Array, rate: float) -> None:
    """Take an AdaGrad step on the weights that `score_classes` reads."""
    for word in range(len(keys)):
        for c in range(coefficients.shape[1]):
            if abs(coefficients[word, c]) > NEGLIGIBLE:
                for template in range(keys.shape[1]):
                    index = np.uint64((keys[word, template] & (SIZE - 1)) + c)
                    _step(weights, squares, index, coefficients[word, c], rate)


@kernel
def visit_pairs(weights: Array, squares: Array, pairs: Pairs, values: Array, rate: float) -> None:
    """Score every word pair, or update the weights that score it.

    With a `rate` of 0, write each pair's score into `values`. Otherwise take an AdaGrad step by the
    coefficients in `values`. One kernel does both, so that scoring and training cannot disagree on the
    features.
    """
    offsets, cells, heads, dependents, root, groups, tags_before, paths = pairs
    tags = tags_before.shape[1]
    found = np.empty(len(root) * (tags + 2), np.uint32)
    starts = np.empty(len(root), np.uint32)
    for sentence in range(len(offsets) - 1):
        base, nodes = offsets[sentence] - 1, offsets[sentence + 1] - offsets[sentence] + 1
        for head in range(nodes):
            keys = heads[base + head] if head else root
            for dependent in range(1, nodes):
                cell = cells[sentence] + head * nodes + dependent
                area = nodes * nodes
                if head == dependent or (
                    rate
                    and max(abs(values[cell]), abs(values[cell + area]), abs(values[cell + 2 * area]))
                    <= NEGLIGIBLE
                ):
                    continue
                for t in range(len(starts)):
                    starts[t] = (keys[t] + dependents[np.uint64(base + dependent), t]) & (SIZE - 1)
                side = 8 * (head < dependent)
                distance = side + 1 + _DISTANCES[min(abs(head - dependent), len(_DISTANCES) - 1)]
                for part in range(PARTS if head else 1):
                    coefficient = values[cell + part * area]
                    if rate and abs(coefficient) <= NEGLIGIBLE:
                        continue
                    group = 0 if part == ARC else 3 + part
                    count = np.uint64(0)
                    for t in range(np.uint64(groups[group]), np.uint64(groups[group + 1])):
                        found[count] = starts[t] + side
                        found[count + np.uint64(1)] = starts[t] + distance
                        count += np.uint64(2)
                    if part == ARC:
                        for t in range(np.uint64(groups[1]), np.uint64(groups[2])):
                            found[count] = starts[t] + side
                            count += np.uint64(1)
                        left = np.uint64(base + max(min(head, dependent), 1))
                        right = np.uint64(base + max(head, dependent))
                        for t in range(np.uint64(groups[2]), np.uint64(groups[3])):
                            for tag in range(tags):
                                between = min((tags_before[right, tag] - tags_before[left, tag]) & 255, 3)
                                found[count] = starts[t] + side * 8 + tag * 3 + between
                                count += np.uint64(between > 0)
                        for t in range(np.uint64(groups[3]), np.uint64(groups[4])):
                            path = paths[cells[sentence] // PARTS + head * nodes + dependent]
                            found[count] = starts[t] + 2 * path + (head < dependent)
                            count += np.uint64(1)
                    if rate:
                        for k in range(count):
                            _step(weights, squares, found[k], coefficient, rate)
                    else:
                        score = np.float32(0)
                        for k in range(count):
                            score += weights[found[k]]
                        values[cell + part * area] = score
