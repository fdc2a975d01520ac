from collections import Counter
from itertools import product

import numpy as np
import pytest
from nltk.translate import AlignedSent, IBMModel1

from aligners import em
from aligners.align import AlignerSettings, train_and_align
from aligners.association import Association
from aligners.cognates import Spellings, cognates
from aligners.ibm1 import Ibm1
from aligners.lattice import BAND, REACH, count_jumps, link_posteriors
from aligners.table import CountTable
from corpora.text import Bitext, Text


def enumerated(emission, null, jumps):
    """The posteriors of one direction, by listing every alignment."""
    m, n = emission.shape
    posterior, total = np.zeros((m, n)), 0
    for path in product([None, *range(n)], repeat=m):
        weight, state = 1.0, -1
        for j, i in enumerate(path):
            if i is None:
                weight *= null[j]
            else:
                near = jumps[i - state + REACH] if abs(i - state) <= REACH else 0
                weight, state = weight * (near + jumps[BAND] / n) * emission[j, i], i
        total += weight
        for j, i in enumerate(path):
            if i is not None:
                posterior[j, i] += weight
    return posterior / total


@pytest.mark.parametrize(("n", "m"), [(1, 1), (4, 5), (9, 2), (2, 9)])
def test_hmm_posteriors_match_enumeration(n, m):
    rng = np.random.default_rng(n)
    cells = rng.random((n, m), np.float32)
    sides = [
        (np.array([0, k]), cells.ravel(), rng.random(k, np.float32), rng.random(BAND + 1, np.float32))
        for k in (n, m)
    ]
    *_, forward, backward = link_posteriors(*sides, 0.0, 0.0)
    assert forward.reshape(n, m) == pytest.approx(enumerated(cells.T, *sides[1][2:]).T, rel=1e-4)
    assert backward.reshape(n, m) == pytest.approx(enumerated(cells, *sides[0][2:]), rel=1e-4)


def test_jumps_pass_over_unlinked_words():
    words, states = np.array([[0, 1, 2, 3], [0, 5, 2, 20]], np.int32)
    counts = count_jumps(np.array([0, 4]), np.array([4]), words, states, np.array([1, 0.2, 1, 1], np.float32))
    assert {k: c for k, c in enumerate(counts) if c} == {REACH + 1: 1, REACH + 2: 1, BAND: 1}


@pytest.mark.parametrize("side", [0, 1])
def test_ibm1_has_the_table_of_nltk(cipher, side):
    bitext, _ = cipher(25, size=20)  # nltk halves the counts of a word that comes twice, and none does here
    bitext = Bitext(bitext.source, Text.of(bitext.target[k][: 3 + k % 5] for k in range(len(bitext))))
    model = train_and_align(bitext, AlignerSettings("ibm1"))[1]
    ours = Ibm1(model.counts, model.vocabularies)
    rows = [(bitext.source[k], bitext.target[k]) for k in range(len(bitext))]
    theirs = IBMModel1([AlignedSent(row[side], row[1 - side]) for row in rows], 5).translation_table
    table, (source, target) = ours.tables[side], (v.words for v in model.vocabularies)
    assert table.size == len({(s, t) for left, right in rows for s in left for t in right})
    for s, t, value in zip(table.rows, table.columns, table.values, strict=True):
        words = source[s], target[t]
        assert value == pytest.approx(theirs[words[side]][words[1 - side]], rel=1e-3, abs=1e-7)
    null = [theirs[word][None] for word in model.vocabularies[side].words]
    assert ours.null[side] == pytest.approx(null, rel=1e-3)


def test_tally_matches_a_counter():
    rng = np.random.default_rng(0)
    rows, columns = rng.integers(0, 9, (2, 200), np.int32)
    table = CountTable.tally(12, rows, columns, np.ones((200, 2), np.float32))
    found = dict(zip(zip(table.rows, table.columns, strict=True), table.values[:, 1], strict=True))
    assert found == Counter(zip(rows, columns, strict=True)) and len(found) == table.size


def test_a_pair_seen_once_is_no_evidence_but_its_stems_are():
    texts = Text.of([["walked", "walker", *"abcdefgh"]]), Text.of([["hodila", "hodilo", *"stuvwxyz"]])
    stems = [em.Vocabulary(text.words.vocabulary, text.words.counts()).stems for text in texts]
    words = np.arange(10, dtype=np.int32)
    association = Association.estimate(
        CountTable.tally(10, words, words, np.ones((10, 2), np.float32)), stems
    )
    cells = association.cells(Bitext(*texts), np.zeros(0, int), np.zeros(0)).reshape(10, 10)
    assert cells[2, 2] == cells[2, 3] and cells[0, 0] == cells[0, 1] > 1.5 * cells[0, 2]


def test_cognates_cross_scripts():
    texts = Text.of([["zurab", "picasso", "met", "1901"]]), Text.of([["1901", "пикассо", "и", "зураб"]])
    cells, similarity = cognates(Bitext(*texts), *(Spellings.of(text.words.vocabulary) for text in texts))
    assert [divmod(cell, 4) for cell in cells] == [(0, 3), (1, 1), (3, 0)]
    assert similarity + 0.4 == pytest.approx([1, 2 * 6 / 15, 1])
