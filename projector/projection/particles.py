"""Function words with no counterpart: those of a source that the target lacks, and the target's own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpora.ragged import Array
from corpora.spelling import fold, is_sign
from corpora.text import Column
from corpora.treebank import ROOT, Treebank
from projector.evidence.annotation import Annotation
from projector.evidence.grammar import AFTER, BEFORE, PARTICLES, SIDE_NAMES, Grammar, Sides
from projector.projection.aligned import AlignedSource
from projector.ud.labels import FUNCTION_RELATIONS

_COMMON = 0.002  # the share of a text that a function word makes up, at least,
_LEAST_USES = 50  # and its occurrences
_ABSENT = 0.15  # a source word is absent if it has a link in a smaller share of its uses under a linked head
_OWN = (
    0.36  # a target word has no counterpart if a smaller share of its uses has a link to more than an article
)
_MARKED = ("nsubj", "obj", "iobj", "obl", "nmod")  # the relations that an adposition can mark
# The share of a particle's neighbours that must have one of those relations, be verbs, or be numbers.
_SHARES = {"case": 0.42, "aux": 0.6, "clf": 0.5}
_VERBAL = 0.06  # the share of its uses with a link to a verb, from which a word may be a verb itself
_CONFIDENCE = 0.75  # of a particle's tag and edge


def infer_absent(aligned: AlignedSource) -> Grammar:
    """Find the common function words of a source that hardly ever get a link."""
    source = aligned.parsed.treebank
    linked = np.bincount(aligned.words(aligned.sure_links)[0], minlength=source.size + 1) > 0
    words, uses = source.form.map(fold), source.deprel.among(*FUNCTION_RELATIONS) & linked[source.parents]
    counts, links = words[uses].counts(), words[uses & linked[:-1]].counts()
    common = (counts >= max(_COMMON * source.size, _LEAST_USES)) & (4 * counts > words.counts())
    absent = [words.vocabulary[i] for i in np.flatnonzero(common & (links < _ABSENT * counts)).tolist()]
    return Grammar(
        absent=absent, evidence={"absent": f"common words with a link in under {_ABSENT:.0%} of their uses"}
    )


def is_absent(trees: Treebank, absent: Sequence[str] | None) -> Array:
    """Which words of a source are among the `absent` ones, and stand as function words with no dependent."""
    leaf = np.bincount(trees.parents + 1, minlength=trees.size + 1)[1:] == 0
    return leaf & trees.deprel.among(*FUNCTION_RELATIONS) & trees.form.map(fold).among(*absent or ())


def infer_particles(aligned: AlignedSource, order: Sides) -> Grammar:
    """Find the common target words with no counterpart whose neighbour shows what they are.

    One that keeps to nominals of one relation marks their case, one beside verbs is an auxiliary, and one
    beside numbers is a classifier. None may go against the `order`.
    """
    source, target = aligned.parsed.treebank, aligned.projection.treebank
    there, here = aligned.words(aligned.sure_links)
    origin = np.full(target.size, -1)
    origin[here] = there
    relations, tags = (column[origin].where(origin < 0, "_") for column in (source.deprel, source.upos))
    words = target.form.map(fold)
    paired = aligned.pairing.target_words
    counts = words[paired].counts()
    own = words[~relations.among("_", "det", "punct")].counts() < _OWN * counts
    own &= words[relations.among("det")].counts() < _OWN * counts
    common = counts >= max(_COMMON * len(paired), _LEAST_USES)
    is_edge = np.append(target.upos.among("PUNCT"), True)
    particles, evidence = [], dict[str, list[str]]()
    for word in np.flatnonzero(own & common).tolist():
        if is_sign(form := words.vocabulary[word]):
            continue
        uses, readings = paired[words.ids[paired] == word], []
        if tags[uses].among("VERB").sum() > _VERBAL * len(uses):
            continue  # a light verb
        verbal = tags[uses].among("VERB", "AUX").sum() > _VERBAL * len(uses)
        for side in (BEFORE, AFTER):
            hosts = _neighbours(target, uses, -side, relations.among("det"))
            hosts = hosts[(hosts >= 0) & (origin[hosts] >= 0)]
            if len(hosts) < 0.4 * len(uses):
                continue
            shares = {"aux": tags[hosts].among("VERB").mean(), "clf": tags[hosts].among("NUM").mean()}
            # A word that mostly opens or closes a clause stands beside subjects for other reasons.
            if not verbal and is_edge[_neighbours(target, uses, side)].mean() < 0.5:
                shares["case"] = max(relations[hosts].among(relation).mean() for relation in _MARKED)
            readings += [
                (x / _SHARES[r], x, r, side)
                for r, x in shares.items()
                if x >= _SHARES[r] and order.get(r) != -side
            ]
        if readings:
            _, share, relation, side = max(readings)
            particles.append((form, relation, side))
            remark = f"'{form}' has such a head beside it in {share:.0%} of its uses"
            evidence.setdefault(f"{relation}.{SIDE_NAMES[side]}", []).append(remark)
    return Grammar(particles=particles, evidence={key: ", ".join(parts) for key, parts in evidence.items()})


def _neighbours(trees: Treebank, words: Array, step: int, passed: Array | None = None) -> Array:
    """The word one `step` from each of these, or two if that one is `passed`; -1 outside the sentence."""
    found = (words + step).clip(0, trees.size - 1)
    if passed is not None:
        found = (found + step * passed[found]).clip(0, trees.size - 1)
    return np.where((trees.rows[found] == trees.rows[words]) & (found != words), found, -1)


def with_particles(projected: Annotation, particles: Sequence[tuple[str, str, int]]) -> Annotation:
    """Give each particle its tag, and hang it on its neighbour if that can be its head."""
    trees, words = projected.treebank, projected.treebank.form.map(fold)
    upos, deprel, parents = trees.upos, trees.deprel, trees.parents.copy()
    tag_confidence, edge_confidence = projected.tag_confidence.copy(), projected.edge_confidence.copy()
    readings = Counter(word for word, _, _ in particles)
    tags = Column.concat([trees.upos, Column.full(1)])  # the last answers for a missing neighbour
    for word, relation, side in particles:
        (tag, head_tags), uses = PARTICLES[relation], np.flatnonzero(words.among(word))
        heads = _neighbours(trees, uses, -side, trees.upos.among("DET"))
        fitting = tags[heads].among(*head_tags)
        tagged, attached = uses if readings[word] == 1 else uses[fitting], uses[fitting]
        upos = upos.where(np.bincount(tagged, minlength=trees.size) > 0, tag)
        deprel = deprel.where(np.bincount(attached, minlength=trees.size) > 0, relation)
        parents[attached], tag_confidence[tagged], edge_confidence[attached] = (
            heads[fitting],
            _CONFIDENCE,
            _CONFIDENCE,
        )
    trees = replace(trees.with_parents(parents, trees.head == ROOT), upos=upos, deprel=deprel)
    return Annotation(trees, tag_confidence, edge_confidence)
