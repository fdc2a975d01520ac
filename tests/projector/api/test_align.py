import json
import random

import pytest
from nltk.translate import Alignment, alignment_error_rate

from aligners.links import Links
from aligners.pharaoh import format_bitext, format_links
from projector import InputError, aer, align


@pytest.fixture
def lines(cipher):
    bitext, _ = cipher(100)
    return [[" ".join(text[k]) for k in range(100)] for text in (bitext.source, bitext.target)]


def write(path, lines):
    path.write_text("".join(line + "\n" for line in lines))
    return path


def test_align_prints_a_line_per_input_line_and_aer_scores_it(cli, tmp_path, lines, cipher):
    source = write(tmp_path / "s", ["", "alone", *lines[0], ""])
    target = write(tmp_path / "t", ["", "", *lines[1], "solo"])
    printed = cli("align", source, target, "--tokenized").stdout
    assert [bool(line) for line in printed.splitlines()] == [False, False, *[True] * 100, False]
    (tmp_path / "gold").write_text(format_links(cipher(100)[1]))
    scores = json.loads(cli("aer", tmp_path / "gold", "-", "--start", 3, "--json", input=printed).stdout)
    assert scores["AER"] < 3


@pytest.mark.parametrize("slip", [0, 300])
def test_lines_that_are_off_by_one_get_a_warning_and_links(cipher, slip):
    bitext, _ = cipher(400)
    source, target = ([" ".join(row) for row in text] for text in (bitext.source, bitext.target))
    assert len(align(source, target, tokenized=True).notes) == 1
    result = align(source, [*target[:slip], *target[slip + 1 :], target[slip]], tokenized=True)
    assert "do not look like translations" in result.notes[1]
    assert len(result.links) == 400 and all(result.bitext.target)


def test_an_alignment_is_indexed_like_a_list():
    result = align(["a b", "c", "", "d e f"], ["a b", "c", "", "d e f"])
    for rows in (result.links, result.bitext.source):
        listed = list(rows)
        assert len(listed) == 4 and listed[2] == []
        for index in (-1, -4, slice(2), slice(1, None), slice(None, None, -2), slice(9, 12)):
            assert rows[index] == listed[index]
        with pytest.raises(IndexError):
            rows[-5]


def test_a_word_list_is_no_output_of_align(cli, tmp_path):
    pairs, words = write(tmp_path / "pairs", ["a ||| b"]), write(tmp_path / "words", ["b\tNOUN"])
    cli("align", pairs, pairs, "--lexicon", words, status=2)
    assert words.read_text() == "b\tNOUN\n"


def test_tokenized_keeps_the_users_tokens():
    assert align(["Hi, Anna!"], ["Hei, Anna!"], tokenized=True).bitext.source[0] == ["Hi,", "Anna!"]
    assert align(["Hi, Anna!"], ["Hei, Anna!"]).links[0] == [(0, 0), (1, 1), (2, 2), (3, 3)]


def test_keyed_texts_and_every_output(tmp_path, lines):
    source = write(tmp_path / "s", [f"MAT 1:{k}\t{line}" for k, line in enumerate(lines[0], 1)])
    target = write(tmp_path / "t", [f"MAT 1:{k}\t{line}" for k, line in enumerate(lines[1], 1)][1:])
    names = "output", "save_model", "write_tokens", "scores", "write_lexicon"
    files = {name: tmp_path / name for name in names}
    result = align(source, target, **files)
    assert files["write_tokens"].read_text() == format_bitext(result.bitext)
    assert files["write_tokens"].read_text().startswith(f"{lines[0][1]} ||| {lines[1][1]}\n")
    header, first, *_ = (line.split("\t") for line in files["scores"].read_text().splitlines())
    assert header == ["pair", "score"] and first[0] == "MAT 1:2" and float(first[1]) > 0.9
    assert "\tMAT 1:" in files["write_lexicon"].read_text()
    again = align(source, target, model=files["save_model"])
    assert format_links(again.links) == files["output"].read_text()


def test_align_refuses_before_it_works(tmp_path, lines):
    source, target = write(tmp_path / "s", lines[0]), write(tmp_path / "t", lines[1])
    for options, message in (
        ({"output": source}, "also an input"),
        ({"model": source}, "is not a word alignment model"),
        ({"aligner": "fast_align", "save_model": tmp_path / "m"}, "no model to save"),
    ):
        with pytest.raises(InputError, match=message):
            align(source, target, **options)
    with pytest.raises(InputError, match="line for line"):
        align(lines[0], lines[1][1:])


def test_aer_matches_nltk(tmp_path):
    rng = random.Random(0)
    cells = [(k, i, j) for k in range(20) for i in range(4) for j in range(4)]
    possible, system = rng.sample(cells, 120), set(rng.sample(cells, 100))
    sure = set(possible[:70])
    gold = [
        " ".join(f"{i}{'-' if (k, i, j) in sure else 'p'}{j}" for k, i, j in possible if k == row)
        for row in range(20)
    ]
    links = Links.of([[(i, j) for k, i, j in system if k == row] for row in range(20)])
    scores = aer(write(tmp_path / "gold", gold), links, swapped=False)
    sets = (Alignment((4 * k + i, j) for k, i, j in some) for some in (sure, system, possible))
    assert scores["AER"] == pytest.approx(100 * alignment_error_rate(*sets))
    assert scores["precision"] == pytest.approx(len(system & set(possible)))
    assert scores["recall"] == pytest.approx(100 * len(system & sure) / 70)


@pytest.mark.parametrize(
    ("gold", "message", "options"),
    [
        ("1-1 2-3 3-4", "--one-based", {"one_based": True}),
        ("0-0 2-1 3-2", "--swapped", {"swapped": True}),
        ("1-1 3-2 4-3", "--one-based", {"one_based": True, "swapped": True}),
    ],
)
def test_aer_notices_gold_of_another_convention(tmp_path, gold, message, options):
    gold, system = write(tmp_path / "gold", [gold] * 10), Links.of([[(0, 0), (1, 2), (2, 3)]] * 10)
    with pytest.raises(InputError, match=message):
        aer(gold, system)
    assert aer(gold, system, **options)["AER"] == 0


def test_aer_wants_the_same_pairs():
    with pytest.raises(InputError, match="--start"):
        aer(Links.of([[(0, 0)]]), Links.of([[(0, 0)]] * 2))


def test_hansards(data):
    text, gold = (data / "formats" / f"hansards-en-fr.{end}.xz" for end in ("src-tgt", "gold"))
    assert aer(gold, align(text, text, tokenized=True).links, one_based=True)["AER"] < 11
