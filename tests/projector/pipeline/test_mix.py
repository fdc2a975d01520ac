"""What the `auto` method learns from: filtered tags, confirmed links, and the two halves of the mix."""

import numpy as np

from aligners.links import Links
from corpora import sample
from corpora.formats.conllu import read_treebank
from corpora.text import Column, Text
from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.pipeline.mix import mix_treebanks
from projector.projection.tags import filter_links, filter_tags


def tagged(*sentences):
    forms, tags = zip(*((words.split(), tags.split()) for words, tags in sentences), strict=True)
    return Treebank.of(Text.of(forms), upos=Column.of([tag for row in tags for tag in row]))


def sure(trees):
    return Annotation(trees, np.ones(trees.size), np.ones(trees.size))


def test_a_tag_that_is_rare_for_its_word_is_forgotten():
    trees = tagged(*[("a ház", "DET NOUN")] * 5, ("a ház", "ADP NOUN"), *[("a ház", "DET VERB")] * 3)
    tags = filter_tags(sure(trees)).treebank.upos.strings()
    assert tags == ["DET", "NOUN"] * 5 + ["_", "NOUN"] + ["DET", "VERB"] * 3


def test_tags_outside_ud_are_filtered_too():
    trees = tagged(*[("a", "DT")] * 5, ("a", "IN"))
    assert filter_tags(sure(trees)).treebank.upos.strings() == ["DT"] * 5 + ["_"]


def test_a_function_word_keeps_its_link_only_where_the_vote_confirms_its_tag(aligned):
    source = tagged(("the house", "DET NOUN"), ("of living", "ADP VERB"), ("the house", "DET NOUN"))
    voted = tagged(*[("a ház", "DET NOUN")] * 3)
    links = Links.of([[(0, 0), (1, 1)]] * 3)
    parallel = aligned(source, Treebank.of(voted.text), links)
    result = filter_links(parallel, sure(voted))
    assert [result.links[pair] for pair in range(3)] == [links[0], [(1, 1)], links[2]]
    assert result.projection.treebank is voted


def test_the_halves_share_out_the_translated_trees_and_one_has_the_projected_ones():
    projected, translated = read_treebank(sample.TARGET_TEST), read_treebank(sample.SOURCE_TREEBANK)

    def texts(*treebanks):
        return sorted(trees.comment(i, "text") for trees in treebanks for i in range(len(trees)))

    first, second = mix_treebanks(sure(projected), [translated], [1], 0)
    assert texts(first, second) == texts(projected, translated)
    assert set(texts(projected)) < set(texts(first))
    assert len(second) == 2 * len(translated) // 3
