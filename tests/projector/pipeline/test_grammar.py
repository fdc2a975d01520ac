"""Inferring a grammar, on invented languages whose grammar is known."""

import random
import tomllib

import pytest

import projector
from corpora.formats.conllu import parse_conllu, read_treebank
from projector.evidence.grammar import AFTER, BEFORE, actual_sides
from projector.evidence.grammar_files import read_grammar

_names = random.Random(0)
NOUNS, VERBS, ADJECTIVES = (
    ["".join(_names.choices(letters, k=6)) for _ in range(count)]
    for letters, count in (("abdeilm", 90), ("aeprst", 40), ("cfhiuw", 20))
)
CODE = {word: "".join(_names.choices("gjknoqvxyz", k=6)) for word in (*NOUNS, *VERBS, *ADJECTIVES)} | {
    "in": "ŋa",
    "to": "ʃi",
    "and": "βu",
    ".": ".",
}


def clause(chance):
    """A tree as (form, tag, relation, dependents before, dependents after), in the order of English."""

    def nominal(relation, *marker):
        adjective = [(chance.choice(ADJECTIVES), "ADJ", "amod", [], [])] * (chance.random() < 0.3)
        article = [("the", "DET", "det", [], [])] * (chance.random() < 0.6)
        return chance.choice(NOUNS), "NOUN", relation, [*marker, *article, *adjective], []

    conjunction = ("and", "CCONJ", "cc", [], [])
    oblique = [nominal("obl", (chance.choice(["in", "to"]), "ADP", "case", [], []))] * (chance.random() < 0.7)
    after = [nominal("obj"), *oblique]
    if chance.random() < 0.4:
        after[0][4].append(nominal("conj", conjunction))
    if chance.random() < 0.4:
        after.append((chance.choice(VERBS), "VERB", "conj", [conjunction], []))
    return chance.choice(VERBS), "VERB", "root", [nominal("nsubj")], [*after, (".", "PUNCT", "punct", [], [])]


def verb_last(node):
    """Objects first, postpositions, no articles, and a marker of objects."""
    form, tag, relation, before, after = node
    moved = [child for child in after if child[2] in ("obj", "obl")][::-1]
    markers = [child for child in before if child[2] == "case"]
    left = [child for child in before if child[2] not in ("case", "det")] + moved
    right = markers + [child for child in after if child not in moved]
    own = [("ðo", "ADP", "case", [], [])] * (relation == "obj")
    return CODE[form], tag, relation, [*map(verb_last, left)], [*own, *map(verb_last, right)]


def without_articles(node):
    form, tag, relation, before, after = node
    before, after = ([without_articles(c) for c in side if c[2] != "det"] for side in (before, after))
    return CODE[form], tag, relation, before, after


def words(node, head=None):
    """Each node with its head, from left to right."""
    before, after = ([word for child in side for word in words(child, node)] for side in node[3:])
    return [*before, (node, head), *after]


def conllu(trees):
    lines = []
    for tree in trees:
        nodes = words(tree)
        for i, (node, head) in enumerate(nodes, 1):
            number = next((j for j, (other, _) in enumerate(nodes, 1) if other is head), 0)
            lines.append(f"{i}\t{node[0]}\t_\t{node[1]}\t_\t_\t{number}\t{node[2]}\t_\t_")
        lines.append("")
    return "\n".join([*lines, ""])


def text(tree):
    return " ".join(node[0] for node, _ in words(tree))


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    chance, folder = random.Random(1), tmp_path_factory.mktemp("invented")
    treebank, verses, test = ([clause(chance) for _ in range(count)] for count in (150, 1500, 40))
    (folder / "source.conllu").write_text(conllu(treebank), "utf-8")
    (folder / "source.txt").write_text("".join(text(tree) + "\n" for tree in verses), "utf-8")

    def run(name, translate, write=text, **options):
        (folder / f"{name}.txt").write_text("".join(write(translate(t)) + "\n" for t in verses), "utf-8")
        sources, gold = [(folder / "source.conllu", folder / "source.txt")], conllu(map(translate, test))
        return projector.build(
            sources,
            folder / f"{name}.txt",
            folder / name,
            test=parse_conllu(gold),
            cache=folder / "cache",
            **options,
        )

    return run


@pytest.fixture(scope="module")
def built(build):
    return build("last", verb_last)


def test_a_verb_last_language_is_found_out(built):
    grammar = read_grammar(built.folder / "grammar.toml")
    sides = {"obj": BEFORE, "obl": BEFORE, "nsubj": BEFORE, "amod": BEFORE, "case": AFTER, "cc": BEFORE}
    assert {relation: grammar.order[relation] for relation in sides} == sides
    assert (grammar.absent, grammar.particles) == (["the"], [("ðo", "case", AFTER)])
    assert grammar.prefixes == grammar.suffixes == [] and built.record["scores"]["LAS"] > 90


def test_the_translated_treebank_follows_the_grammar(built):
    trees = read_treebank(built.folder / "translated" / "source.conllu")
    sides = actual_sides(trees)
    assert set(sides[trees.deprel.among("obj", "obl")]) == {BEFORE}
    assert set(sides[trees.deprel.among("case")]) == {AFTER} and not trees.deprel.among("det").any()
    assert trees.form.among("ðo").sum() > 0.8 * trees.deprel.among("obj").sum()


def test_the_evidence_stands_in_the_file_and_the_report(built):
    assert "of the evidence is for before" in (built.folder / "grammar.toml").read_text("utf-8")
    assert "of the evidence is for before" in (built.folder / "report.html").read_text("utf-8")


def test_what_the_linguist_states_binds_every_tree(build, tmp_path):
    (tmp_path / "mine.toml").write_text('[order]\namod = "after"\n[particles]\naux.after = ["ðo"]', "utf-8")
    built = build("stated", verb_last, grammar=tmp_path / "mine.toml")
    stated = tomllib.loads((built.folder / "grammar.toml").read_text("utf-8"))
    assert stated["order"]["amod"] == "after" and stated["order"]["obj"] == "before"
    new = projector.parse(built.folder / "parser.model", text=f"{CODE[ADJECTIVES[0]]} {CODE[NOUNS[0]]} ðo .")
    assert new[0][0]["deprel"] != "amod" and new[0][2]["upos"] == "AUX"
    for name in ("treebank.conllu", "translated/source.conllu"):
        trees = read_treebank(built.folder / name)
        assert BEFORE not in actual_sides(trees)[trees.deprel.among("amod")]


def joined_to_next(tree):
    return "".join(node[0] + " " * (node[2] not in ("case", "cc")) for node, _ in words(tree))


def joined_to_last(tree):
    return "".join(" " * (node[2] not in ("case", "cc")) + node[0] for node, _ in words(tree))


def enclitic(node):
    """No articles, and adpositions and conjunctions right after their heads."""
    form, tag, relation, before, after = node
    moved = [child for child in before if child[2] in ("case", "cc")]
    before = [child for child in before if child[2] not in ("case", "cc", "det")]
    return CODE[form], tag, relation, [*map(enclitic, before)], [*map(enclitic, moved + after)]


@pytest.mark.parametrize(
    ("end", "translate", "write"),
    [("prefixes", without_articles, joined_to_next), ("suffixes", enclitic, joined_to_last)],
)
def test_clitics_are_found_at_either_end_and_split_in_new_text(build, end, translate, write):
    built, step = build(end, translate, write), 1 if end == "prefixes" else -1
    grammar = read_grammar(built.folder / "grammar.toml")
    assert sorted(grammar.prefixes + grammar.suffixes) == sorted(["ŋa", "ʃi", "βu"])
    assert getattr(grammar, end)
    clitic, noun = "ŋa", CODE[NOUNS[0]]
    (sentence,) = projector.parse(built.folder / "parser.model", text="".join([clitic, noun][::step]))
    assert [word["form"] for word in sentence] == ["".join([clitic, noun][::step]), *[clitic, noun][::step]]
    assert {word["form"]: word["upos"] for word in sentence}[clitic] == "ADP"


def test_a_model_of_unsplit_words_still_knows_the_split_ones(build, tmp_path):
    (tmp_path / "mine.toml").write_text("[clitics]\nprefixes = []\nsuffixes = []", "utf-8")
    built = build("unsplit", without_articles, joined_to_next, grammar=tmp_path / "mine.toml")
    assert not len(read_treebank(built.folder / "treebank.conllu").multiwords.starts)
    assert built.record["scores"]["LAS"] > 85
