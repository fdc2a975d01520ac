import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from aligners.links import Links
from corpora.text import Bitext, Text

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora. Tests that ask for it are skipped when it is absent."""
    folder = Path(os.environ.get("PROJECTOR_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no real corpora")
    return folder


@pytest.fixture(scope="session")
def cli():
    """Run the program as a user does, and check its exit status."""

    def run(*arguments, status=0, **options):
        command = [sys.executable, ROOT / "run_projection.py", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def mutated():
    """Damage bytes in one to three places: cut, doubled, or overwritten with what readers look for."""

    def mutate(data, rng):
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data) + 1)
            end = start + rng.choice([0, 1, 1, 5, 30])
            telling = bytes([rng.choice(b'\t\n\r \\<>|"-._:#019*\x00\xff')])
            data = data[:start] + rng.choice([b"", data[start:end] * 2, telling, telling]) + data[end:]
        return data

    return mutate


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
