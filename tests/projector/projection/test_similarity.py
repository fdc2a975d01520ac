"""Ranking sources."""

import json
import math
import random
from collections import Counter

import pytest

import projector
from corpora import sample
from corpora.text import Text
from corpora.treebank import Treebank
from projector.projection.similarity import klcpos3, klcpos3_weights


def tagged(rows):
    text = Text.of(rows)
    return Treebank.of(text, upos=text.words)


def trigrams(rows):
    padded = [[None, *row, None] for row in rows]
    return Counter(tuple(row[i : i + 3]) for row in padded for i in range(len(row) - 2))


@pytest.mark.parametrize("seed", range(10))
def test_klcpos3_follows_its_definition(seed):
    rng = random.Random(seed)
    target, source = (
        [rng.choices(tags, k=rng.randint(1, 6)) for _ in range(30)]
        for tags in ("ABC", "BCDA"[: 2 + seed % 3])
    )
    p, q = trigrams(target), trigrams(source)
    q.update(p.keys() - q.keys())
    expected = sum(n / p.total() * math.log(n / p.total() / (q[t] / q.total())) for t, n in p.items())
    assert klcpos3(tagged(target), tagged(source)) == pytest.approx(expected)


def test_weights_are_the_power_minus_four_and_survive_zero():
    assert klcpos3_weights([1, 2]) == pytest.approx([16 / 17, 1 / 17])
    assert klcpos3_weights([0, 0.5]) == pytest.approx([1, 0], abs=1e-6)


def test_bare_treebanks_are_ranked_on_given_tags(cli):
    arguments = "similarity", sample.SOURCE_TREEBANK, sample.TARGET_TEST, "--tags", sample.TARGET_TEST
    ranking = json.loads(cli(*arguments, "--json").stdout)
    assert list(ranking) == ["es-test", "en"]
    assert ranking["es-test"] == {"KLcpos3": 0, "KLcpos3_weight": 1}
    assert cli(*arguments).stdout.splitlines()[1].split() == ["es-test", "0.000", "1.000"]


def test_a_text_in_scrambled_order_fits_worse(tmp_path):
    rng, lines = random.Random(0), []
    for line in sample.SOURCE_TEXT.read_text(encoding="utf-8").splitlines():
        key, text = line.split("\t")
        lines.append(f"{key}\t{' '.join(rng.sample(text.split(), len(text.split())))}\n")
    (tmp_path / "scrambled.tsv").write_text("".join(lines), encoding="utf-8")
    sources = [(sample.SOURCE_TREEBANK, text) for text in (tmp_path / "scrambled.tsv", sample.SOURCE_TEXT)]
    ranking = projector.similarity(sources, sample.TARGET_TEXT)
    assert list(ranking) == ["en-2", "en-1"]
    assert ranking["en-2"]["fit_weight"] > 0.7
    assert ranking["en-1"]["KLcpos3"] == ranking["en-2"]["KLcpos3"]  # it sees only the treebank


def test_treebanks_need_tags():
    with pytest.raises(projector.InputError, match="--tags"):
        projector.similarity(treebanks=[sample.SOURCE_TREEBANK])
