import random

import numpy as np
import pytest

from aligners import em
from aligners.align import MAX_WORDS, METHODS, AlignerSettings, AlignmentModel, align_bitext, train_and_align
from aligners.links import Links
from corpora.errors import InputError
from corpora.io.archive import load_archive, save_archive
from corpora.text import Bitext, Text


def overlap(links, gold):
    return 2 * np.isin(links.codes(), gold.codes()).sum() / (links.size + gold.size)


def same(a, b):
    return np.array_equal(a.codes(), b.codes()) and np.array_equal(a.probability, b.probability)


def extended(bitext, source, target):
    return Bitext(
        Text.concat([bitext.source, Text.of(source)]), Text.concat([bitext.target, Text.of(target)])
    )


@pytest.mark.parametrize("aligner", ["hmm", "ibm1"])
@pytest.mark.parametrize(
    "reorder",
    [lambda p, _: p, lambda p, _: p[::-1], lambda p, rng: rng.sample(p, len(p))],
    ids=["same", "reversed", "free"],
)
def test_a_code_is_broken_in_any_word_order(cipher, aligner, reorder):
    bitext, gold = cipher(500, reorder=reorder)
    assert overlap(align_bitext(bitext, aligner), gold) > 0.97


@pytest.mark.parametrize("method", METHODS)
def test_links_of_random_text_are_well_formed(method):
    rng = random.Random(0)
    words = ["a", "A", ".", "é", "字", "\u0301", "|||", "x" * 99, "1"]
    bitext = Bitext(*(Text.of(rng.choices(words, k=rng.randint(0, 30)) for _ in range(60)) for _ in range(2)))
    links = train_and_align(bitext, AlignerSettings("hmm", method))[0]
    assert len(links) == 60 and links.size and not links.outside(bitext).any()
    assert (np.diff(links.codes()) > 0).all() and ((links.probability > 0) & (links.probability <= 1)).all()


@pytest.mark.parametrize("aligner", ["hmm", "ibm1"])
def test_pairs_that_cannot_be_aligned_keep_their_rows(aligner):
    rows = [[], ["a"], ["b"] * (MAX_WORDS + 1), ["c"]], [["x"], [], ["y"], ["c"]]
    bitext = Bitext(*map(Text.of, rows))
    assert align_bitext(bitext, aligner).lengths[:3].tolist() == [0, 0, 0]
    assert align_bitext(bitext.take([0, 1]), aligner).lengths.tolist() == [0, 0]
    assert len(align_bitext(bitext.take([]), aligner)) == 0


def test_long_pairs_are_aligned(cipher):
    short, _ = cipher(600)
    bitext = Bitext(*(Text(text.offsets[::30].copy(), text.words) for text in (short.source, short.target)))
    assert (
        overlap(align_bitext(bitext), Links.of([[(i, i) for i in range(n)] for n in bitext.source.lengths]))
        > 0.97
    )


def test_jobs_change_nothing(cipher, monkeypatch):
    monkeypatch.setattr(em, "CHUNK_CELLS", 400)  # more than one wave of chunks
    bitext, gold = cipher()
    links = align_bitext(bitext, jobs=1)
    assert same(links, align_bitext(bitext, jobs=2)) and overlap(links, gold) > 0.97


@pytest.mark.parametrize("aligner", ["hmm", "ibm1"])
def test_a_saved_model_repeats_its_links_and_aligns_new_text(cipher, tmp_path, aligner):
    bitext, _ = cipher()
    links, model = train_and_align(bitext, AlignerSettings(aligner))
    save_archive(tmp_path / "model", "test", model.state())
    model = AlignmentModel.from_state(load_archive(tmp_path / "model", "test"))
    assert same(model.align(bitext), links)
    some = [7, 3, 250]
    mixed = extended(bitext.take(some), [["unheard", "of"], []], [["nunca", "oído"], ["x"]])
    assert same(model.align(mixed).take([0, 1, 2]), links.take(some))
    new, gold = cipher(50, seed=5)
    assert overlap(model.align(new), gold) > 0.97


@pytest.mark.parametrize("aligner", ["hmm", "ibm1"])
def test_a_glossary_decides_what_the_text_cannot(cipher, aligner):
    bitext = extended(cipher()[0], [["moon", "pool"]], [["kuu", "jarvi"]])
    for order, expected in ((["Kuu", "jarvi"], [(0, 0), (1, 1)]), (["jarvi", "Kuu"], [(0, 1), (1, 0)])):
        links = align_bitext(
            bitext, aligner, glossary=Bitext(Text.of([["moon"], ["pool"]]), Text.of(zip(order, strict=True)))
        )
        assert len(links) == len(bitext) and links[len(bitext) - 1] == expected


def test_an_article_joins_its_noun_and_stays_out_of_one_to_one(cipher):
    plain, _ = cipher()
    rng, rows, gold, nouns = random.Random(0), [], [], []
    for k in range(len(plain)):
        words = plain.source[k]
        at = rng.choice([0, len(words) - 1])
        rows.append([*words[:at], "the", *words[at:]])
        nouns.append([(i + (i >= at), i) for i in range(len(words))])
        gold.append([(at, at)] if at else [])
    bitext = Bitext(Text.of(rows), plain.target)
    links, gold = align_bitext(bitext), Links.of(gold)
    assert np.isin(gold.codes(), links.codes()).mean() > 0.9
    assert overlap(links.one_to_one(bitext), Links.of(nouns)) > 0.97


def test_a_mistranslation_scores_lowest(cipher):
    bitext, _ = cipher()
    bitext = extended(bitext, [bitext.source[0]], [bitext.target[1]])
    assert align_bitext(bitext).pair_scores(bitext).argmin() == len(bitext) - 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (("giza",), "choose from hmm"),
        (("hmm", "grow"), "cannot symmetrise"),
        (("ibm1", "attach"), "only the HMM"),
        (("hmm", "union", 0.5), "takes no threshold"),
        (("hmm", None, float("nan")), "choose one from"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message):
        AlignerSettings(*settings)


def test_a_part_of_a_large_text_is_enough_for_the_first_guess(cipher, monkeypatch):
    monkeypatch.setattr(em, "CHUNK_CELLS", 400)
    bitext, gold = cipher()
    whole = align_bitext(bitext)
    monkeypatch.setattr("aligners.hmm._AMPLE_CELLS", 1)
    part = align_bitext(bitext)
    assert not same(part, whole) and overlap(part, gold) > 0.97
