"""What the parser is told of tags: clauses, rivals, and the tagger's errors."""

import numpy as np
import pytest

from corpora import sample
from corpora.formats.conllu import read_treebank
from corpora.text import Column, Text
from projector.evidence.distribution import Distribution
from projector.learning.classifier import train_classifier
from projector.learning.clauses import with_tags
from projector.learning.loop import Schedule
from projector.learning.words import Words
from projector.models import templates
from projector.models.tagging import mask_rare_words, tag_distribution, with_second_best_tag

CUTS = ("CCONJ", "SCONJ", "PUNCT")


def words_of(*sentences):
    text = Text.of(map(str.split, sentences))
    return with_tags(Words.of(text), text.words)


def test_pointers_stay_in_their_sentence():
    words = words_of("NOUN VERB", "DET ADJ NOUN PUNCT PRON AUX ADV VERB")
    found = {name: pointer.tolist() for name, pointer in words.pointers.items()}
    assert found["lead"] == [0, 0, 2, 2, 2, 2, 6, 6, 6, 6]
    assert found["left_pivot"] == [-1, -1, -1, -1, -1, -1, 5, 5, 7, 7]
    assert found["right_anchor"] == [1, -1, 4, 4, 5, 6, 7, 9, 9, -1]
    assert found["closer"] == [-1, -1, -1, -1, 5, -1, -1, -1, -1, -1]


@pytest.mark.parametrize("seed", range(5))
def test_predicates_are_those_of_the_word_s_own_clause(seed):
    random = np.random.default_rng(seed)
    sentences = [random.choice([*CUTS, *["VERB", "AUX", "NOUN"] * 3], n) for n in random.integers(1, 15, 30)]
    expected = []
    for tags in sentences:
        clause = np.cumsum(np.isin(tags, CUTS))
        for i in range(len(tags)):
            sides = tags[:i][clause[:i] == clause[i]], tags[i + 1 :][clause[i + 1 :] == clause[i]]
            expected.append(tuple(tag in side for tag in ("VERB", "AUX") for side in sides))
    found = words_of(*map(" ".join, sentences)).atom("predicates").tolist()
    assert len(set(zip(found, expected, strict=True))) == len(set(found)) == len(set(expected)) > 8


def test_only_an_unsure_word_has_a_rival():
    words = Words.of(Text.of([["sure", "unsure", "torn"]]))
    chances = np.array([[0.95, 0.04, 0.01], [0.1, 0.6, 0.3], [0.45, 0.0, 0.55]])
    found = with_second_best_tag(words, Distribution(["NOUN", "VERB", "ADJ"], chances))
    wanted = words.with_columns(rival=Column.of(["_", "ADJ", "NOUN"]))
    assert np.array_equal(found.atom("rival"), wanted.atom("rival"))


def test_a_tagger_errs_on_its_own_text_in_disguise():
    trees = read_treebank(sample.SOURCE_TREEBANK)
    words = Words.of(trees.text)
    tagger = train_classifier(words, trees.upos, templates.TAGGER, Schedule())
    plain, hidden = (
        tag_distribution(tagger.scores(shown), tagger.classes, trees.form, True)
        .best()
        .equals(trees.upos)
        .mean()
        for shown in (words, mask_rare_words(words, 0.1, 0))
    )
    assert 0.6 < hidden < plain
    assert plain > 0.99
