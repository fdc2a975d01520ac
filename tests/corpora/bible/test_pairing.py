"""Pairing, on two made-up languages in which the true counterpart of every verse is known."""

import json
import random

import pytest

from benchmarks.inputs import partners, true_psalms
from corpora.bible.pairing import pair
from corpora.errors import InputError
from corpora.formats.verses import Verses
from corpora.tokenize.document import Document, read_document

RNG = random.Random(0)
MEANINGS = {
    f"MRK {chapter}:{verse}": RNG.choices(range(400), [1 / (n + 5) for n in range(400)], k=RNG.randint(6, 30))
    for chapter in range(1, 31)
    for verse in range(1, 21)
}
SOURCE = Document.of(Verses(list(MEANINGS), [" ".join(f"s{n}" for n in m) for m in MEANINGS.values()]))
TRANSLATIONS = {
    key: " ".join(f"t{n if RNG.random() < 0.7 else RNG.randrange(400)}" for n in sorted(meaning))
    for key, meaning in MEANINGS.items()
}


def chapter(number, first=1, last=20):
    return [f"MRK {number}:{verse}" for verse in range(first, last + 1)]


def paired(changes, **options):
    """Pair a target in which each changed key holds the verses listed for it."""
    holds = {key: held for key, held in ({key: [key] for key in MEANINGS} | changes).items() if held}
    target = Document.of(
        Verses(list(holds), [" ".join(map(TRANSLATIONS.get, held)) for held in holds.values()])
    )
    pairing = pair(SOURCE, target, **options)
    assert SOURCE.text.words[pairing.source_words].strings() == pairing.bitext.source.words.strings()
    assert target.text.words[pairing.target_words].strings() == pairing.bitext.target.words.strings()
    truth = {key: set(held) for key, held in holds.items()}
    return partners(SOURCE, target, pairing), truth, json.loads(json.dumps(pairing.report))


def test_sound_texts_are_left_alone():
    found, truth, report = paired({})
    assert found == truth
    assert not any(report[name] for name in ("merged", "repaired", "left_out", "warnings"))


def test_shifted_verses_and_chapters_are_put_back():
    changes = {key: [] for key in chapter(3) + chapter(10) + chapter(11)}
    changes |= {"MRK 3:1": chapter(3, 1, 2)} | dict(zip(chapter(3, 2), zip(chapter(3, 3)), strict=False))
    changes |= dict(zip(chapter(10, 1, 40), zip(chapter(10) + chapter(11)), strict=True))
    found, truth, report = paired(changes)
    assert found == truth
    assert {"source": "MRK 11:1-20", "target": "MRK 10:21-40", "verses": 20} in report["repaired"]
    assert paired(changes, repair=False)[0]["MRK 3:2"] == {"MRK 3:2"}


def test_ranges_and_unmarked_merges_are_joined_but_lost_verses_are_not():
    changes = {key: [] for key in chapter(2, 1, 6) + chapter(5, 5, 8) + ["MRK 7:9", "MRK 8:9"]}
    changes |= {"MRK 2:1-6": chapter(2, 1, 6), "MRK 5:4": chapter(5, 4, 8), "MRK 7:10": chapter(7, 9, 10)}
    found, truth, report = paired(changes)
    assert found == truth
    assert report["counts"]["merged"] == 3
    assert report["left_out"] == [
        {"source": "MRK 8:9", "target": None, "verses": 1, "reason": "only in the source"}
    ]


def test_overlapping_ranges_merge_on_both_sides():
    source = Document.of(Verses(["GEN 1:1-2", "GEN 1:3", "GEN 1:4"], ["a b", "c", "d"]))
    target = Document.of(Verses(["GEN 1:4", "GEN 1:1", "GEN 1:2-3"], ["D", "A", "B C"]))
    pairing = pair(source, target)
    assert pairing.labels == ["GEN 1:1-3", "GEN 1:4"]
    assert (pairing.bitext.source[0], pairing.bitext.target[0]) == (["a", "b", "c"], ["A", "B", "C"])


def test_a_copied_chapter_and_an_overlong_verse_are_left_out():
    changes = dict(zip(chapter(13), zip(chapter(12)), strict=True))
    changes |= {key: [] for key in chapter(20)} | {"MRK 20:1": chapter(20) + chapter(20)}
    found, truth, report = paired(changes)
    assert found == {key: held for key, held in truth.items() if key not in changes}
    assert report["suspect_chapters"] == ["MRK 13"]
    assert report["reasons"]["too long"] == 1


def test_unrelated_texts_get_a_warning():
    found, _, report = paired(
        dict(zip(MEANINGS, zip(random.Random(1).sample(list(MEANINGS), 600)), strict=True))
    )
    assert all(sources == {key} for key, sources in found.items())
    assert "do not look like translations" in report["warnings"][0]


def lines(texts):
    return Document.of(Verses.of_lines(list(texts)))


def test_lines_stay_in_place_and_a_slipped_run_is_left_out():
    texts = list(TRANSLATIONS.values())
    texts.insert(140, texts.pop(100))
    texts[5] = ""
    pairing = pair(lines(SOURCE.texts), lines([*texts, "", ""]))
    assert pairing.source_verses == pairing.target_verses
    missing = set(range(600)) - {line for (line,) in pairing.target_verses}
    assert {5, *range(103, 138)} <= missing <= {5, *range(99, 142)}


def test_other_ids_pair_by_name():
    pairing = pair(*(Document.of(Verses(keys, keys)) for keys in (["s2", "s1", "s9"], ["s1", "s2"])))
    assert (pairing.labels, pairing.source_verses) == (["s1", "s2"], [(1,), (0,)])


def test_texts_that_cannot_be_paired():
    with pytest.raises(InputError, match="has 2 lines, but <text> has 3 lines"):
        pair(lines("abc"), lines("ab"))
    with pytest.raises(InputError, match="shares no verse"):
        pair(SOURCE, Document.of(Verses(["GEN 1:1"], ["a"])))
    with pytest.raises(InputError, match="no pair with 1 to 300 words"):
        pair(lines(["a " * 301]), lines("b"))


def test_real_bibles(data):
    english, russian = (read_document(data / "bibles" / f"{code}.tsv.xz") for code in ("en", "ru"))
    found, truth = partners(english, russian, pair(english, russian)), true_psalms(english, russian)
    assert sum(key in found.get(true, ()) for key, true in truth.items()) > 0.95 * len(truth) > 2300
    zulu = pair(english, read_document(data / "formats" / "ces-zulu.xml.xz"))
    assert "ROM 11:1" in zulu.labels
    assert not any(label.startswith("ROM 12:") for label in zulu.labels)
