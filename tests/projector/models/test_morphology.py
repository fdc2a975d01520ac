import random
from dataclasses import replace

import projector
from corpora import sample
from corpora.formats.conllu import read_treebank, to_tokenlists
from corpora.text import Column
from projector.models.morphology import apply_edit_script, edit_script, train_morphology


def test_a_script_leads_from_its_form_to_its_lemma():
    draw = random.Random(0)
    for _ in range(500):
        form, lemma = ("".join(draw.choices("abÄäß-", k=draw.randint(1, 6))) for _ in range(2))
        assert apply_edit_script(form, edit_script(form, lemma)) == lemma


def test_a_script_carries_over_to_other_words_if_it_fits():
    script = edit_script("Gemacht", "machen")
    assert (apply_edit_script("gesagt", script), apply_edit_script("sagt", script)) == ("sagen", None)


def test_nothing_is_learnt_from_blank_columns():
    assert train_morphology(read_treebank(sample.SOURCE_TREEBANK)) is None


def test_a_saved_model_gives_new_words_lemmas_and_features(tmp_path):
    trees = read_treebank(sample.SOURCE_TREEBANK)
    nouns = trees.upos.among("NOUN")
    lemma = trees.form.map(str.lower).where(nouns, trees.form.map(lambda form: form.removesuffix("s")))
    numbers = trees.form.map(lambda form: "Number=Plur" if form.endswith("s") else "Number=Sing")
    trees = replace(trees, lemma=lemma, feats=Column.full(trees.size).where(nouns, numbers))
    projector.train(to_tokenlists(trees), tmp_path / "model", morphology=True)
    [sentence] = projector.parse(tmp_path / "model", text="The farmer has two cats.")
    assert [word["lemma"] for word in sentence] == ["the", "farmer", "has", "two", "cat", "."]
    assert [word["feats"] for word in sentence][3:5] == [None, {"Number": "Plur"}]
    [plain] = projector.parse(tmp_path / "model", text="The farmer has two cats.", morphology=False)
    assert {word["lemma"] for word in plain} == {"_"}
