"""How well a source suits the target."""

from collections.abc import Sequence

import numpy as np

from corpora.ragged import Array
from corpora.spelling import is_punctuation
from corpora.text import Column
from corpora.treebank import Treebank
from projector.projection.aligned import AlignedSource

# Shares of linked words differ little between good and bad sources, so high powers turn them into weights.
# They were chosen by LAS on dev files, where weighing by links on both sides beat equal weights.
FIT_POWER = 12
TRANSLATABLE_POWER = 7
KLCPOS3_POWER = -4  # as published
LEAST = 1e-3  # a measure of 0 would leave the weights undefined


def _trigrams(treebank: Treebank, tags: Sequence[str]) -> Array:
    """A number for each word's tag and those beside it, where 0 is the sentence's boundary."""
    ids, base = treebank.upos.index(tags).astype(np.int64) + 1, len(tags) + 1
    before = np.roll(ids, 1) * (treebank.positions > 0)
    after = np.roll(ids, -1) * (treebank.positions < treebank.lengths[treebank.rows] - 1)
    return (before * base + ids) * base + after


def klcpos3(target: Treebank, source: Treebank) -> float:
    """KL(target ‖ source) over tag trigrams, in nats (Rosa and Žabokrtský 2015).

    A target trigram that the source lacks is counted once there.
    """
    tags = Column.concat([target.upos, source.upos]).vocabulary
    _, kinds = np.unique(np.append(_trigrams(target, tags), _trigrams(source, tags)), return_inverse=True)
    ours, theirs = (np.bincount(part, minlength=kinds.max() + 1) for part in np.split(kinds, [target.size]))
    theirs = np.maximum(theirs, 1)
    p, q = (ours / ours.sum())[ours > 0], (theirs / theirs.sum())[ours > 0]
    return float(p @ np.log(p / q))


def klcpos3_weights(divergences: Sequence[float]) -> list[float]:
    """Turn the sources' divergences into weights that add up to 1."""
    return _shares(divergences, KLCPOS3_POWER)


def fit(aligned: AlignedSource) -> float:
    """The expected share of the target's words that have a one-to-one link. Punctuation is not counted.

    It grows with all that helps transfer: like word order and morphology, cognates, a literal translation.
    """
    sure = aligned.sure_links
    words = ~aligned.projection.treebank.form.apply(is_punctuation)
    return float(sure.probability[words[aligned.words(sure)[1]]].sum(dtype=float) / max(words.sum(), 1))


def translatable(aligned: AlignedSource) -> float:
    """A factor on a source's weight, for translating its treebank.

    It is a power of the share of source words with a one-to-one link, since the others spoil a translation.
    """
    linked = float(aligned.sure_links.probability.sum(dtype=float)) / aligned.bitext.source.size
    return max(linked, LEAST) ** TRANSLATABLE_POWER


def fit_weights(fits: Sequence[float]) -> list[float]:
    """Turn the sources' fits into weights that add up to 1."""
    return _shares(fits, FIT_POWER)


def _shares(values: Sequence[float], power: float) -> list[float]:
    weights = np.maximum(values, LEAST) ** power
    return (weights / weights.sum()).tolist()
