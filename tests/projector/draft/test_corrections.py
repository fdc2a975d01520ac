"""Building on corrected sentences."""

import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import projector
from corpora import sample
from corpora.formats.conllu import format_conllu, parse_conllu, read_treebank
from corpora.formats.verses import Verses
from corpora.tokenize.tokenizer import Tokenizer
from projector.draft.corrections import insert_corrections, tokenize_like_gold
from projector.evaluation.scores import score
from projector.models.model import Model
from projector.standards.adapt import adapt
from projector.standards.rules import function_heads

TEXTS = ["Yes.", "The dog sleeps, and the cat runs.", "Yes.", "We cannot go.", "It rains."]


def sentence(words, sent_id=None):
    lines = [f"{i}\t{w}\tgold\tX\t_\t_\t{i - 1}\tdep\t_\t_\n" for i, w in enumerate(words.split(), 1)]
    return (f"# sent_id = {sent_id}\n" if sent_id else "") + "".join(lines) + "\n"


@pytest.fixture(scope="module")
def trees():
    return read_treebank(sample.SOURCE_TREEBANK)


@pytest.fixture(scope="module")
def model(trees):
    return projector.train(trees.take(range(40)))


@pytest.fixture(scope="module")
def correct(model):
    tokens = Tokenizer().tokens(TEXTS)
    draft = model.annotate(tokens.treebank(tokens.offsets).with_comments(sent_id=[f"v{i}" for i in range(5)]))
    return lambda *gold: insert_corrections(draft, parse_conllu("".join(gold)), model)


def shown(result):
    trees = result.annotation.treebank
    rows = zip(result.origin.tolist(), result.is_gold.tolist(), strict=True)
    return [(trees.comment(i, "sent_id"), " ".join(trees.text[i]), *row) for i, row in enumerate(rows)]


def test_a_repeated_sentence_is_corrected_only_where_its_id_says(correct):
    result = correct(sentence("Yes .", "v2"))
    assert result.is_gold.tolist() == [False, False, True, False, False]
    assert format_conllu(result.annotation.treebank.take([2])) == sentence("Yes .", "v2")
    assert (result.annotation.edge_confidence[result.annotation.treebank.span(2)] == 1).all()


@pytest.mark.parametrize("words", ["We can not go .", "We cannott go ."])
def test_new_words_and_mended_spelling_are_kept(correct, words):
    assert shown(correct(sentence(words, "v3")))[3:] == [
        ("v3", words, 3, True),
        ("v4", "It rains .", 4, False),
    ]


def test_a_multiword_token_is_found_by_its_surface(correct):
    gold = sentence("We could never go .").replace("2\tcould", "2-3\tcannot" + "\t_" * 8 + "\n2\tcould")
    assert shown(correct(gold))[3] == ("v3", "We could never go .", 3, True)


@pytest.mark.parametrize(("given", "wanted"), [("v1b", "v1b"), ("v1", "v1.2"), (None, "v1.2")])
def test_a_split_sentence_gets_distinct_ids(correct, given, wanted):
    result = correct(sentence("The dog sleeps ,", "v1"), sentence("and the cat runs .", given))
    assert shown(result)[1:3] == [
        ("v1", "The dog sleeps ,", 1, True),
        (wanted, "and the cat runs .", 1, True),
    ]


def test_what_the_gold_leaves_of_a_sentence_is_parsed_again(correct):
    result = correct(sentence("and the cat runs . Yes .", "v1b"))
    assert shown(result)[1:3] == [
        ("v1", "The dog sleeps ,", 1, False),
        ("v1b", "and the cat runs . Yes .", 1, True),
    ]
    trees = result.annotation.treebank
    assert len(trees) == 5 and (trees.sums(trees.head == 0) == 1).all()


def test_sentences_of_another_text_stay_out(correct):
    result = correct(sentence("the cat"), sentence("Birds sing in the morning .", "v1"))
    assert not result.is_gold.any() and result.origin.tolist() == list(range(5))


@pytest.mark.parametrize("seed", range(20))
def test_no_character_is_lost_or_doubled_however_the_gold_is_cut(correct, seed):
    chance, characters = random.Random(seed), "".join("".join(TEXTS).split())
    spans = pairwise([0, *sorted(chance.sample(range(1, len(characters)), 5)), len(characters)])
    ids = [f"v{row}" for row, text in enumerate(TEXTS) for _ in text.replace(" ", "")]
    gold = [sentence(" ".join(characters[a:b]), chance.choice([ids[a], ids[a], None])) for a, b in spans]
    rows = shown(correct(*chance.sample(gold, 4)))
    assert "".join(row[1] for row in rows).replace(" ", "") == characters
    assert len({row[0] for row in rows}) == len(rows)


def test_the_gold_teaches_the_tokeniser_and_the_text_fills_the_gaps():
    verses = Verses.of_lines(["ko' del sol-luna"] * 40)
    gold = sentence("de el mar - cielo").replace("1\tde", "1-2\tdel" + "\t_" * 8 + "\n1\tde", 1)
    gold = gold.replace("2\tdep\t_\t_", "2\tdep\t_\tSpaceAfter=No").replace(
        "3\tdep\t_\t_", "3\tdep\t_\tSpaceAfter=No"
    )
    assert tokenize_like_gold(verses, parse_conllu(gold)).text[0] == ["ko'", "de", "el", "sol", "-", "luna"]


def test_a_guide_helps_a_few_sentences_and_is_saved_with_them(trees, model, tmp_path):
    few, test = trees.take(range(40, 44)), trees.take(range(44, 60))
    cascade = adapt(model, few)
    parsed = cascade.annotate(test).treebank
    assert score(test, parsed)["LAS"] > score(test, projector.train(few).annotate(test).treebank)["LAS"] + 10
    cascade.save(tmp_path / "model")
    assert np.array_equal(Model.load(tmp_path / "model").annotate(test).treebank.head, parsed.head)


def test_the_gold_may_follow_its_own_conventions(trees, model):
    own = function_heads(trees)
    own = replace(own, upos=own.upos.map(str.lower), deprel=own.deprel.map(str.upper))
    few, test = own.take(range(30, 48)), own.take(range(48, 60))
    parsed = adapt(model, few).annotate(test).treebank
    assert parsed.deprel.among(*few.deprel.strings()).all() and parsed.upos.among(*few.upos.strings()).all()
    assert score(test, parsed)["LAS"] > 55


def test_a_build_keeps_corrections_exactly(tmp_path):
    sources = [(sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)]
    projector.build(sources, sample.TARGET_TEXT, tmp_path / "first")
    draft = read_treebank(tmp_path / "first" / "treebank.conllu")
    gold = draft.take(range(10, 20))
    gold = replace(gold, deprel=gold.deprel.where(gold.deprel.among("det"), "det:mine"))
    projector.build(sources, sample.TARGET_TEXT, tmp_path / "second", gold=gold)
    second = read_treebank(tmp_path / "second" / "treebank.conllu")
    assert len(second) == len(draft)
    kept = replace(second.take(range(10, 20)), misc=gold.misc, extras=gold.extras)  # but for the confidences
    assert format_conllu(kept) == format_conllu(gold)
    assert second.take(range(20, len(second))).deprel.among("det:mine").any()
