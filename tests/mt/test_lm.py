from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pytest

from corpora.errors import InputError
from corpora.text import Text
from mt.arpa import KenLM, format_arpa
from mt.kneser_ney import ORDERS, estimate
from mt.lm import BOS, EOS

TINY = [[["a"]], [["a", "a", "a"]], [[], ["a", "b"], ["b"]], [["<s>", "1 000", "</s>", "<unk>", "\\end\\"]]]


def zipf_rows(seed, rows=400):
    random = np.random.default_rng(seed)
    return [[f"w{n % 150}" for n in random.zipf(1.3, random.integers(1, 12))] for _ in range(rows)]


def word_scores(model, row):
    ids = [*model.index(row), EOS]
    scorer = model.scorer()
    state, scores = np.array([scorer.start]), []
    for word in ids:
        score, state = scorer.advance(state, np.array([word]))
        scores.append(score[0])
    return scores


def textbook(rows, order):
    """Chen and Goodman's recursion, with dictionaries."""
    padded = [("<s>", *row, "</s>") for row in rows]
    raw = Counter(
        row[i : i + n] for row in padded for n in range(1, order + 1) for i in range(len(row) - n + 1)
    )
    counts = Counter(gram[1:] for gram in raw if len(gram) > 1)
    counts.update(
        {gram: n for gram, n in raw.items() if len(gram) == order or len(gram) > 1 and gram[0] == "<s>"}
    )
    following = defaultdict(dict)
    for gram, n in counts.items():
        following[gram[:-1]][gram[-1]] = n

    @cache
    def discount(length, count):
        n = Counter(c for gram, c in counts.items() if len(gram) == length)
        k = min(count, 3)
        return k and k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k]

    def probability(context, word):
        lower = probability(context[1:], word) if context else 1 / (len(following[()]) + 1)
        if not (seen := following[context]):
            return lower
        own, length = seen.get(word, 0), len(context) + 1
        spared = sum(discount(length, count) for count in seen.values())
        return (own - discount(length, own) + spared * lower) / sum(seen.values())

    return probability


@pytest.mark.parametrize("order", [2, 3])
def test_estimates_are_the_textbook_s(order):
    rows = zipf_rows(0, 150)
    model, probability = estimate(Text.of(rows), order), textbook(rows, order)
    for row in [*zipf_rows(1, 20), ["new", "w1"]]:
        padded = ("<s>", *row, "</s>")
        expected = [probability(padded[max(0, i - order + 1) : i], padded[i]) for i in range(1, len(padded))]
        assert word_scores(model, row) == pytest.approx(np.log10(expected), abs=1e-5)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("rows", [zipf_rows(0, 150), *TINY])
def test_every_context_sums_to_one(rows, order):
    model = estimate(Text.of(rows), order)
    words, contexts = np.delete(np.arange(len(model.vocabulary)), BOS), np.arange(len(model.word))
    scores, _ = model.advance(np.repeat(contexts, len(words)), np.tile(words, len(contexts)))
    assert (10.0**scores).reshape(len(contexts), -1).sum(1) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("rows", [zipf_rows(0), *TINY])
def test_kenlm_reads_our_file_and_agrees(rows, order, tmp_path):
    kenlm = pytest.importorskip("kenlm")
    model, path = estimate(Text.of(rows), order), tmp_path / "model.arpa"
    path.write_text(format_arpa(model))
    theirs, wrapped = kenlm.Model(str(path)), KenLM(path)
    for row in [*zipf_rows(2, 15), ["a", "b", "a", "new"]]:
        expected = [score for score, _, _ in theirs.full_scores(" ".join(row))]
        assert word_scores(model, row) == pytest.approx(expected, abs=1e-4)
        assert word_scores(wrapped, row) == pytest.approx(expected, abs=1e-6)


def test_a_cased_model_knows_names(tmp_path):
    pytest.importorskip("kenlm")
    model = estimate(Text.of([["paris", "sleeps"], ["paris"]]))
    (tmp_path / "cased.arpa").write_text(format_arpa(model).replace("paris", "Paris"))
    expected = word_scores(model, ["paris"])
    assert word_scores(KenLM(tmp_path / "cased.arpa"), ["paris"]) == pytest.approx(expected, abs=1e-4)


def test_bad_input_is_named(tmp_path):
    (tmp_path / "text").write_text("no model\n")
    for fault in (
        lambda: estimate(Text.of([[]])),
        lambda: estimate(Text.of([["a"]]), 6),
        lambda: KenLM(tmp_path / "text"),
    ):
        with pytest.raises(InputError):
            fault()
