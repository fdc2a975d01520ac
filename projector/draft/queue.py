"""The sentences most worth correcting first: short, uncertain and unlike each other."""

import numpy as np

from corpora.ragged import Array
from corpora.spelling import fold
from corpora.treebank import Treebank
from projector.draft.words import adjusted_frequency

SENTENCES = 100
SHORTEST, LONGEST = 6, 25  # words
_CANDIDATES = 4000  # only the best sentences enter the greedy choice, which keeps it fast
_MAX_NAME_SHARE = 0.25  # a sentence with a larger share of names and numbers is a list
_ALIKE = 0.6  # one with this share of its content in a queued sentence is a near-duplicate
_DECAY = 0.3  # what is left to learn of a word or a construction once it has been corrected


def choose_sentences(
    trees: Treebank, confidence: Array, size: int = SENTENCES, done: Array | None = None
) -> Array:
    """Choose the sentences to correct, in order, leaving out those that are `done`.

    Each step takes the one with the most to teach per word: uncertain words and constructions that are
    common in the text, and that no earlier sentence has shown.
    """
    done = np.zeros(len(trees), bool) if done is None else done
    types, words = trees.form.map(fold), ~trees.upos.among("PUNCT")
    kinds = np.stack([types.ids, len(types.vocabulary) + _constructions(trees)])
    worth = np.log1p(
        np.concatenate([adjusted_frequency(types), np.bincount(kinds[1] - len(types.vocabulary))])
    )
    worth *= _DECAY ** np.bincount(kinds[:, done[trees.rows]].ravel(), minlength=len(worth))
    doubt = (1 - confidence) * words
    priority = trees.sums(doubt * worth[kinds].sum(0)) / trees.lengths
    best = np.argsort(-priority, kind="stable")
    candidates = best[(_is_suitable(trees) & ~done)[best]][:_CANDIDATES]
    _, places = trees.select(candidates)
    pool = trees.take(candidates)
    return candidates[_greedy(pool, kinds[:, places], doubt[places], worth, size)]


def _constructions(trees: Treebank) -> Array:
    """A number for each word's tag, relation, side and head's tag."""
    tags, after = trees.upos.compact(), trees.parents < np.arange(trees.size)
    shape = len(tags.vocabulary), len(tags.vocabulary), len(trees.deprel.vocabulary), 2
    return np.ravel_multi_index((tags.ids, tags.ids[trees.parents], trees.deprel.ids, after), shape)


def _is_suitable(trees: Treebank) -> Array:
    """Which sentences have a handy length and are not lists of names or numbers."""
    capitals = trees.form.apply(str.istitle) & (trees.positions > 0)
    names = trees.upos.among("PROPN", "NUM") | capitals & ~trees.upos.among("NOUN")
    prose = trees.sums(names) <= _MAX_NAME_SHARE * trees.sums(~trees.upos.among("PUNCT"))
    return prose & (trees.lengths >= SHORTEST) & (trees.lengths <= LONGEST)


def _greedy(pool: Treebank, kinds: Array, doubt: Array, worth: Array, size: int) -> list[int]:
    # A word that a sentence repeats teaches once.
    first = np.zeros(pool.size, bool)
    first[np.unique(pool.rows * np.int64(len(worth)) + kinds[0], return_index=True)[1]] = True
    content = first & ~pool.upos.among("PUNCT", "PROPN", "NUM")
    left, chosen = np.ones(len(pool), bool), list[int]()
    while len(chosen) < size and left.any():
        priority = pool.sums(first * doubt * worth[kinds].sum(0)) / pool.lengths
        chosen.append(int(np.where(left, priority, -1).argmax()))
        shown = kinds[:, pool.span(chosen[-1])]
        worth[shown] *= _DECAY
        left &= pool.sums(content & np.isin(kinds[0], shown[0], kind="table")) < _ALIKE * pool.sums(content)
    return chosen
