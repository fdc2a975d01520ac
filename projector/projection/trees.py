"""Direct projection of whole trees (Hwa et al. 2005), with dummy nodes removed (Tiedemann 2014).

- One to one: the edge and the tag are copied.
- Many to one: the highest of the source words keeps the link.
- One to many: the target word with the surest link stands for the source word, and heads the others.
- An unlinked source word is a dummy node. It vanishes if it is a leaf; otherwise a dependent takes its place.
- An unlinked target word stays outside the tree, until `attach_unlinked` attaches it.
"""

from dataclasses import replace

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array
from corpora.spelling import is_punctuation
from corpora.treebank import ROOT, UNKNOWN, Treebank
from projector.evidence.annotation import Annotation
from projector.models.punctuation import attach_punctuation, punctuation_mask
from projector.ud.labels import FUNCTION_RELATIONS, universal

GUESSED_CONFIDENCE = 0.3  # the confidence of an edge that was not copied, as a share of its link's
SURE = 0.6  # a parser learns more without the edges below this confidence
MOST_DROPPED = 0.35  # but no more than this share of all edges is dropped


@kernel
def _depths(parents: Array) -> Array:
    depths = np.zeros(len(parents), np.int64)
    for word, node in enumerate(parents):
        while node >= 0:
            node = parents[node]
            depths[word] += 1
    return depths


def _best(groups: Array, *costs: Array) -> Array:
    """The index of the cheapest item of each group. Later costs break ties."""
    order = np.lexsort((*costs[::-1], groups))
    return order[np.diff(groups[order], prepend=-1) > 0]


@kernel
def _climb(words: Array, origins: Array, sentences: Array, parents: Array) -> tuple[Array, Array]:
    """Let each target word, in turn, take the place of the free dummies above its source word.

    Returns the highest source word that each stands for, and its head among the target words, or -1.
    """
    tops, heads = origins.copy(), np.full(len(words), -1)
    holder, held_in = np.zeros(len(parents), np.int64), np.full(len(parents), -1)
    end = 0
    for i, sentence in enumerate(sentences):
        while end < len(words) and sentences[end] == sentence:
            holder[origins[end]], held_in[origins[end]] = words[end], sentence
            end += 1
        above = parents[origins[i]]
        while above >= 0 and held_in[above] != sentence:
            holder[above], held_in[above], tops[i] = words[i], sentence, above
            above = parents[above]
        if above >= 0:
            heads[i] = holder[above]
    return tops, heads


def project_trees(
    source: Annotation, target: Treebank, links: tuple[Array, Array], chances: Array
) -> Annotation:
    """Project one tree over the linked words of each target sentence, across links of any kind.

    Where a sentence draws on several source trees, the others hang on one of them as `parataxis`.
    Punctuation is left to a rule, as in `project_edges`.
    """
    trees, marks = source.treebank, target.form.apply(is_punctuation)
    usable = ~marks[links[1]] & ~trees.upos.among("PUNCT")[links[0]]
    sources, targets, chances = links[0][usable], links[1][usable], chances[usable]
    depths = _depths(trees.parents)
    kept = _best(targets, depths[sources], -chances)
    sources, targets, chances = sources[kept], targets[kept], chances[kept]
    groups = target.rows[targets].astype(np.int64) * trees.size + sources
    stand_ins = _best(groups, -chances)
    parents, origin = np.full(target.size, -1), np.zeros(target.size, np.int64)
    parents[targets] = targets[stand_ins][np.searchsorted(groups[stand_ins], groups)]

    # Content words get the first pick of the dummies, and higher ones before lower ones.
    function = trees.deprel.map(universal).among(*FUNCTION_RELATIONS)
    origins = sources[stand_ins]
    stand_ins = stand_ins[np.lexsort((depths[origins], function[origins], target.rows[targets[stand_ins]]))]
    words, sentences = targets[stand_ins], target.rows[targets[stand_ins]]
    origin[words], parents[words] = _climb(words, sources[stand_ins], sentences, trees.parents)
    loose = words[parents[words] < 0]
    _, firsts, sentence = np.unique(target.rows[loose], return_index=True, return_inverse=True)
    parents[loose] = loose[firsts][sentence]
    roots = parents == np.arange(target.size)

    stands_in, joined = (np.bincount(chosen, minlength=target.size) > 0 for chosen in (words, loose))
    own, chance = np.zeros(target.size, np.int64), np.zeros(target.size, np.float32)
    own[targets], chance[targets] = sources, chances
    deprel = trees.deprel[origin].where(~stands_in, "_").where(joined, "parataxis").where(roots, "root")
    upos = trees.upos[own].where(~stands_in, "_").where(marks, "PUNCT")
    copied = stands_in & np.where(joined, roots & (origin == own), trees.parents[own] == own[parents])
    return Annotation(
        replace(target.with_parents(parents, roots), upos=upos, deprel=deprel),
        np.where(marks, 1, stands_in * chance * source.tag_confidence[own]),
        chance * np.where(copied, source.edge_confidence[own], GUESSED_CONFIDENCE),
    )


def drop_unsure_edges(projected: Annotation) -> Treebank:
    """The trees without their least sure edges: those of dummy nodes, and the source parser's guesses."""
    trees, confidence = projected.treebank, projected.edge_confidence
    ranked = np.sort(confidence[trees.head != UNKNOWN])
    unsure = confidence < ranked[int(MOST_DROPPED * len(ranked)) :].min(initial=SURE)
    head = np.where(unsure, UNKNOWN, trees.head).astype(np.int32)
    return replace(trees, head=head, deprel=trees.deprel.where(unsure, "_"))


def attach_unlinked(trees: Treebank) -> Treebank:
    """Complete the trees of `project_trees`: a word outside hangs on the next word inside, or the last.

    Unknown tags become X and unknown relations `dep`. Punctuation is attached by rule.
    """
    marks, index = punctuation_mask(trees), np.arange(trees.size)
    inside = trees.head != UNKNOWN
    candidates = np.flatnonzero(~marks & (trees.sums(inside) == 0)[trees.rows])
    new_roots = candidates[np.diff(trees.rows[candidates], prepend=-1) > 0]
    inside[new_roots] = True
    roots = inside & (trees.head <= ROOT)
    following = np.minimum.accumulate(np.where(inside, index, trees.size)[::-1])[::-1]
    preceding = np.maximum.accumulate(np.where(inside, index, 0))
    neighbour = np.where(following < trees.offsets[trees.rows + 1], following, preceding)
    whole = replace(
        trees.with_parents(np.where(inside, trees.parents, neighbour), roots),
        upos=trees.upos.where(trees.upos.among("_"), "X"),
        deprel=trees.deprel.where(trees.deprel.among("_"), "dep").where(roots, "root"),
    )
    return attach_punctuation(whole, marks)
