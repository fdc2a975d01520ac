import json
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from corpora.formats.conllu import parse_conllu, write_treebank
from corpora.formats.verses import Verses
from corpora.limits import LONG_SENTENCE
from corpora.text import Column
from corpora.tokenize.conventions import treebank_chunks, treebank_rules
from corpora.tokenize.document import Document, read_document
from corpora.tokenize.marks import clean
from corpora.tokenize.tokenizer import Tokenizer, split_chunks


def treebank(*sentences):
    """Tokens with spaces between them; a final ~ means no space after, and du=de+le is a multiword token."""
    text = ""
    for sentence in sentences:
        number = 1
        for token in sentence.split():
            misc = "SpaceAfter=No" if token.endswith("~") else "_"
            surface, _, parts = token.rstrip("~").partition("=")
            rows = [(number, surface, misc)]
            if words := parts and parts.split("+"):
                rows = [(f"{number}-{number + len(words) - 1}", surface, misc)]
                rows += [(number + i, word, "_") for i, word in enumerate(words)]
            text += "".join(f"{i}\t{form}" + "\t_" * 7 + f"\t{misc}\n" for i, form, misc in rows)
            number += len(words) or 1
        text += "\n"
    return parse_conllu(text)


LEARNT = Tokenizer.from_treebank(
    treebank(
        "l'~ eau du=de+le puits~ , d'~ ici aujourd'hui~ .",
        "j'~ ai l'~ air d'~ un ami",
        "Mr. Li can't=ca+n't see a well~ -~ made e-mail~ , no~ .",
        "do~ n't go to a far~ -~ off town~ , no no~ .",
    )
)


def words(tokenizer, text):
    return " ".join(tokenizer.tokens([text]).text[0])


def sentences(text, tokenizer=None):
    found = (tokenizer or Tokenizer()).sentences(text)
    return [found.comment(i, "text") for i in range(len(found))]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Du vin, DU pain", "De le vin , DE LE pain"),
        ("L’arbre qu'il voit aujourd’hui", "L’ arbre qu' il voit aujourd’hui"),
        ("Mr. Bo Can’t and shouldn't.", "Mr. Bo Ca n’t and should n't ."),
        ("an e-mail on sea-going boats", "an e-mail on sea - going boats"),
    ],
)
def test_text_is_cut_as_its_treebank(text, expected):
    assert words(LEARNT, text) == expected
    assert words(Tokenizer.from_state(json.loads(json.dumps(LEARNT.state()))), text) == expected


def test_a_few_corrected_sentences_overrule_only_what_they_show():
    base = Tokenizer.from_text(made_up_text("'", "“”")).rules
    rules = treebank_rules(treebank_chunks(treebank("ka~ -~ mo ti~ -~ lo")), base)
    assert words(Tokenizer(rules), "zo' zu-zu") == "zo' zu - zu"


def test_a_treebank_without_spacing_still_teaches_clitics():
    tokenizer = Tokenizer.from_treebank(treebank("l' eau , d' ici .", "Mr. Li went ."))
    assert words(tokenizer, "l'arbre, Mr. Bo left.") == "l' arbre , Mr. Bo left ."


@pytest.mark.parametrize(
    "text, expected",
    [
        ("mu\u0336a g\u0303a, b", "mu\u0336a g\u0303a , b"),
        ("हिन्दी भाषा।", "हिन्दी भाषा ।"),
        ("می\u200cروم؟", "می\u200cروم ؟"),
        ("e\u0301te\u0301 so\xadft\u200b", "été soft"),
        ("他有12个USB。", "他 有 12 个 USB 。"),
        ("น้ำดี", "น้ ำ ดี"),
        ("1,000.5 (see www.a.org/b?c).", "1,000.5 ( see www.a.org/b?c ) ."),
    ],
)
def test_any_script(text, expected):
    assert words(Tokenizer(), text) == expected


def made_up_text(ending, quotes):
    rng = random.Random(0)
    stems = ["".join(rng.choices("ptkmn", k=3)) + "a" for _ in range(60)]
    lexicon = [stem + ending * (i % 3 == 0) for i, stem in enumerate(dict.fromkeys(stems))]
    return [quotes[0] + " ".join(rng.choices(lexicon, k=8)) + quotes[1] + "." for _ in range(200)]


def test_text_shows_whether_an_apostrophe_is_a_letter():
    letter, quote = Tokenizer.from_text(made_up_text("'", "“”")), Tokenizer.from_text(made_up_text("", "''"))
    assert words(letter, "zo' zu’-zu’, 'zi.'") == "zo' zu’-zu’ , ' zi . '"
    assert words(quote, "'zo zu'.") == "' zo zu ' ."
    assert words(quote.with_overrides(letters="’"), "'zo zu'.") == "'zo zu' ."
    assert words(letter.with_overrides(punctuation="'-"), "zo' zu-zu") == "zo ' zu - zu"


def test_text_shows_elisions_and_unusual_letters():
    texts = [f"l'{noun} {noun} ka:ta, k'{noun[::-1]}x" for noun in ("eau", "ami", "or", "air", "os")] * 10
    assert words(Tokenizer.from_text(texts), "l'île k'ab po:ta: x") == "l' île k'ab po:ta : x"


def test_tokenised_text_is_left_alone():
    assert Tokenizer(pretokenized=True).tokens(["a.b  1\xa0000 du", ""]).text[0] == ["a.b", "1\xa0000", "du"]


@pytest.mark.parametrize(
    "expected",
    [
        ['He said, "Go."', "(She went.)", '"Why?" he asked.', "J. Bo paid 3.50 for it...", "Then he left."],
        ["« Viens ! »", "Il vint.", '" Pars. "', '" Non. "'],
        ["„Geh.“", "»Nein!«", "¿Qué?", "—Nada."],
        ["वह गया।", "वह आया।"],
        ["ის წავიდა.", "ის მოვიდა OK."],
        ["no capitals here.", "none at all."],
    ],
)
def test_sentence_ends(expected):
    assert sentences(" ".join(expected)) == expected


def test_sentence_ends_without_spaces():
    expected = ["他说：「来。」", "“好！”", "走了。"]
    assert sentences("".join(expected)) == expected
    assert Document.of(Verses.of_lines(expected)).unspaced
    assert not Document.of(Verses.of_lines(["A word: 好"])).unspaced


def test_lines_end_sentences_unless_the_text_is_wrapped():
    lines = ["A heading", "The first boat came in long before the sun was up", "The second did not."]
    assert sentences("\n".join(lines)) == lines
    wrapped = "The first boat came in before the sun was\nup and the men went home to sleep for an\nhour."
    assert sentences(f"{wrapped}\n\nThe end") == [wrapped.replace("\n", " "), "The end"]
    assert sentences(" \n") == []


def test_endless_text_is_cut_at_pauses():
    assert Tokenizer().sentences("a b c d, " * 300).lengths.tolist() == [1500]
    assert Tokenizer().sentences("a b c d e f, " * 300).lengths.tolist() == [LONG_SENTENCE // 7 * 7, 105]


def test_random_text_loses_nothing_and_is_valid_ud(tmp_path):
    rng = random.Random(2)
    parts = [
        *"aB1 .!?,'’-\"«»()。好#_\u0301\u200b\xa0\t\u2028",
        " ",
        " ",
        " du ",
        "Can't",
        "l'",
        "Mr.",
        "e\u0301",
    ]
    texts = ["".join(rng.choices(parts, k=rng.randint(0, 25))) for _ in range(300)]
    document = Document.of(Verses.of_lines(texts), LEARNT)
    found = document.sentences
    assert found.form.strings() == document.text.words.strings()
    assert (document.verse_of_sentence[found.rows] == document.text.rows).all()
    written = "".join(found.comment(i, "text") for i in range(len(found)))
    assert "".join(written.split()) == "".join(chunk for text in texts for chunk in clean(text).split())
    first = found.positions == 0
    deprel = Column.full(found.size, "dep").where(first, "root")
    trees = replace(found, head=(~first).astype(np.int32), upos=Column.full(found.size, "X"), deprel=deprel)
    write_treebank(tmp_path / "a.conllu", trees.with_comments(sent_id=range(len(trees))))
    command = [
        Path(sys.executable).with_name("udvalidate"),
        "--lang",
        "ud",
        "--level",
        "2",
        tmp_path / "a.conllu",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_umas_apostrophes_stay_inside_words(data):
    document = read_document(data / "formats" / "ces-uma.xml.xz")
    written = sum(
        a.isalpha() and b == "'" for text in document.texts for a, b in zip(text, text[1:], strict=False)
    )
    kept = document.text.words.apply(lambda word: word[1:].count("'"), int).sum()
    assert kept >= written > 50_000


def test_chunks_are_those_that_python_splits_off():
    generator = random.Random(0)
    letters = "abcdefgé語😀\u0301\u200b  \t\n\xa0\x1c"
    lines = ["".join(generator.choices(letters, k=generator.randrange(60))) for _ in range(2000)]
    for texts in (lines, [], [""], ["a", "b"]):
        chunks = split_chunks(texts)
        assert [chunks[i] for i in range(len(chunks))] == [clean(text).split() for text in texts]
        assert len(set(chunks.words.vocabulary)) == len(chunks.words.vocabulary)
