import random
import time
import unicodedata
from itertools import product

import pytest
import regex

from corpora.formats.verses import Verses
from corpora.tokenize.document import Document, read_document
from corpora.tokenize.survey import survey
from corpora.tokenize.tokenizer import Tokenizer

STEMS = ["itam", "oru", "aben", "umal", "esi", "okan"]


def words(text, tokenizer=None):
    return (tokenizer or Tokenizer()).tokens([text]).text[0]


def warnings(lines, **overrides):
    return survey(Document.of(Verses.of_lines(lines), **overrides))["warnings"]


@pytest.mark.parametrize("invisible", "\u061c\u2066\u2069\u2061\u206a\u200e\xad\u3164\ufeff\U0001d173\x7f")
def test_invisible_characters_are_dropped(invisible):
    assert words(f"{invisible}ab {invisible} c{invisible}d{invisible}.{invisible}") == ["ab", "cd", "."]


@pytest.mark.parametrize("joiner", "\u200c\u200d\ufe0f\u180e\u034f")
def test_joiners_stay_only_in_words(joiner):
    assert words(f"a{joiner}b {joiner} c.{joiner}") == [f"a{joiner}b", "c", "."]


def test_a_zero_width_space_parts_words_only_in_spaced_scripts():
    assert words("one\u200btwo\u200b\u200e\u200bतीन\u200bचार\u200b.") == ["one", "two", "तीन", "चार", "."]
    assert not Tokenizer().tokens(["น้ำดี\u200bมาก"]).spaced[:-1].any()


@pytest.mark.parametrize(
    "word",
    [
        "\U0001f469\U0001f3ff\u200d\U0001f52c",
        "\U0001f1f0\U0001f1ea",
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "❤\ufe0f\u200d\U0001f525",
        "#\ufe0f\u20e3",
        *("sil.org", "news.my-site.co.uk/a/1", "۱۲٬۵۰۰٫۵", "３．５", "צה״ל", "<<", ">>", "||"),
    ],
)
def test_one_word(word):
    assert words(f"({word}), {word}.") == ["(", word, ")", ",", word, "."]


def test_a_missing_space_makes_no_domain():
    assert words("left.He came.then") == ["left", ".", "He", "came", ".", "then"]


@pytest.mark.parametrize("word", ["प्रात:काल", 'תנ"ך', "ሀ=ለ", "ta:ki"])
def test_a_mark_inside_a_word_is_learnt_without_capitals(word):
    assert words(word, Tokenizer.from_text([f"{stem} {word} {stem}." for stem in STEMS * 6])) == [word]


def test_a_colon_may_be_a_letter_in_one_word_and_punctuation_elsewhere():
    lines = [f"{a}: {b}: {a}:{b} अत:पर {b} {a}." for a, b in product(STEMS, repeat=2)]
    assert words("oru:esi अत:पर", Tokenizer.from_text(lines)) == ["oru", ":", "esi", "अत:पर"]


def test_a_tsheg_stays_on_its_syllable():
    lines = ["་".join(syllables) + "།" for syllables in product(["ཀ", "མི", "ཆུ", "རི"], repeat=3)]
    assert words("ཆུ་མི་ང་།", Tokenizer.from_text(lines)) == ["ཆུ་", "མི་", "ང་", "།"]


def test_a_prefix_before_a_glottal_stop_is_no_elided_word():
    prefixed = [f"ki’{stem} {stem}" for stem in STEMS * 6]
    others = [f"{a}’{b[::-1]}" for a, b in product(STEMS, repeat=2)] * 4
    assert words("ki’oru", Tokenizer.from_text(prefixed)) == ["ki’", "oru"]
    assert words("ki’oru", Tokenizer.from_text(prefixed + others)) == ["ki’oru"]
    assert words("ki’oru", Tokenizer.from_text(prefixed + ["ki"] * 20)) == ["ki’oru"]


def test_real_glottal_stops_and_elisions(data):
    def cut(path):
        tokens = read_document(data / path).tokens
        elided = tokens.surface.apply(lambda token: token[-1] in "'’") & ~tokens.spaced
        return (elided[:-1] & tokens.surface.apply(lambda token: token[0].isalpha())[1:]).sum()

    assert cut("bibles/fr.tsv.xz") > 40_000
    assert cut("formats/aai_usfm.zip") <= 50


def test_many_cuts_between_letters_are_reported():
    elided = [f"k’{stem} {stem}" for stem in STEMS * 6]
    (warning,) = warnings(elided)
    assert "36 words" in warning and "k’|itam" in warning and "--letters '’'" in warning
    assert not warnings(elided, letters="’") and not warnings(elided, punctuation="’")
    (warning,) = warnings([f"{a},{b} {a}—{b} {a} {b}" for a, b in product(STEMS, repeat=2)])
    assert "itam|,|itam" in warning


def visible(text):
    """Decomposed, since marks that an invisible character stood between may be composed and reordered."""
    kept = regex.sub(r"[\p{Default_Ignorable_Code_Point}\p{Cc}\s]", "", text)
    return unicodedata.normalize("NFD", kept)


@pytest.mark.parametrize("seed", range(20))
def test_every_visible_character_is_kept_in_order(seed):
    rng = random.Random(seed)
    assigned = [c for c in map(chr, range(0x1FB00)) if unicodedata.category(c) not in ("Cn", "Cs", "Co")]
    blocks = [rng.randrange(rng.choice([6000, len(assigned)])) for _ in range(4)]
    # Combining marks of one class only, so that their order is not for normalisation to change.
    script = [c for start in blocks for c in assigned[start : start + 40] if len(visible(c)) < 2]
    alphabet = [c for c in script if not unicodedata.combining(visible(c) or c)] + [*"aB7\u0301"]
    lexicon = ["".join(rng.choices(alphabet, k=rng.randint(1, 4))) for _ in range(30)]
    marks = [*".:|'’\"<>?-፡་।\u200b\u200d\u2068\ufe0f\xa0\U0001f44d\U0001f3fd", "a.org", *" " * 15]
    stop = rng.choice(["", ".", "|", "::", "፡፡"])
    lines = ["".join(rng.choices(lexicon + marks, k=rng.randrange(30))) + stop for _ in range(150)]
    document = Document.of(Verses.of_lines(lines))
    assert [visible("".join(document.text[i])) for i in range(len(lines))] == list(map(visible, lines))
    assert all(map(visible, document.text.words.strings()))
    for sentences in (document.sentences, document.tokenizer.sentences("\n".join(lines))):
        assert visible("".join(sentences.form.strings())) == visible("".join(lines))


@pytest.mark.parametrize("unit", ["ab.", "a-", "\u200b", "\u200d", ">", "\U0001f1f0", "a:", "?”"])
def test_long_runs_take_linear_time(unit):
    start = time.process_time()
    Tokenizer.from_text([f"a{unit * 20_000}b"]).sentences(f"a{unit * 20_000}b")
    assert time.process_time() - start < 5
