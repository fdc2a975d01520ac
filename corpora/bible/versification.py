"""Which verses of two Bibles belong together: as numbered, and then as the text itself shows.

Verses are counted in the order of their numbers. A group is a row of four integers: its first source
verse, how many it has, and the same for the target. One of the two counts may be 0.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from corpora.bible.similarity import VerseSimilarity, best_path, group_scores
from corpora.formats.references import KEY
from corpora.ragged import Array, offsets_of
from corpora.text import Column

_VERSES, _CHAPTERS = 10**4, 10**5  # a verse's number has its book, chapter and verse as digits
_DOUBTFUL = -3.0  # a chapter with such a score is looked at again
_AS_NUMBERED = 1.0  # the log prior of a pair that the numbers suggest,
_IN_SOUND_CHAPTER = 1.5  # and of any pair in a chapter that fits as a whole
_MAX_GAP = 15  # verses that one verse may hold without saying so
_BAND = 15  # verses by which a path may stray beyond the shifts of the sound chapters and of the run's ends
_MAX_CELLS = 10**7  # bounds time and memory; a larger run of chapters stays as it is numbered


def verse_numbers(source: Sequence[str], target: Sequence[str]) -> list[Array] | None:
    """For each side [verse, 2], the first and last number of each key; None unless all are references."""
    # Chapters and verses are few, so each is parsed once.
    keys = Column.of([*target, *source])
    chapters = Column.of([key.partition(":")[0] for key in keys.vocabulary])
    verses = Column.of([key.partition(":")[2] for key in keys.vocabulary])
    heads = [match for chapter in chapters.vocabulary if (match := KEY.fullmatch(f"{chapter}:1"))]
    tails = [match for verse in verses.vocabulary if (match := KEY.fullmatch(f"B 1:{verse}"))]
    if len(heads) < len(chapters.vocabulary) or len(tails) < len(verses.vocabulary):
        return None
    books = Column.of([match[1] for match in heads]).ids.astype(np.int64)
    base = (books * _CHAPTERS + [int(match[2]) for match in heads]) * _VERSES
    spans = np.sort([(int(match[3]), int(match[4] or match[3])) for match in tails])
    numbers = (base[chapters.ids, None] + spans[verses.ids])[keys.ids]
    return [numbers[len(target) :], numbers[: len(target)]]


def group_by_number(source: Array, target: Array) -> tuple[Array, Array]:
    """Group sorted verses whose ranges overlap. Also gives the chapter of each group."""
    both = np.concatenate([source, target])
    order = np.argsort(both[:, 0], kind="stable")
    first, reach = both[order, 0], np.maximum.accumulate(both[order, 1])
    opens = np.concatenate(([True], first[1:] > reach[:-1]))
    group = np.cumsum(opens) - 1
    in_source = order < len(source)
    a, b = (np.bincount(group[side], minlength=group[-1] + 1) for side in (in_source, ~in_source))
    return np.stack([offsets_of(a)[:-1], a, offsets_of(b)[:-1], b], 1), first[opens] // _VERSES


def is_paired(groups: Array) -> Array:
    """Which groups have verses on both sides."""
    return (groups[:, 1] > 0) & (groups[:, 3] > 0)


def repair_groups(model: VerseSimilarity, groups: Array, chapters: Array) -> Array:
    """Pair anew each run of chapters that have a verse without a partner, or pairs that fit badly."""
    fit, paired = group_scores(model, groups), is_paired(groups)
    chapter = np.unique(chapters, return_inverse=True)[1]
    weak = np.convolve(fit, np.ones(3))[1:-1] < 0
    suspect = (np.bincount(chapter, ~paired | (fit < _DOUBTFUL) | weak) > 0)[chapter]
    # Where pairs fit as they are numbered, the numbers are worth something.
    usual = float(fit[paired].mean())
    sound = (np.bincount(chapter, fit - max(usual / 4, 0.5) * paired) > 0)[chapter]
    # The better true pairs score, the less a score near zero is to be believed.
    gains = _IN_SOUND_CHAPTER * sound - np.clip(0.25 * (usual - 2), 0, 1)
    cuts = np.flatnonzero(np.diff(suspect) | (np.diff(chapters // _CHAPTERS) != 0)) + 1
    parts = []
    for start, end in pairwise([0, *cuts.tolist(), len(groups)]):
        part = groups[start:end]
        if suspect[start] and part[:, 1].any() and part[:, 3].any():
            part = _realign(model, part, chapter[start:end], sound[start:end], gains[start:end])
        parts.append(part)
    return np.concatenate(parts)


def _realign(model: VerseSimilarity, groups: Array, chapter: Array, sound: Array, gains: Array) -> Array:
    """Find the best groups for a run of chapters, with the groups as numbered for hints."""
    box = np.array([groups[0, 0], groups[:, 1].sum(), groups[0, 2], groups[:, 3].sum()])
    leads = [0, box[3] - box[1], *(groups[sound, 2] - groups[sound, 0] - box[2] + box[0]).tolist()]
    low, high = int(min(leads)) - _BAND, int(max(leads)) + _BAND
    if box[1] * min(high - low, box[3]) > _MAX_CELLS:
        return groups
    # A verse that the other text lacks costs nothing to pass over, and little to join to a neighbour.
    paired, joined = is_paired(groups), _with_lone_neighbours(groups, chapter)
    hints = np.concatenate([groups, joined])
    priors = np.where(paired & sound, _AS_NUMBERED * groups[:, 1::2].max(1), 0.0)
    priors = np.concatenate([priors, np.full(len(joined), _AS_NUMBERED)])
    order = np.argsort(hints[:, 0], kind="stable")
    return best_path(model, hints[order], priors[order], gains.repeat(groups[:, 1]), box, low, high)


def _with_lone_neighbours(groups: Array, chapter: Array) -> Array:
    """Widen each pair by the verses beside it that have no partner, since many merges are not marked."""
    paired = is_paired(groups)
    spans = []
    for step in (1, -1):
        pairs = np.flatnonzero(paired)
        for reach in range(step, step * _MAX_GAP, step):
            pairs = pairs[(pairs + reach >= 0) & (pairs + reach < len(groups))]
            pairs = pairs[~paired[pairs + reach] & (chapter[pairs + reach] == chapter[pairs])]
            spans.append(np.stack([pairs, pairs + reach][::step], 1))
            if not len(pairs):
                break
    first, last = groups[np.concatenate(spans).T]
    first[:, 1::2] = last[:, ::2] + last[:, 1::2] - first[:, ::2]
    return first


def chance_pairs(groups: Array, fit: Array, unmatched: Array, target: Array) -> Array:
    """Which pairs probably match by chance: those of a weak chapter where many verses found no partner."""
    paired, present = is_paired(groups), groups[:, 3] > 0
    numbers = target[np.minimum(groups[:, 2], len(target) - 1), 0]
    chapter = np.unique(numbers // _VERSES, return_inverse=True)[1]
    pairs, failures = np.bincount(chapter, paired), np.bincount(chapter, unmatched & present)
    weak = np.bincount(chapter, fit) < 0.5 * fit[paired].mean() * pairs
    return paired & (weak & (4 * failures > pairs) & (failures >= 3))[chapter]


def unrelated_runs(fit: Array) -> Array:
    """Which pairs lie in a run that fits badly. Scores are clipped, so one odd line cannot make a run."""
    evidence = np.clip(fit, -5, 5) + 1
    # The most that a stretch which ends, or starts, at each pair speaks against translation.
    against = []
    for values in (evidence, evidence[::-1]):
        sums = offsets_of(np.round(values * 100))
        against.append((np.maximum.accumulate(sums) - sums)[1:] / 100)
    before, after = against[0], against[1][::-1]
    return (before > 0) & (after > 0) & (before + after > 30)
