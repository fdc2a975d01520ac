import random
import shutil
import subprocess

import numpy as np
import pytest

from aligners.fast_align import directions
from aligners.links import Links
from aligners.pharaoh import format_links
from aligners.posteriors import Posteriors
from aligners.symmetrize import symmetrize
from corpora.text import Bitext, Text


def blank(sizes):
    return Bitext(*(Text.of(["w"] * size[side] for size in sizes) for side in (0, 1)))


@pytest.mark.skipif(not shutil.which("atools"), reason="no atools")
@pytest.mark.parametrize(
    "heuristic", ["intersection", "union", "grow-diag", "grow-diag-final", "grow-diag-final-and"]
)
def test_heuristics_match_atools(tmp_path, heuristic):
    rng = random.Random(0)
    sizes = [(rng.randint(1, 12), rng.randint(1, 12)) for _ in range(2000)]

    def choices(n, m):
        return [
            (min(max(j * n // m + rng.randint(-2, 2), 0), n - 1), j) for j in range(m) if rng.random() < 0.85
        ]

    forward = Links.of([choices(n, m) for n, m in sizes])
    backward = Links.of([[link[::-1] for link in choices(m, n)] for n, m in sizes])
    for name, links in (("f", forward), ("b", backward)):
        (tmp_path / name).write_text(format_links(links))
    command = ["atools", "-i", "f", "-j", "b", "-c", heuristic.replace("intersection", "intersect")]
    expected = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert format_links(symmetrize(directions(forward, backward), blank(sizes), heuristic)).split(
        "\n"
    ) == expected.split("\n")


@pytest.mark.parametrize(
    ("heuristic", "expected"),
    [
        ("intersection", "0-0"),
        ("grow-diag", "0-0 0-1"),
        ("grow-diag-final-and", "0-0 0-1 3-3"),
        ("grow-diag-final", "0-0 0-1 2-0 3-3"),
    ],
)
def test_heuristics_on_a_worked_example(heuristic, expected):
    both = directions(Links.of([[(0, 0), (0, 1), (3, 3)]]), Links.of([[(0, 0), (2, 0)]]))
    assert format_links(symmetrize(both, blank([(4, 4)]), heuristic)) == expected + "\n"


def test_a_word_chooses_once_or_takes_null():
    source, target = np.array([[0, 0, 1, 1], [0, 1, 0, 1]], np.int32)
    forward = np.array([0.45, 0.2, 0.45, 0.3], np.float32)
    posteriors = Posteriors(np.array([0, 4]), source, target, forward, forward)
    assert symmetrize(posteriors, blank([(2, 2)]), "forward")[0] == [(0, 0)]
