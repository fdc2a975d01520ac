"""The target text in morphs: aligning those in place of words, and joining them again."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from aligners.links import Links
from corpora.bible.pairing import Pairing
from corpora.ragged import Array, offsets_of
from corpora.text import Column, Text
from corpora.tokenize.affixes import Affixes, as_written, morphs_of
from corpora.treebank import ROOT, Treebank
from projector.evidence.annotation import Annotation
from projector.ud.labels import FUNCTION_TAGS


@dataclass(frozen=True, eq=False)
class MorphText:
    """The morphs of a text's words."""

    morphs: Text  # a row for each word, as the morphs are written there
    units: Column  # the same as the aligner sees them, with a mark at an affix's joint
    sides: Array  # -1 for a prefix, 0 for a stem and 1 for a suffix
    sentences: Treebank  # unannotated, with a morph in the place of each word

    @classmethod
    def of(cls, sentences: Treebank, affixes: Affixes) -> Self:
        """Cut each word of the sentences into its likeliest morphs."""
        words = sentences.form.compact()
        written, units, sides = [], [], []
        for word in words.vocabulary:
            prefixes, stem, suffixes = morphs_of(word, affixes)
            written.append(as_written(word, (*prefixes, stem, *suffixes)) if prefixes or suffixes else [word])
            units += [*(p + "+" for p in prefixes), written[-1][len(prefixes)], *("+" + s for s in suffixes)]
            sides += [-1] * len(prefixes) + [0] + [1] * len(suffixes)
        types = Text.of(written)
        offsets, places = types.select(words.ids)
        morphs = Text(offsets, types.words[places])
        split = Treebank.of(Text(offsets[sentences.offsets], morphs.words))
        return cls(morphs, Column.of(units)[places], np.array(sides, np.int8)[places], split)

    @cached_property
    def hosts(self) -> Array:
        """The stem of each morph's word."""
        return np.flatnonzero(self.sides == 0)[self.morphs.rows]

    def pairing(self, pairing: Pairing) -> Pairing:
        """The same pairs of verses, with morphs on the target side."""
        offsets, morphs = self.morphs.select(pairing.target_words)
        target = Text(offsets[pairing.bitext.target.offsets], self.units[morphs])
        return replace(pairing, bitext=replace(pairing.bitext, target=target), target_words=morphs)

    def word_links(self, links: Links, pairing: Pairing) -> Links:
        """Give each word the links of its stem. `pairing` is the one of morphs."""
        stems, target = self.sides[pairing.target_words] == 0, pairing.bitext.target
        links = links.keep(stems[links.words(pairing.bitext)[1]])
        before = offsets_of(stems)
        positions = before[links.words(pairing.bitext)[1]] - before[target.offsets[links.rows]]
        return replace(links, target=positions.astype(np.int32))

    def partly_joined(self, projected: Annotation) -> Annotation:
        """A projection onto the morphs, with each affix that is no function word joined towards its stem."""
        loose = (self.sides == 0) | projected.treebank.upos.among(*FUNCTION_TAGS)
        starts = ~((self.sides > 0) & ~loose | np.roll((self.sides < 0) & ~loose, 1))
        return join_words(projected, starts, loose)


def join_words(annotation: Annotation, starts: Array, merits: Array) -> Annotation:
    """Make one word of each run that opens at one of `starts`, annotated like its word of the most merit."""
    trees, groups = annotation.treebank, np.cumsum(starts) - 1
    firsts = np.flatnonzero(starts)
    kept = np.lexsort((-merits.astype(np.float32), groups))[firsts]
    forms = np.add.reduceat(np.array(trees.form.strings(), object), firsts)
    parents = np.append(groups, -1)[trees.parents[kept]]
    parents[parents == np.arange(len(kept))] = -1
    roots, text = trees.head[kept] == ROOT, Text(offsets_of(starts)[trees.offsets], Column.of(forms.tolist()))
    deprel = trees.deprel[kept].where((parents < 0) & ~roots, "_")
    joined = Treebank.of(text, upos=trees.upos[kept], deprel=deprel).with_parents(parents, roots)
    return Annotation(joined, annotation.tag_confidence[kept], annotation.edge_confidence[kept])


def join_multiwords(annotation: Annotation) -> Annotation:
    """Make one word of each multiword token, annotated like its longest word."""
    trees = annotation.treebank
    inside = np.zeros(trees.size + 1, int)
    np.add.at(inside, trees.multiwords.starts + 1, 1)
    np.add.at(inside, trees.multiwords.ends, -1)
    return join_words(annotation, inside.cumsum()[:-1] == 0, trees.form.apply(len, int))
