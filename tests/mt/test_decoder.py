import numpy as np
import pytest

from corpora.ragged import Rows, offsets_of
from corpora.text import Text
from mt import decoder
from mt.arpa import KenLM, format_arpa
from mt.decoder import NO_WORD, Lattice, decode
from mt.kneser_ney import estimate
from mt.lm import EOS, context_free

WORDS = ["a", "b", "c"]


def language_model(order):
    random = np.random.default_rng(0)
    return estimate(Text.of(random.choice(WORDS, 5, p=[0.6, 0.3, 0.1]).tolist() for _ in range(20)), order)


def random_lattice(lm, seed, lengths):
    """Two arcs on each word and one on each two; an arc writes up to two words."""
    random, rows = np.random.default_rng(seed), Rows(offsets_of(lengths))
    wide = np.flatnonzero(rows.positions < rows.lengths[rows.rows] - 1)
    first = np.concatenate([np.arange(rows.size), np.arange(rows.size), wide])
    words = random.choice([*lm.index(WORDS), NO_WORD], (len(first), 2))
    return Lattice(
        rows.offsets,
        first,
        1 + (np.arange(len(first)) >= 2 * rows.size),
        words,
        random.normal(size=len(first)),
    )


def all_paths(lattice, start, end):
    if start == end:
        return [[]]
    arcs = np.flatnonzero(lattice.first == start)
    return [[arc, *rest] for arc in arcs for rest in all_paths(lattice, start + lattice.width[arc], end)]


def path_score(lattice, lm, path, weight):
    words = lattice.words[path][lattice.words[path] != NO_WORD]
    state, total = np.array([lm.start]), -context_free(lm, words).sum()
    for word in [*words, EOS]:
        score, state = lm.advance(state, np.array([word]))
        total += score[0]
    return lattice.score[path].sum() + weight * total


@pytest.mark.parametrize(("order", "n_best"), [(2, 1), (3, 30)])
@pytest.mark.parametrize("seed", range(5))
def test_search_agrees_with_enumeration(order, n_best, seed):
    """A beam holds all states of a bigram model of three words, and all paths when 30 are asked for."""
    lm = language_model(order)
    lattice = random_lattice(lm, seed, [3, 0, 1, 4 if n_best == 1 else 2])
    ranks = decode(lattice, lm, 1.5, n_best=n_best)
    for row in range(len(lattice)):
        paths = all_paths(lattice, *lattice.offsets[row : row + 2])
        expected = sorted((path_score(lattice, lm, path, 1.5) for path in paths), reverse=True)
        found = [rank.scores[row] for rank in ranks]
        assert found == pytest.approx([*expected, *[-np.inf] * n_best][:n_best], abs=1e-4)
        best = ranks[0].arcs[lattice.rows[lattice.first[ranks[0].arcs]] == row]
        assert path_score(lattice, lm, best, 1.5) == pytest.approx(expected[0], abs=1e-4)


def test_chunks_and_jobs_change_nothing(monkeypatch):
    lm = language_model(3)
    lattice = random_lattice(lm, 0, [7] * 30)
    (whole,) = decode(lattice, lm, 1.0, jobs=1)
    monkeypatch.setattr(decoder, "CHUNK_WORDS", 20)
    assert decode(lattice, lm, 1.0, jobs=2)[0].arcs.tolist() == whole.arcs.tolist()


def test_one_decoder_serves_kenlm(tmp_path):
    pytest.importorskip("kenlm")
    ours = language_model(2)
    (tmp_path / "model.arpa").write_text(format_arpa(ours))
    models = ours, KenLM(tmp_path / "model.arpa")
    a, b = (decode(random_lattice(lm, 0, [6] * 10), lm, 1.0)[0] for lm in models)
    assert a.arcs.tolist() == b.arcs.tolist()


def test_samples_follow_the_arcs_probabilities():
    n, p = 4000, [0.7, 0.2, 0.1]
    lattice = Lattice(
        np.arange(n + 1),
        np.repeat(np.arange(n), 3),
        np.ones(3 * n, int),
        np.full((3 * n, 1), 3),
        np.tile(np.log(p), n),
    )
    (paths,) = decode(lattice.perturb(1, np.random.default_rng(0)), language_model(2), 0)
    assert np.bincount(paths.arcs % 3) / n == pytest.approx(p, abs=0.03)
