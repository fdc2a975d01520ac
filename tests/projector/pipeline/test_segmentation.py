"""Finding the words of invented languages: an alphabet without spaces, and syllables written apart."""

import random
from itertools import product

import pytest

from corpora import sample
from corpora.formats.verses import Verses
from corpora.text import Text
from corpora.tokenize.document import Document, read_document
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from mt.factors import is_word
from projector.evaluation.scores import word_f1
from projector.models.segmenter import learn_tokenizer, tokenizer_from_state
from projector.pipeline.segmentation import segment_target
from projector.pipeline.settings import Run

SIZE = 300  # words in each language
ENGLISH = ["".join(random.Random(i).choices("abcdefghij", k=6)) for i in range(SIZE)]
LATIN = ["".join(parts) for parts in product("bcdghklmnpstvx", "aeiouơư", ("", "n", "t", "m", "ng"))]
KHMER = ["".join(parts) for parts in product("កខគងចជញដតទនបពមយរលវស", ("", "្រ"), "ាិីុូេោ")]
DEVANAGARI = ["".join(parts) for parts in product("कखगचजटडतदनपबमयरलवस", ("", "्र"), "ािीुूेो")]


def language(syllables, lengths, space=""):
    chance = random.Random(0)
    return [space.join(chance.sample(syllables, chance.choice(lengths))) for _ in range(SIZE)]


SYLLABIC = language(LATIN, (1, 2), " ")


def sentences(words, count=1200, seed=0):
    chance = random.Random(seed)
    return [
        [*(words[i] for i in chance.sample(range(SIZE), chance.randint(8, 14))), "."] for _ in range(count)
    ]


def document(words, space=" "):
    return Document.of(Verses.of_lines([space.join(row) for row in sentences(words)]))


def segmented(target, gold=None):
    return segment_target(document(ENGLISH), target, Run(jobs=1), gold)


def new_text_f1(tokenizer, words, space):
    rows = sentences(words, 50, seed=1)
    stored = tokenizer_from_state(tokenizer.state())
    return word_f1(Text.of(rows), stored.tokens([space.join(row) for row in rows]).text)


@pytest.mark.parametrize("syllables", [KHMER, DEVANAGARI, LATIN])
def test_words_are_found_in_an_alphabet_without_spaces(syllables):
    words = language(syllables, (1, 2, 2, 3))
    assert not document(ENGLISH).unspaced
    found = segmented(document(words, ""))
    assert word_f1(Text.of(sentences(words)), found.text) > 90
    assert new_text_f1(found.tokenizer, words, "") > 80
    assert not any(word.endswith(("្", "्")) for word in found.text.words.vocabulary)


def test_syllables_are_joined_into_words_with_spaces():
    found = segmented(document(SYLLABIC))
    assert word_f1(Text.of(sentences(SYLLABIC)), found.text) > 90
    assert new_text_f1(found.tokenizer, SYLLABIC, " ") > 90
    word = next(word for word in SYLLABIC if " " in word)
    assert found.tokenizer.tokens([f"{word}, 12 13", ""]).text[:] == [[word, ",", "12", "13"], []]
    assert found.sentences.comment(0, "text") == found.texts[0]
    assert is_word(word)


def test_short_words_that_each_translate_a_word_stay_apart():
    target = document(LATIN)
    assert target.syllabic
    assert segmented(target) is target


def test_ordinary_words_are_no_syllables():
    assert not document(ENGLISH).syllabic
    assert not read_document(sample.TARGET_TEXT).syllabic


def test_gold_without_spaces_in_words_keeps_syllables_apart():
    target = document(SYLLABIC)
    assert segmented(target, Treebank.of(target.text.take(range(20)))) is target


def test_gold_teaches_words_with_spaces_where_the_text_shows_none():
    words = language(ENGLISH, (1, 2), " ")
    gold = Treebank.of(Text.of(sentences(words, 200, seed=2)))
    assert new_text_f1(segmented(document(words), gold).tokenizer, words, " ") > 90
    assert new_text_f1(learn_tokenizer(gold), words, " ") > 90


def test_a_segmenter_stored_without_the_newer_fields_joins_characters():
    words = language(KHMER, (2,))
    state = learn_tokenizer(Treebank.of(Text.of(sentences(words, 20)))).state()
    old = tokenizer_from_state(
        {k: v for k, v in state.items() if k not in ("script", "syllables", "letters_only")}
    )
    assert old._tokens(words[0]) == Tokenizer()._tokens(words[0])
    assert not old.letters_only
