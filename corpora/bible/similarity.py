"""How well verses fit as translations, and the path through two runs of verses that fits best.

A score is the log of the odds that two texts translate each other rather than meet by chance. It adds
the evidence of their lengths (Gale and Church 1993) and of word pairs learnt from the texts themselves.
"""

from typing import NamedTuple

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array, offsets_of
from corpora.text import Column, Text

_WORD_TYPES = 5000  # the most frequent ones are stemmed
_STEMS = 1024
_BLOCKS = 8  # of 64 word pairs, held as the bits of an integer; the pairs of a block share one weight
_SAMPLE = 10_000  # verse pairs to learn from
_WORD_WEIGHT = 0.6  # discounts the evidence of words, which are not independent of each other
_LENGTH_SMOOTHING = 0.15  # added to both lengths, since the ratio varies more in short verses

# The steps that any path may take: source verses, target verses and the log prior.
_GAP_STEPS = [(1, 0, 0), (0, 1, 0)]  # inside a gap, which is a passage that has no counterpart
_SINGLE_STEPS = [(1, 0, -5), (0, 1, -5), (1, 1, 0)]
_MERGE_STEPS = [(1, 2, -4), (2, 1, -4), (2, 2, -6), (1, 3, -8), (3, 1, -8)]
_STEPS = np.array(_GAP_STEPS + _SINGLE_STEPS + _MERGE_STEPS)
_GAP_OPEN = -9.0  # the log prior of starting a gap,
_GAP_EXTEND = -0.05  # and of each verse in it


class VerseSimilarity(NamedTuple):
    """The data that scores verses as translations. Arrays are indexed by side (source, target) and verse."""

    lengths: Array  # in characters, scaled to a mean of 1
    bits: Array  # for each block, which word pairs have their word in the verse
    misses: Array  # the score if the other side has none of them
    bonuses: Array  # for a word pair of each block that both sides have
    spread: float  # of the log length ratio among translations,
    chance_spread: float  # and among other pairs


def learn_similarity(source: Text, target: Text, pairs: Array) -> VerseSimilarity:
    """Learn from `pairs` [pair, side] of rows, most of which are translations."""
    pairs = pairs[:: len(pairs) // _SAMPLE + 1]
    rows = [np.ascontiguousarray(pairs[:, side]) for side in (0, 1)]
    lengths = [_character_counts(text) for text in (source, target)]
    lengths = [length / length[row].mean() for length, row in zip(lengths, rows, strict=True)]
    first, second = (
        np.log(length[row] + _LENGTH_SMOOTHING) for length, row in zip(lengths, rows, strict=True)
    )
    spread = max(1.35 * float(np.median(abs(first - second))), 0.08)
    chance_spread = max(1.35 * float(np.median(abs(first - np.roll(second, len(second) // 2)))), spread)

    if spread > 0.75 * chance_spread:  # most pairs are wrong, so assume what is usual
        spread = 0.4 * chance_spread

    stems = [_stems(text.words) for text in (source, target)]
    together = _cooccurrences((source.offsets, target.offsets), tuple(stems), tuple(rows))
    chosen, misses, bonuses = _word_pairs(together, len(pairs))
    shape = 2, max(len(source), len(target))
    arrays = np.zeros(shape), np.zeros((*shape, _BLOCKS), np.int64), np.zeros(shape)
    model = VerseSimilarity(*arrays, bonuses, spread, chance_spread)
    for side, text in enumerate((source, target)):
        places = np.full(_STEMS + 1, -1)
        places[chosen[side]] = np.arange(len(chosen[side]))
        model.lengths[side, : len(text)] = lengths[side]
        _set_bits(text.offsets, stems[side], places, misses[side], model.bits[side], model.misses[side])
    return model


def _character_counts(text: Text) -> Array:
    return np.diff(offsets_of(text.words.apply(len, np.int64))[text.offsets])


def _stems(words: Column) -> Array:
    """The number of each word's stem, or `_STEMS` for a rare one."""
    counts = words.counts()
    common = np.argsort(-counts, kind="stable")[:_WORD_TYPES]
    stems = Column.of([words.vocabulary[i][:5].lower() for i in common.tolist()]).ids
    ranks = np.argsort(np.argsort(-np.bincount(stems, counts[common]), kind="stable"))
    numbers = np.full(len(counts), _STEMS, np.int16)
    numbers[common] = np.minimum(ranks[stems], _STEMS)
    return numbers[words.ids]


def _word_pairs(together: Array, total: int) -> tuple[Array, Array, Array]:
    """Find stems that are each other's best match by Dice's coefficient.

    Returns the stems [side, pair], the score for missing each, and each block's bonus for a match.
    """
    in_source, in_target, both = together[:-1, -1], together[-1, :-1], together[:-1, :-1]
    dice = (both - 1) / (in_source[:, None] + in_target + 1)
    s = np.flatnonzero(dice.argmax(0)[dice.argmax(1)] == np.arange(_STEMS))
    t = dice[s].argmax(1)
    # One is taken off, so that a verse pair is no evidence for itself.
    shared, counts = both[s, t] - 1.0, np.stack([in_source[s], in_target[t]]) + 1.0
    expected = counts[0] * counts[1] / total
    good = np.flatnonzero((shared > expected + 3 * np.sqrt(expected) + 1) & (dice[s, t] > 0.1))
    good = good[np.argsort(-dice[s, t][good], kind="stable")[: 64 * _BLOCKS]]
    missing = (1 - shared[good] / counts[:, good]) / (1 - counts[::-1, good] / (total + 2))
    misses = 0.5 * _WORD_WEIGHT * np.log(missing)
    bonuses = _WORD_WEIGHT * np.log(shared[good] / expected[good]) - misses.sum(0)
    order = np.argsort(bonuses, kind="stable")
    # The pairs are spread evenly over the blocks, so that a small lexicon has finer weights.
    blocks = np.arange(len(order)) * _BLOCKS // max(len(order), 1)
    slots = 64 * blocks + np.arange(len(order)) - np.searchsorted(blocks, blocks)
    chosen, weights = np.full((2, 64 * _BLOCKS), _STEMS), np.zeros((2, 64 * _BLOCKS))
    chosen[:, slots], weights[:, slots] = np.stack([s, t])[:, good[order]], misses[:, order]
    sizes = np.bincount(blocks, minlength=_BLOCKS)
    return chosen, weights, np.bincount(blocks, bonuses[order], _BLOCKS) / np.maximum(sizes, 1)


@kernel
def _cooccurrences(
    offsets: tuple[Array, Array], stems: tuple[Array, Array], rows: tuple[Array, Array]
) -> Array:
    """Count the verse pairs in which two stems meet. The last row and column count each stem alone."""
    together = np.zeros((_STEMS + 1, _STEMS + 1), np.float32)
    seen = np.full((2, _STEMS + 1), -1)
    present = np.full(_STEMS + 1, _STEMS)
    for pair in range(len(rows[0])):
        size = 0
        for word in range(offsets[1][rows[1][pair]], offsets[1][rows[1][pair] + 1]):
            stem = stems[1][word]
            if stem < _STEMS and seen[1, stem] != pair:
                seen[1, stem] = pair
                present[size] = stem
                size += 1
                together[_STEMS, stem] += 1
        for word in range(offsets[0][rows[0][pair]], offsets[0][rows[0][pair] + 1]):
            stem = stems[0][word]
            if stem < _STEMS and seen[0, stem] != pair:
                seen[0, stem] = pair
                together[stem, _STEMS] += 1
                for k in range(size):
                    together[stem, present[k]] += 1
    return together


@kernel
def _set_bits(
    offsets: Array, stems: Array, places: Array, weights: Array, bits: Array, misses: Array
) -> None:
    """Record which word pairs have their word in each verse, and add up the verse's `misses`."""
    for verse in range(len(offsets) - 1):
        for word in range(offsets[verse], offsets[verse + 1]):
            place = places[stems[word]]
            if stems[word] < _STEMS and place >= 0 and not bits[verse, place >> 6] & 1 << (place & 63):
                bits[verse, place >> 6] |= 1 << (place & 63)
                misses[verse] += weights[place]


@kernel
def _score(model: VerseSimilarity, i: int, a: int, j: int, b: int) -> float:
    """Score source verses i to i + a against target verses j to j + b."""
    first = second = _LENGTH_SMOOTHING
    score = 0.0
    for k in range(i, i + a):
        first += model.lengths[0, k]
        score += model.misses[0, k]
    for k in range(j, j + b):
        second += model.lengths[1, k]
        score += model.misses[1, k]
    chance = _WORD_WEIGHT * np.log(0.5 * (first + second))  # long texts share more words by chance
    for block in range(_BLOCKS):
        left = right = 0
        for k in range(i, i + a):
            left |= model.bits[0, k, block]
        for k in range(j, j + b):
            right |= model.bits[1, k, block]
        shared, count = left & right, 0
        while shared:
            shared &= shared - 1
            count += 1
        score += count * (model.bonuses[block] - chance)
    # The log ratio follows Student's t with four degrees of freedom.
    square = np.log(first / second) ** 2 / 4
    fit = (1 + square / model.chance_spread**2) / (1 + square / model.spread**2)
    return score + np.log(model.chance_spread / model.spread * fit**2 * np.sqrt(fit))


@kernel
def group_scores(model: VerseSimilarity, groups: Array) -> Array:
    """Score each group (see `versification`) as a translation. A group with an empty side scores 0."""
    result = np.zeros(len(groups))
    for g in range(len(groups)):
        if groups[g, 1] and groups[g, 3]:
            result[g] = _score(model, groups[g, 0], groups[g, 1], groups[g, 2], groups[g, 3])
    return result


def best_path(
    model: VerseSimilarity, hints: Array, priors: Array, gains: Array, box: Array, low: int, high: int
) -> Array:
    """The best groups for the verses of `box`, which is itself a group.

    `hints` are further steps, as groups in the order of their source verse, with their own `priors`.
    Any pair earns the `gains` of its first source verse. The path's lead of target verses stays
    between `low` and `high`.
    """
    top, rows, start, columns = box.tolist()
    # State 1 is inside a gap. A step packs a, b and the state before it.
    best = np.full((rows + 1, min(high - low, columns) + 1, 2), -np.inf)
    steps = np.zeros(best.shape, np.int32)
    best[0, 0, 0] = 0
    offsets = np.searchsorted(hints[:, 0], top + np.arange(rows + 2))
    _search(model, hints, priors, gains, offsets, box, low, high, best, steps)
    path = []
    r, c = rows, columns
    state = int(best[r, c - max(r + low, 0)].argmax())
    while r or c:
        step = int(steps[r, c - max(r + low, 0), state])
        a, b, state = step >> 16, step >> 1 & 0x7FFF, step & 1
        r, c = r - a, c - b
        path.append((top + r, a, start + c, b))
    return np.array(path[::-1])


@kernel
def _search(
    model: VerseSimilarity,
    hints: Array,
    priors: Array,
    gains: Array,
    offsets: Array,
    box: Array,
    low: int,
    high: int,
    best: Array,
    steps: Array,
) -> None:
    """Fill in the `best` score and the last step of each cell of `best_path`, by dynamic programming."""
    top, rows, start, columns = box[0], box[1], box[2], box[3]
    for r in range(rows + 1):
        for c in range(max(r + low, 0), min(r + high, columns) + 1):
            paired, in_gap = best[r, c - max(r + low, 0), 0], best[r, c - max(r + low, 0), 1]
            for k in range(len(_STEPS) + offsets[r + 1] - offsets[r]):
                hint = offsets[r] + k - len(_STEPS)
                if k < len(_STEPS):
                    if in_gap > paired and _STEPS[k, 0] + _STEPS[k, 1] > 2:
                        continue  # saves time: most cells lie off the path, and need no merges
                    a, b, prior = _STEPS[k, 0], _STEPS[k, 1], 1.0 * _STEPS[k, 2]
                elif hints[hint, 2] == start + c:
                    a, b, prior = hints[hint, 1], hints[hint, 3], priors[hint]
                else:
                    continue
                state = 1 if k < 2 else 0
                before = 1 if in_gap > paired + state * _GAP_OPEN else 0
                total = max(in_gap, paired + state * _GAP_OPEN) + state * _GAP_EXTEND + prior
                if r + a > rows or c + b > columns or not low <= c + b - r - a <= high:
                    continue
                if a and b:
                    total += _score(model, top + r, a, start + c, b) + gains[r]
                cell = c + b - max(r + a + low, 0)
                if total > best[r + a, cell, state]:
                    best[r + a, cell, state] = total
                    steps[r + a, cell, state] = a << 16 | b << 1 | before
