"""Word boundaries: the decoder, the score, and segmenters that are trained or found in a text."""

import random
from itertools import accumulate, pairwise, product

import numpy as np
import pytest

import projector
from corpora.errors import InputError
from corpora.formats.verses import Verses
from corpora.text import Column, Text
from corpora.tokenize.document import Document
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.evaluation.scores import word_f1
from projector.models.segmenter import TAGS, Segmenter, learn_tokenizer, running_text, viterbi
from projector.pipeline.segmentation import segment_target
from projector.pipeline.settings import Run

# An invented language in Han characters: 120 words of one to three characters.
_ENDS = list(accumulate([1, 2, 2, 3] * 30, initial=0x4E00))
WORDS = ["".join(map(chr, range(start, end))) for start, end in pairwise(_ENDS)]


def sentences(count, seed):
    chance = random.Random(seed)
    return [[*chance.sample(WORDS, chance.randint(3, 8)), "。"] for _ in range(count)]


def chains(rows):
    text = Text.of(rows)
    labels = Column.of(["dep" if place else "root" for place in text.positions])
    return Treebank.of(text, head=text.positions, deprel=labels, upos=Column.full(text.size, "X"))


@pytest.mark.parametrize("seed", range(30))
def test_viterbi_finds_what_enumeration_finds(seed):
    chance = np.random.default_rng(seed)
    size = chance.integers(1, 8)
    scores, cuts = chance.normal(size=(size, 4)), chance.random(size) < 0.2
    names = {(True, True): "S", (True, False): "B", (False, False): "M", (False, True): "E"}

    def total(ends):
        return sum(scores[i, TAGS.index(names[pair])] for i, pair in enumerate(pairwise((True, *ends))))

    valid = [ends for ends in product((False, True), repeat=size) if ends[-1] and np.array(ends)[cuts].all()]
    assert tuple(viterbi(scores, cuts)) == max(valid, key=total)


@pytest.mark.parametrize("seed", range(10))
def test_word_f1_counts_shared_spans(seed):
    chance = random.Random(seed)
    spans = [list(pairwise([0, *sorted(chance.sample(range(1, 20), n)), 20])) for n in (7, 11)]
    gold, system = (Text.of([["x" * (end - start) for start, end in cut]]) for cut in spans)
    assert word_f1(gold, system) == pytest.approx(200 * len({*spans[0]} & {*spans[1]}) / 20)


def test_word_f1_ignores_spaces_and_refuses_other_text():
    assert word_f1(Text.of([["1 000", "a"]]), Text.of([["1000"], ["a"]])) == 100
    with pytest.raises(InputError, match="characters"):
        word_f1(Text.of([["ab"]]), Text.of([["ac"]]))


def test_a_saved_model_of_an_unspaced_treebank_parses_raw_text(tmp_path):
    projector.train(chains(sentences(150, 0)), tmp_path / "model")
    rows = sentences(5, 1)
    parsed = projector.parse(tmp_path / "model", text="".join(map("".join, rows)))
    assert [[word["form"] for word in sentence] for sentence in parsed] == rows
    assert parsed[0].metadata["text"] == "".join(rows[0])


def test_a_space_always_ends_a_word_and_empty_rows_stay():
    word = WORDS[3]
    text = learn_tokenizer(chains(sentences(150, 0))).tokens([word, "", f"{word[:2]} {word[2]}"]).text
    assert (text[0], text[1], text[2][-1]) == ([word], [], word[2])


def test_a_treebank_with_spaces_needs_no_segmenter():
    treebank = chains([["a", "b"]])
    assert not isinstance(learn_tokenizer(treebank), Segmenter)
    assert running_text(treebank) == ["a b"]


@pytest.fixture(scope="module")
def documents():
    rows = sentences(1200, 2)
    names = {word: "".join(random.Random(word).choices("abcdefghij", k=6)) for word in WORDS} | {"。": "."}
    source = Verses.of_lines([" ".join(map(names.get, row)) for row in rows])
    return Document.of(source, Tokenizer()), Document.of(Verses.of_lines(list(map("".join, rows))))


def test_words_are_found_in_a_script_without_spaces(documents):
    source, target = documents
    assert target.unspaced
    document, new = segment_target(source, target, Run()), sentences(50, 3)
    assert word_f1(Text.of(sentences(1200, 2)), document.text) > 95
    assert word_f1(Text.of(new), document.tokenizer.tokens(list(map("".join, new))).text) > 95
    assert document.tokenizer.tokens([f"{WORDS[1]}12{WORDS[2]}"]).text[0] == [WORDS[1], "12", WORDS[2]]


def test_gold_boundaries_overrule_found_ones(documents):
    def cut(rows):
        return [[part for word in row for part in (word[:2], word[2:]) if part] for row in rows]

    document = segment_target(*documents, Run(), chains(cut(sentences(150, 4))))
    assert word_f1(Text.of(cut(sentences(1200, 2))), document.text) > 95
