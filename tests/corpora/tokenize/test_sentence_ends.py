import json
from itertools import product

import pytest

from corpora.formats.conllu import parse_conllu
from corpora.formats.verses import Verses
from corpora.tokenize.document import Document
from corpora.tokenize.sentence_ends import SentenceEnds
from corpora.tokenize.tokenizer import Tokenizer
from projector.draft.corrections import tokenize_like_gold
from projector.models.segmenter import learn_tokenizer, tokenizer_from_state

# Made-up words, of which those in Latin letters have no capitals either.
SCRIPTS = {
    "latin": "panuki tomela sirawo kedulo mabeti lunosa",
    "devanagari": "कमलिता नरोपा सुतालि मेघरा तिलोका परुना",
    "ethiopic": "ቀለመታ ነረሶባ ተመሉካ ሰበራሚ ደገፉላ ከተሞና",
    "hebrew": "גמלות נרפים סתולה מגרות תלוקה פרונה",
}


def clauses(script="latin"):
    return [" ".join(words) for words in product(SCRIPTS[script].split(), repeat=2)]


def verses(sentences):
    return [f"{one} {other}" for one, other in zip(sentences, reversed(sentences), strict=True)]


def texts(treebank):
    return [treebank.comment(i, "text") for i in range(len(treebank))]


def saved(tokenizer):
    return Tokenizer.from_state(json.loads(json.dumps(tokenizer.state())))


def treebank(sentences):
    """Of words that are given with spaces between them. Only the words have a space after them."""
    lines = []
    for sentence in sentences:
        words = sentence.split()
        for i, (word, following) in enumerate(zip(words, [*words[1:], "a"], strict=True), 1):
            misc = "_" if following[0].isalpha() else "SpaceAfter=No"
            lines.append(f"{i}\t{word}" + "\t_" * 7 + f"\t{misc}\n")
        lines.append("\n")
    return parse_conllu("".join(lines))


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("stop", [":", "::", "|", " |", " ||", "፡፡", "\u05c3", ";", "/", "-", "៖"])
def test_what_ends_most_verses_ends_a_sentence(script, stop):
    sentences = [clause + stop for clause in clauses(script)]
    document = Document.of(Verses.of_lines(verses(sentences)))
    assert texts(document.sentences)[::2] == sentences
    assert document.sentences.text[0] == [*clauses(script)[0].split(), stop.strip()]
    assert texts(saved(document.tokenizer).sentences(" ".join(sentences[:3]))) == sentences[:3]


def test_a_mark_that_ends_few_verses_is_a_pause():
    lines = [f"{clause}: {clause}{':' if i % 5 == 0 else '.'}" for i, clause in enumerate(clauses() * 2)]
    assert Tokenizer.from_text(lines).sentence_ends == SentenceEnds()
    assert Tokenizer.from_text(["one, two,", "three,"]).sentence_ends == SentenceEnds()


def test_wordspaces_part_words_and_two_of_them_sentences():
    sentences = [clause.replace(" ", "፡") + "፡፡" for clause in clauses("ethiopic")]
    found = Document.of(Verses.of_lines([one + one for one in sentences])).sentences
    assert texts(found)[::2] == sentences
    assert found.lengths.max() == 4


def test_typed_angle_quotes_close_a_sentence():
    expected = ["She called: <<Run home!>>", "<<Wait, <please.>>>", "They ran."]
    assert texts(Tokenizer().sentences(" ".join(expected))) == expected


def test_wrapped_lines_are_known_by_a_learnt_stop():
    tokenizer = Tokenizer(sentence_ends=SentenceEnds(["|"]))
    lines = [" ".join(clauses()[:3]), " ".join(clauses()[3:6]), "tomela |"]
    assert texts(tokenizer.sentences("\n".join(lines))) == [" ".join(lines)]


@pytest.mark.parametrize(
    "script, short", [("latin", "bw"), ("devanagari", "डॉ"), ("hebrew", "7"), ("ethiopic", "१२")]
)
def test_abbreviations_and_ordinals_end_no_sentence(script, short):
    sentences = [clause.replace(" ", f" {short}. ") + "." for clause in clauses(script)]
    document = Document.of(Verses.of_lines(verses(sentences)))
    assert texts(document.sentences)[::2] == sentences
    assert texts(saved(document.tokenizer).sentences(" ".join(sentences[:3]))) == sentences[:3]


def test_a_year_and_a_short_last_word_still_end_sentences():
    sentences = [f"{clause} {i % 9 + 1}. Luna {('1820', 'go')[i % 2]}." for i, clause in enumerate(clauses())]
    tokenizer = Tokenizer.from_text(verses(sentences))
    expected = ["On 0. Luna 1999.", "We go.", "Now."]
    assert texts(tokenizer.sentences(" ".join(expected))) == expected


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("quotation", ["“{}.”", '"{}!"', "<<{}?>>", "{}?"])
def test_a_sentence_goes_on_with_a_quotative(script, quotation):
    quotative = SCRIPTS[script][:3]
    quoting = [f"{quotation.format(clause)} {quotative}." for clause in clauses(script)]
    plain = [quotation.format(clause) for clause in clauses(script)]
    document = Document.of(Verses.of_lines(quoting + verses(plain)))
    assert len(document.sentences) == len(quoting) + 2 * len(plain)
    assert texts(saved(document.tokenizer).sentences(f"{quoting[0]} {plain[1]}")) == [quoting[0], plain[1]]


def test_a_word_with_a_capital_is_no_quotative():
    lines = [f"{clause.capitalize()}! Amen." for clause in clauses()]
    assert len(Document.of(Verses.of_lines(lines)).sentences) == 2 * len(lines)


def test_a_treebank_and_its_text_both_teach_sentence_ends():
    tokenizer = Tokenizer.from_treebank(treebank(f"“ {clause} ? ” ti |" for clause in clauses()))
    assert tokenizer.sentence_ends == SentenceEnds(["|"], [], ["ti"])
    tokenizer, tokens = tokenizer.with_sentence_ends([f"{clause}:" for clause in clauses()])
    assert tokenizer.sentence_ends == SentenceEnds([":", "|"], [], ["ti"])
    assert tokens.text[0][-1] == ":"


def test_a_few_gold_sentences_keep_what_the_text_taught():
    lines = verses([f"{clause}|" for clause in clauses()])
    document = tokenize_like_gold(Verses.of_lines(lines), treebank(["panuki tomela |"]))
    assert len(document.sentences) == 2 * len(lines)


def test_a_segmenter_keeps_sentence_ends():
    words = "山川", "日月", "水火", "木石"
    segmenter = learn_tokenizer(treebank(f"{a} {b} |" for a, b in product(words, repeat=2)))
    restored = tokenizer_from_state(segmenter.state())
    assert texts(restored.sentences("山川日月|水火木石|")) == ["山川日月|", "水火木石|"]


def test_a_tokeniser_saved_without_sentence_ends_knows_only_unicodes():
    assert Tokenizer.from_state({"rules": {}}).sentence_ends == SentenceEnds()
