import random

import conllu
import pytest

from corpora.errors import InputError
from corpora.formats.conllu import format_conllu, parse_conllu, read_treebank
from corpora.tokenize.sentences import read_sentences
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank


def line(number, form="a", head="0"):
    return f"{number}\t{form}\t_\tX\t_\t_\t{head}\tdep\t_\t_\n"


def random_conllu(rng):
    text = ""
    for _ in range(rng.randint(1, 4)):
        size = rng.randint(1, 9)
        order = rng.sample(range(1, size + 1), size)
        heads = {word: rng.choice(order[:i] or [0]) for i, word in enumerate(order)}
        text += rng.choice(["", "# a plain comment \n", "# sent_id = 1\n#\n"]) + rng.choice(
            ["", line("0.1", head="_")]
        )
        for word in range(1, size + 1):
            if word % 2 and word < size and rng.random() < 0.3:
                text += line(f"{word}-{word + 1}", head="_")
            form = rng.choice(["_", "#", "1 000", "é", "a\u2028b", "語"])
            text += line(word, form, rng.choice([heads[word], "_"]))
            text += line(f"{word}.1", head="_") * (rng.random() < 0.1)
        text += "\n"
    return text


def test_read_then_written_is_the_same():
    rng = random.Random(0)
    for text in [*(random_conllu(rng) for _ in range(200)), "".join(random_conllu(rng) for _ in range(200))]:
        treebank = parse_conllu(text)
        assert format_conllu(treebank) == text
        words = [word for sentence in conllu.parse(text) for word in sentence if isinstance(word["id"], int)]
        assert treebank.head.tolist() == [-1 if word["head"] is None else word["head"] for word in words]


def spaced_sentence(rng):
    """A sentence of plain and multiword tokens, some of which no space follows."""
    text, number = "", 1
    for _ in range(rng.randint(1, 5)):
        size = rng.choice([1, 1, 2, 3])
        misc = rng.choice(["_", "SpaceAfter=No", "Gloss=x|SpaceAfter=No", "Gloss=SpaceAfter"])
        name = f"{number}-{number + size - 1}" if size > 1 else number
        text += line(name, rng.choice(["du", "al", "won't"]), "_").removesuffix("_\n") + misc + "\n"
        text += "".join(line(number + i, head="_") for i in range(size) if size > 1)
        number += size
    return text + "\n"


def multiwords_and_glued(text):
    """The first word, end and form of each multiword token, and the glued words, by the conllu package."""
    multiwords, glued, before = [], [], 0
    for sentence in conllu.parse(text):
        for token in sentence:
            last = token["id"]
            if isinstance(last, tuple):
                first, _, last = last
                multiwords.append((before + first - 1, before + last, token["form"]))
            if (token["misc"] or {}).get("SpaceAfter") == "No":
                glued.append(before + last - 1)
        before += sum(isinstance(token["id"], int) for token in sentence)
    return multiwords, glued


@pytest.mark.parametrize("seed", range(10))
def test_multiwords_and_spacing_survive_take_concat_and_a_round_trip(seed):
    rng = random.Random(seed)
    first, second = ([spaced_sentence(rng) for _ in range(8)] for _ in range(2))
    chosen = rng.choices(range(8), k=10)
    taken = parse_conllu("".join(first)).take(chosen)
    taken_text = "".join(first[i] for i in chosen)
    joined = Treebank.concat([taken, taken.take([]), parse_conllu("".join(second))])
    joined_text = taken_text + "".join(second)
    read_again = parse_conllu(format_conllu(joined))
    for treebank, text in ((taken, taken_text), (joined, joined_text), (read_again, joined_text)):
        multiwords, glued = multiwords_and_glued(text)
        assert multiwords and glued
        found = treebank.multiwords
        assert list(zip(found.starts, found.ends, found.forms.strings(), strict=True)) == multiwords
        assert treebank.glued.nonzero()[0].tolist() == glued
        assert format_conllu(treebank) == text


def test_damaged_files_hold_trees_or_are_refused(mutated):
    rng, read = random.Random(1), 0
    for _ in range(1500):
        try:
            treebank = parse_conllu(mutated(random_conllu(rng).encode(), rng).decode(errors="ignore"))
        except InputError:
            continue
        read += 1
        for word in range(treebank.size):
            for _ in range(treebank.size):
                word = treebank.parents[word] if word >= 0 else word
            assert word == -1
    assert 100 < read < 1400


BAD = {
    ":4: a CoNLL-U line needs ten columns": line(1) + line(2).replace("\t_", "", 1),
    ":3: a CoNLL-U line needs ten columns": line(1).replace("\t", " "),
    ":4: expected word 2": line(1) + line(1),
    ":3: HEAD 3 is no word": line(1, head=3) + line(2),
    ":3: HEAD -1 is no word": line(1, head=-1),
    ":4: the heads above this word form a cycle": line(1) + line(2, head=3) + line(3, head=2),
    ":3: a column is empty": line(1, form=""),
    ":3: this multiword token runs past": line("1-3") + line(1) + line(2),
    ":4: ID 1-2 cannot follow word 1": line(1) + line("1-2") + line(2),
    ":5003: the sentence passes the limit": "".join(map(line, range(1, 5002))),
}


@pytest.mark.parametrize("message", BAD)
def test_faults_are_named_with_their_line(message):
    with pytest.raises(InputError, match=message):
        parse_conllu(line(1) + "\n" + BAD[message])


def test_variations(tmp_path):
    text = "# text = é\n" + line(1, "é") + "\n" + line(1) + "\n"
    saved = (
        "\ufeff\n" + text.replace("_\n", "_\t \n").replace("é", "e\u0301").replace("\n\n", "\n \n\n").rstrip()
    )
    (tmp_path / "a").write_bytes(saved.replace("\n", "\r\n").encode())
    assert format_conllu(read_treebank(tmp_path / "a")) == text


def test_conllx_keeps_its_roots_and_drops_projective_heads():
    treebank = parse_conllu("1\ta\t_\tN\tNN\t_\t0\tROOT\t0\tROOT\n2\tb\t_\tN\tNN\t_\t0\tROOT\t1\tOBJ\n")
    assert (treebank.head.tolist(), treebank.deps.strings(), treebank.misc.strings()) == (
        [0, 0],
        ["_"] * 2,
        ["_"] * 2,
    )


def test_a_ud_folder_gives_its_training_files(tmp_path):
    for name in ("train-a", "train-b", "dev", "test"):
        (tmp_path / f"xx-ud-{name}.conllu").write_text(line(1, name))
    assert read_treebank(tmp_path).form.strings() == ["train-a", "train-b"]
    assert read_treebank([tmp_path / "xx-ud-dev.conllu", tmp_path]).size == 3
    for path in tmp_path.glob("*train*"):
        path.unlink()
    assert read_treebank(tmp_path).form.strings() == ["dev", "test"]


def test_broken_conllu_is_never_taken_for_raw_text(tmp_path):
    path = tmp_path / "input"
    for text in (line(1).replace("\t", " "), "1\ta\tb\tc\n", "# sent_id = 1\nGo home.\n", "1\tGo\n2\thome\n"):
        path.write_text(text)
        with pytest.raises(InputError, match="ten columns"):
            read_sentences(path, Tokenizer())
    path.write_text("# Notes\n1 boat came in.\n")
    assert read_sentences(path, Tokenizer()).text[1] == ["1", "boat", "came", "in", "."]


def test_verse_keys_are_no_words_but_a_time_of_day_is(tmp_path):
    for text, first in (
        ("GEN 1:1\tGo.\n", "Go"),
        ("At 10:30, we left.\n" * 3, "At"),
        ("John 3:16 is short.", "John"),
    ):
        (tmp_path / "input").write_text(text)
        assert read_sentences(tmp_path / "input", Tokenizer()).text[0][0] == first
