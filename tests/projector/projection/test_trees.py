"""Direct projection, and the `project` command."""

import random

import conllu
import pytest

import projector
from aligners.links import Links


def parsed(*sentences):
    """Each word is written form/UPOS/head/deprel."""
    return [
        conllu.parse(
            "".join(
                "{}\t{}\t_\t{}\t_\t_\t{}\t{}\t_\t_\n".format(i, *word.split("/"))
                for i, word in enumerate(sentence.split(), 1)
            )
        )[0]
        for sentence in sentences
    ]


def blank(*sentences):
    return parsed(*(" ".join(f"{word}/_/_/_" for word in sentence.split()) for sentence in sentences))


def shown(sentence):
    return " ".join(f"{w['form']}/{w['upos']}/{w['head']}/{w['deprel']}" for w in sentence)


DOG = "the/DET/2/det dog/NOUN/3/nsubj barks/VERB/0/root"


@pytest.mark.parametrize(
    ("source", "target", "links", "expected"),
    [
        (DOG, "c b a", [(0, 2), (1, 1), (2, 0)], "c/VERB/0/root b/NOUN/1/nsubj a/DET/2/det"),
        (DOG, "ab c", [(0, 0), (1, 0), (2, 1)], "ab/NOUN/2/nsubj c/VERB/0/root"),
        (DOG, "b c d", [(1, 0), (2, 1), (2, 2)], "b/NOUN/2/nsubj c/VERB/0/root d/X/2/dep"),
        (DOG, "a c", [(0, 0), (2, 1)], "a/DET/2/nsubj c/VERB/0/root"),
        (DOG, "x b c y", [(1, 1), (2, 2)], "x/X/2/dep b/NOUN/3/nsubj c/VERB/0/root y/X/3/dep"),
        (DOG, "« x y »", [], "«/PUNCT/2/punct x/X/0/root y/X/2/dep »/PUNCT/2/punct"),
        (
            "the/DET/3/det old/ADJ/3/amod man/NOUN/4/nsubj:pass left/VERB/0/root",
            "a b d",
            [(0, 0), (1, 1), (3, 2)],
            "a/DET/2/det b/ADJ/3/nsubj d/VERB/0/root",
        ),
    ],
    ids=["one-to-one", "many-to-one", "one-to-many", "dummy", "unlinked", "no links", "content word rises"],
)
def test_whole_trees(source, target, links, expected):
    (result,) = projector.project(parsed(source), blank(target), Links.of([links]), full=True)
    assert shown(result) == expected


def test_partial_trees_have_only_edges_between_one_to_one_links():
    (result,) = projector.project(parsed(DOG), blank("a x b c"), Links.of([[(0, 0), (0, 1), (1, 2), (2, 3)]]))
    assert [word["head"] for word in result] == [None, None, 4, 0]


def ancestors(heads, word):
    found = []
    while word:
        assert word not in found
        found.append(word)
        word = heads[word - 1]
    return found


def test_any_links_give_trees_and_keep_linked_edges():
    rng = random.Random(0)
    sources, targets, rows = [], [], []
    for _ in range(300):
        n, m = rng.randint(1, 8), rng.randint(1, 8)
        order = rng.sample(range(1, n + 1), n)
        heads = {word: rng.choice(order[:i]) if i else 0 for i, word in enumerate(order)}
        sources.append(" ".join(f"w/NOUN/{heads[i]}/{rng.choice(['det', 'obj'])}" for i in sorted(heads)))
        targets.append(" ".join(rng.choice("vvvv,") for _ in range(m)))
        rows.append(sorted({(rng.randrange(n), rng.randrange(m)) for _ in range(rng.randint(0, 8))}))
    results = projector.project(parsed(*sources), blank(*targets), Links.of(rows), full=True)
    for source, result, links in zip(parsed(*sources), results, rows, strict=True):
        heads = [word["head"] for word in result]
        assert heads.count(0) == 1
        assert all(heads.index(0) + 1 in ancestors(heads, word["id"]) for word in result)
        alone = {
            s + 1: t + 1
            for s, t in links
            if sum(s == a or t == b for a, b in links) == 1 and result[t]["form"] != ","
        }
        for word in source:
            if word["id"] in alone and word["head"] in alone:
                assert heads[alone[word["id"]] - 1] == alone[word["head"]]


@pytest.fixture
def files(tmp_path):
    def write(target, links):
        (tmp_path / "source.conllu").write_text(
            "".join(s.serialize() for s in parsed(DOG, "run/VERB/0/root"))
        )
        (tmp_path / "target.txt").write_text(target)
        (tmp_path / "links").write_text(links)
        return [tmp_path / name for name in ("source.conllu", "target.txt", "links")]

    return write


def test_a_line_may_hold_several_source_sentences(cli, files):
    done = cli("project", *files(" ||| \nthe dog barks run ||| b c d\n", "\n1-0 2-1 3-2\n"), "--full")
    (result,) = conllu.parse(done.stdout)
    assert shown(result) == "b/NOUN/2/nsubj c/VERB/0/root d/VERB/2/parataxis"
    assert result.metadata == {"sent_id": "2", "text": "b c d"}


@pytest.mark.parametrize(
    ("target", "links", "message"),
    [
        ("b c\n", "0-0\n", "has 1 sentences or lines"),
        ("b c\nd\n", "0-0\n", "links for 1 pairs"),
        ("b c\nd\n", "0-0\n0-5\n", "links:2: link 0-5"),
        ("the dog barks ||| b\nwalk ||| d\n", "\n\n", "target.txt:2: the words before"),
        ("\n\n", "\n\n", "holds no words"),
    ],
)
def test_files_that_do_not_match(files, target, links, message):
    with pytest.raises(projector.InputError, match=message):
        projector.project(*files(target, links))
