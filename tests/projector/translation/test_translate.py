"""The toy target has no articles, a particle after each verb, and the order S O V."""

from dataclasses import replace

import numpy as np
import pytest

from aligners.links import Links
from corpora.formats.conllu import format_conllu, parse_conllu
from corpora.text import Text
from corpora.treebank import Treebank
from projector.translation.reorder import WordOrder, reorder_words
from projector.translation.surface import Detokenizer
from projector.translation.translate import DEFAULTS, TranslationSettings, TreeTranslator
from projector.translation.tree_edits import rearrange

BEST = TranslationSettings(temperature=0)
SOURCE = """# sent_id = s1
# text = The cat sees the "dog".
1\tThe\tthe\tDET\tDT\tDefinite=Def\t2\tdet\t2:det\t_
2\tcat\tcat\tNOUN\tNN\tNumber=Sing\t3\tnsubj\t_\tGloss=stale
3\tsees\tsee\tVERB\t_\t_\t0\troot\t_\t_
4\tthe\tthe\tDET\t_\t_\t6\tdet\t_\t_
5\t"\t"\tPUNCT\t_\t_\t6\tpunct\t_\tSpaceAfter=No
6\tdog\tdog\tNOUN\t_\t_\t3\tobj\t_\tSpaceAfter=No
7\t"\t"\tPUNCT\t_\t_\t6\tpunct\t_\tSpaceAfter=No
8\t.\t.\tPUNCT\t_\t_\t3\tpunct\t_\t_
"""


def translate_treebank(treebank, aligned, settings=DEFAULTS, seed=0, jobs=None):
    translator = TreeTranslator.from_parallel(aligned, treebank, settings, jobs=jobs)
    return translator.translate(treebank, settings, seed=seed, jobs=jobs)


def trees(sentences):
    """A word is form/UPOS/head/deprel."""
    text = Text.of(map(str.split, sentences))
    form, upos, head, deprel = (text.words.map(lambda word, i=i: word.split("/")[i]) for i in range(4))
    return Treebank.of(Text(text.offsets, form), upos=upos, head=head.apply(int, np.int32), deprel=deprel)


@pytest.fixture(scope="module")
def parallel(aligned):
    """The particle is linked only in the few pairs whose source has an auxiliary."""
    source, target, links = [], [], []
    for i in range(120):
        (a, x), (b, y) = [("cat", "neko"), ("dog", "inu")][:: 1 if i % 2 else -1]
        linked = i % 12 == 0
        source.append(
            f"the/DET/2/det {a}/NOUN/3/nsubj sees/VERB/0/root the/DET/5/det {b}/NOUN/3/obj"
            + " did/AUX/3/aux" * linked
        )
        target.append(
            f"{x}/NOUN/3/nsubj {y}/NOUN/3/obj miru/VERB/0/root " + ("ta/AUX/3/aux" if linked else "ta/_/-1/_")
        )
        links.append([(1, 0), (2, 2), (4, 1), *[(5, 3)] * linked])
    return aligned(trees(source), trees(target), Links.of(links))


def random_trees(seed, count=40):
    random, sentences = np.random.default_rng(seed), []
    kinds = [
        "the/DET/{}/det",
        "cat/NOUN/{}/nsubj",
        "Émile/PROPN/{}/obj",
        "sees/VERB/{}/conj",
        "|/PUNCT/{}/punct",
        "did/AUX/{}/aux",
    ]
    for length in random.integers(1, 12, count):
        order = random.permutation(length)
        heads = {word: order[random.integers(i)] + 1 if i else 0 for i, word in enumerate(order)}
        sentences.append(" ".join(random.choice(kinds).format(heads[word]) for word in range(length)))
    return trees(sentences)


def edges(treebank, names):
    heads = [names[parent] if parent >= 0 else None for parent in treebank.parents]
    return set(zip(names, heads, treebank.deprel.strings(), strict=True))


def test_words_order_and_function_words_become_the_target_s(parallel):
    assert format_conllu(translate_treebank(parse_conllu(SOURCE), parallel, settings=BEST)).splitlines() == [
        "# sent_id = synthetic-1",
        "# synthetic = machine translation, with the tree of the source sentence",
        "# source_sent_id = s1",
        '# text = Neko "inu" miru ta.',
        "1\tNeko\t_\tNOUN\t_\t_\t5\tnsubj\t_\tSourceForm=cat",
        '2\t"\t_\tPUNCT\t_\t_\t3\tpunct\t_\tSourceForm="|SpaceAfter=No',
        "3\tinu\t_\tNOUN\t_\t_\t5\tobj\t_\tSourceForm=dog|SpaceAfter=No",
        '4\t"\t_\tPUNCT\t_\t_\t3\tpunct\t_\tSourceForm="',
        "5\tmiru\t_\tVERB\t_\t_\t0\troot\t_\tSourceForm=sees",
        "6\tta\t_\tAUX\t_\t_\t5\taux\t_\tInserted=Yes|SpaceAfter=No",
        "7\t.\t_\tPUNCT\t_\t_\t5\tpunct\t_\tSourceForm=.",
        "",
    ]


def test_word_for_word_keeps_the_tree(parallel):
    source = random_trees(0)
    result = translate_treebank(
        source, parallel, settings=TranslationSettings(drop=False, insert=False, reorder=False)
    )
    assert result.head.tolist() == source.head.tolist()
    assert result.upos.strings() == source.upos.strings()


@pytest.mark.parametrize(
    "settings", [TranslationSettings(), TranslationSettings(phrases=True), replace(BEST, n_best=3)]
)
def test_any_trees_stay_trees_with_the_same_edges(parallel, settings):
    source = random_trees(1)
    result, again = (translate_treebank(source, parallel, settings=settings, jobs=jobs) for jobs in (1, 2))
    assert format_conllu(result) == format_conllu(again)
    assert (result.sums(result.head == 0) == 1).all() and (result.head >= 0).all()
    assert len({result.comment(i, "sent_id") for i in range(len(result))}) == len(result) >= len(source)
    names = [
        misc.split("|")[0].removeprefix("SourceForm=").replace(r"\p", "|") for misc in result.misc.strings()
    ]
    kept = {edge for edge in edges(result, names) if edge[0] != "Inserted=Yes"}
    assert kept <= edges(source, source.form.strings())


@pytest.mark.parametrize("seed", range(3))
def test_reordering_only_moves_words_and_a_shared_order_moves_none(seed):
    source, random = random_trees(seed, 200), np.random.default_rng(seed)
    mirrored = rearrange(source, np.lexsort((-source.positions, source.rows)))
    own, none = WordOrder.of(source), np.zeros(source.size, bool)
    assert reorder_words(source, own, own, none, random).tolist() == list(range(source.size))
    order = reorder_words(source, own, WordOrder.of(mirrored), none, random)
    moved = rearrange(source, order)
    assert (order != np.arange(source.size)).any()
    assert edges(moved, order.tolist()) == edges(source, list(range(source.size)))


def test_a_mixed_order_is_matched_in_proportion():
    before, after = "red/ADJ/2/amod wine/NOUN/0/root", "wine/NOUN/0/root red/ADJ/1/amod"
    source, target = trees([before] * 2000), trees([before] * 300 + [after] * 700)
    order = reorder_words(
        source, WordOrder.of(source), WordOrder.of(target), np.zeros(4000, bool), np.random.default_rng(0)
    )
    assert (order[::2] % 2).mean() == pytest.approx(0.7, abs=0.06)


def test_the_target_s_contractions_and_elisions_are_written():
    blank = "\t_" * 7
    lines = [
        f"1-2\tdu{blank}\t_",
        *(f"{i}\t{w}{blank}\t_" for i, w in enumerate(["de", "le", "pain", "à"], 1)),
    ]
    lines += [f"5\tl'{blank}\tSpaceAfter=No", f"6\tail{blank}\t_", "\n"]
    surface = Detokenizer.learn(parse_conllu("\n".join(lines) * 5))
    written = surface.write(
        Text.of([["De", "le", "vin", "à", "l'", "eau", "de"], ["le", "vin"]]), np.zeros((2, 9), bool)
    )
    assert [written.comment(i, "text") for i in range(2)] == ["Du vin à l'eau de", "le vin"]
    assert f"1-2\tDu{blank}\t_" in format_conllu(written)
