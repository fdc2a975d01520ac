import random

import pytest

from aligners.links import Links
from corpora.text import Bitext, Text


@pytest.fixture(scope="session")
def cipher():
    """Make a bitext whose true links are known: a word-for-word code, with no word twice in a sentence."""

    def make(pairs=300, seed=0, reorder=lambda places, rng: places, size=80):
        rng = random.Random(seed)
        names = random.Random(1)
        left, right = (
            ["".join(names.choices(letters, k=7)) for _ in range(size)]
            for letters in ("abcdefghi", "rstuvwxyz")
        )
        source, target, gold = [], [], []
        for _ in range(pairs):
            words = rng.sample(range(size), rng.randint(3, 12))
            places = reorder(list(range(len(words))), rng)
            source.append([left[word] for word in words])
            target.append([right[words[i]] for i in places])
            gold.append(sorted((i, j) for j, i in enumerate(places)))
        return Bitext(Text.of(source), Text.of(target)), Links.of(gold)

    return make
