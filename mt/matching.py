"""Finding the words of a word list that look most like a given word."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from corpora.text import Column
from mt.counts import Choices, merge
from mt.letters import similarity, skeleton

NEIGHBOURS = 12  # on either side, in the order of consonant skeletons


def look_alikes(words: Column, word_list: Sequence[str], least: float, limit: int) -> Choices:
    """For each word up to `limit` indices into the list, with their similarity in place of a probability."""
    keys = [f"{skeleton(word)} {word}" for word in word_list]
    order = np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int32)
    keys.sort()
    places = words.compact().apply(lambda word: bisect_left(keys, f"{skeleton(word)} {word}"), np.int64)
    window = places[:, None] + np.arange(-NEIGHBOURS, NEIGHBOURS)
    inside = (window >= 0) & (window < len(keys))
    query, outcome = inside.nonzero()[0], order[window[inside]]
    found = Choices(query, outcome, similarity(words[query], Column(outcome, word_list)))
    return merge([found.where(found.probability >= least)], limit)
