"""Training and parsing, as `train` and `parse` offer them."""

import re
import zipfile
from dataclasses import replace

import conllu
import numpy as np
import pytest

import projector
from corpora import sample
from corpora.formats.conllu import format_conllu, read_treebank
from corpora.text import Text
from corpora.treebank import UNKNOWN, Treebank
from projector.evaluation.scores import score
from projector.models import templates

UNTOUCHED = """\
# a plain comment
# sent_id = kept
1-2\tThedog\t_\t_\t_\t_\t_\t_\t_\tA=1
1\tThe\tthe\t_\tDT\tDefinite=Def\t_\t_\t2:det\tA=1|A=2
2\tdog\tdog\t_\tNN\t_\t_\t_\t3:nsubj\t_
2.1\tghost\t_\t_\t_\t_\t_\t_\t3:dep\t_
3\tsleeps\tsleep\t_\tVBZ\t_\t_\t_\t0:root\tSpaceAfter=No

"""


@pytest.fixture(scope="module")
def gold():
    return read_treebank(sample.SOURCE_TREEBANK)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("model") / "en.model"


@pytest.fixture(scope="module")
def model(path):
    return projector.train(sample.SOURCE_TREEBANK, path)


def test_a_model_learns_its_training_data(model, gold):
    scores = score(gold, model.annotate(Treebank.of(gold.text)).treebank)
    assert scores["UPOS"] > 99
    assert scores["LAS"] > 97


def test_half_the_heads_are_enough(gold):
    hidden = np.random.default_rng(0).random(gold.size) < 0.5
    partial = replace(gold, head=np.where(hidden, UNKNOWN, gold.head), deprel=gold.deprel.where(hidden, "_"))
    parsed = projector.train(partial).annotate(Treebank.of(gold.text)).treebank
    assert (parsed.head == gold.head)[hidden].mean() > 0.75


def test_sentences_with_several_roots_can_be_learnt_from(gold):
    marks = gold.upos.among("PUNCT")
    model = projector.train(replace(gold, head=np.where(marks, 0, gold.head)))
    parsed = model.annotate(Treebank.of(gold.text)).treebank
    assert (parsed.sums(parsed.head == 0) == 1).all()
    assert (parsed.head == gold.head)[~marks].mean() > 0.9


def test_a_saved_model_gives_the_same_answers_with_its_own_templates(model, path, monkeypatch):
    unseen = read_treebank(sample.TARGET_TEST)
    before = model.annotate(unseen)
    monkeypatch.setitem(templates.PARSER, "arc", ())
    after = projector.Model.load(path).annotate(unseen)
    assert format_conllu(after.treebank) == format_conllu(before.treebank)
    assert np.array_equal(after.edge_confidence, before.edge_confidence)
    assert {name.rpartition(".")[2] for name in zipfile.ZipFile(path).namelist()} == {"json", "npy"}


def test_parse_keeps_all_that_it_does_not_predict_but_the_enhanced_graph(model, path, cli):
    parsed = cli("parse", path, "-", input=UNTOUCHED).stdout

    def unpredicted(text):
        return [
            [c for i, c in enumerate(line.split("\t")) if i not in (3, 6, 7)] for line in text.split("\n")
        ]

    basic = re.sub(r"\t\d:\w+\t", "\t_\t", re.sub(r"2\.1\t.*\n", "", UNTOUCHED))
    assert unpredicted(parsed) == unpredicted(basic)
    words = conllu.parse(parsed)[0].filter(id=lambda i: isinstance(i, int))
    assert [(w["upos"], w["head"], w["deprel"]) for w in words] == [
        ("DET", 2, "det"),
        ("NOUN", 3, "nsubj"),
        ("VERB", 0, "root"),
    ]


def test_parse_takes_raw_text_and_token_lists(model):
    sentences = projector.parse(model, text="The dog sleeps. The child sees the river.")
    assert [s.metadata["sent_id"] for s in sentences] == ["1", "2"]
    assert [word["head"] for word in sentences[0]] == [2, 3, 0, 3]
    assert projector.parse(model, sentences) == sentences


def test_a_delexicalised_model_reads_tags_alone(gold):
    model = projector.train(gold, delex=True, decoder="mst")
    renamed = replace(gold, form=gold.form.map(lambda word: word[::-1] + "q" if word.isalpha() else word))
    assert np.array_equal(model.annotate(renamed).treebank.head, model.annotate(gold).treebank.head)
    assert score(gold, model.annotate(gold).treebank)["LAS"] > 90
    with pytest.raises(projector.InputError, match="no UPOS"):
        model.annotate(Treebank.of(gold.text))


@pytest.mark.parametrize("length", [1, 2, 161, 1500])
def test_a_sentence_of_any_length_gets_a_tree(model, gold, length):
    words = np.random.default_rng(length).choice(gold.form.vocabulary, length).tolist()
    sentence = projector.parse(model, Treebank.of(Text.of([words])))[0]
    assert [word["head"] for word in sentence].count(0) == 1
    reached, stack = 0, [sentence.to_tree()]
    while stack:
        reached += 1
        stack += stack.pop().children
    assert reached == length


def test_an_output_never_replaces_an_input(model, path, cli):
    before = path.read_bytes()
    cli("parse", path, sample.SOURCE_TREEBANK, "-o", path, status=1)
    assert path.read_bytes() == before


def test_words_without_trees_are_refused(gold):
    with pytest.raises(projector.InputError, match="no word has a HEAD"):
        projector.train(Treebank.of(gold.text))
