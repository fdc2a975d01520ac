from dataclasses import asdict, replace

import numpy as np
import pytest

from aligners.links import Links
from corpora.errors import InputError
from corpora.io.archive import load_archive, save_archive
from corpora.text import Bitext, Column, Text
from mt.examples import Examples
from mt.factors import Factors
from mt.letters import similarity
from mt.monolingual import monotrans, with_back_translation
from mt.state import restore
from mt.table import TranslationTable
from mt.translator import Decoding, Translator

CYRILLIC = str.maketrans("abdegiklmnoprstu", "абдегиклмнопрсту")


def stems(seed, count, consonants="bdgklmnprst"):
    random = np.random.default_rng(seed)
    return [
        "".join(random.choice([*consonants]) + random.choice([*"aeiou"]) for _ in range(3))
        for _ in range(count)
    ]


def factors(text):
    """A token is form, form/TAG or form/TAG/lemma."""
    form, tag, lemma = (text.words.map(lambda token, i=i: f"{token}/_/_".split("/")[i]) for i in range(3))
    return Factors.of(form, lemma, tag, np.zeros(text.size, np.uint64))


def examples(pairs, links=None):
    source, target = (Text.of(map(str.split, side)) for side in zip(*pairs, strict=True))
    links = links or [[(i, i) for i in range(n)] for n in source.lengths]
    words = factors(source)
    return Examples.of(Bitext(Text(source.offsets, words.form), target), Links.of(links), words)


def learn(pairs, links=None, more=(), **options):
    taught = examples(pairs, links)
    return Translator.learn(
        taught, Text.concat([taught.bitext.target, Text.of(map(str.split, more))]), **options
    )


def say(translator, sentence, **options):
    text = Text.of([sentence.split()])
    ranks = translator.translate(text, factors(text), Decoding(**options), np.random.default_rng(0))
    return " | ".join(" ".join(rank.text[0]) for rank in ranks)


def test_the_tag_chooses():
    translator = learn([("book/NOUN", "livre"), ("book/VERB", "réserver")] * 5)
    assert say(translator, "book/VERB book/NOUN") == "réserver livre"


def test_the_context_chooses():
    translator = learn([("the dog", "le chien"), ("the cow", "la vache")] * 10 + [("the dog", "le chien")])
    assert say(translator, "the cow") == "la vache"
    assert say(translator, "the cow", context=False) == "le vache"
    assert say(translator, "the cow", n_best=2) == "la vache | le vache"


def test_marks_numbers_and_addresses_are_copied():
    translator = learn([("the dog ,", "le chien ;")] * 5)
    assert say(translator, "dog , 3,5 B52s me@X.org") == "chien , 3,5 B52s me@X.org"


@pytest.mark.parametrize("script", [{}, CYRILLIC])
def test_spelling_changes_reach_unknown_words(script):
    def target(stem):
        return (stem.replace("k", "g") + "le").translate(script)

    translator = learn([(f"{stem}la/VERB", target(stem)) for stem in stems(0, 200)])
    assert say(translator, "kalokila/VERB") == target("kaloki")
    assert say(translator, "kalokila/VERB", guess=False) == "kalokila"


@pytest.fixture(scope="module")
def distant():
    """No word is like its translation; adjectives end in -ix and nouns in -ox."""
    pairs = zip(stems(1, 100, "bdg"), stems(2, 100, "fvz"), strict=True)
    rows = [(f"{a}l/ADJ {a}m/NOUN", f"{b}ix {b}ox") for a, b in pairs]
    return learn([*rows, ("go/VERB", "aller"), ("wondering/VERB", "songer")])


def test_lemma_and_stem(distant):
    assert say(distant, "went/VERB/go wondered/VERB") == "aller songer"


def test_distant_words_get_real_substitutes_of_their_tag(distant):
    adjective, noun, name = say(distant, "shiny/ADJ phone/NOUN Smith/PROPN", substitute=True).split()
    assert adjective.endswith("ix") and noun.endswith("ox") and name == "Smith"
    assert {adjective, noun} <= set(distant.lexicon.word_list)


def test_capitals_follow_the_target():
    translator = learn([("der/DET Hund/NOUN von/ADP Paul/PROPN", "the dog of Paul")] * 3)
    assert say(translator, "der/DET Hund/NOUN von/ADP Paul/PROPN HUND/NOUN") == "the dog of Paul DOG"


def test_a_phrase_keeps_its_links():
    pairs = [("red wine", "vin rouge")] * 8 + [("red", "rouge"), ("wine", "vin")]
    translator = learn(pairs, [[(0, 1), (1, 0)]] * 8 + [[(0, 0)]] * 2, phrases=True)
    text = Text.of([["red", "wine"]])
    (best,) = translator.translate(text, factors(text), Decoding(), np.random.default_rng(0))
    assert (best.text[0], best.origins.tolist()) == (["vin", "rouge"], [1, 0])
    assert say(translator, "red wine", phrases=False) == "rouge vin"


def test_back_translation_adds_to_the_table():
    taught = examples([(f"{stem}la", f"{stem}le") for stem in stems(0, 100)])
    more, wanted = Text.of([["tamonile"]]), Text.of([["tamonila"]])
    before = Translator.learn(taught, Text.concat([taught.bitext.target, more]))
    after = with_back_translation(before, taught, more, wanted, factors(wanted), 1)
    assert not len(before.lexicon.table.translations(factors(wanted))[0].query)
    assert say(after, "tamonila", guess=False) == "tamonile"


def test_monotrans_needs_no_parallel_text():
    words = stems(3, 150)
    source = Text.of([f"{stem}la"] for stem in words)
    translator = monotrans(source, factors(source), Text.of([f"{stem}le"] for stem in words[1:]), None, 0)
    assert say(translator, f"{words[5]}la nemorila") == f"{words[5]}le nemorile"
    with pytest.raises(InputError, match="like a source word"):
        monotrans(source, factors(source), Text.of([["xyz"]]), None, 0)


def test_a_saved_model_translates_alike(distant, tmp_path):
    save_archive(tmp_path / "model", "test", asdict(distant))
    loaded = restore(Translator, load_archive(tmp_path / "model", "test"))
    options = {"temperature": 1, "substitute": True}
    assert say(loaded, "shiny/ADJ go/VERB Li/PROPN", **options) == say(
        distant, "shiny/ADJ go/VERB Li/PROPN", **options
    )
    with pytest.raises(InputError, match="--lm"):
        say(replace(loaded, lm=None), "go")


def test_similarity():
    words = (
        Column.of(["abraham", "moses", "kuningas", "dog"]),
        Column.of(["авраам", "moses", "kuninga", "xyz"]),
    )
    assert similarity(*words) == pytest.approx([10 / 13, 1, 14 / 15, 0])


def test_a_role_favours_the_endings_that_other_words_have_in_it():
    def nouns(forms, roles):
        column = Column.of(forms)
        return Factors.of(column, column, Column.full(len(forms), "NOUN"), np.array(roles, np.uint64))

    known = stems(0, 40)
    inflected = Column.of([stem + ending for ending in ("us", "um") for stem in known])
    table = TranslationTable.learn(nouns(known * 2, [1] * 40 + [2] * 40), inflected)
    fit = table.inflection_fit(nouns(["lord"] * 4, [1, 1, 2, 2]), Column.of(["dominus", "dominum"] * 2))
    assert (fit > 0).tolist() == [True, False, False, True]
