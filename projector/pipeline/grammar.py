"""Inferring the target's grammar and aligning by it, in turns, until neither changes the other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from aligners.links import Links
from corpora.bible.pairing import Pairing
from corpora.progress import stage
from corpora.ragged import Array, offsets_of
from corpora.spelling import fold
from corpora.text import Bitext, Text
from corpora.threads import thread_map
from corpora.tokenize.affixes import Affixes
from corpora.treebank import Treebank
from projector.evidence.grammar import EITHER, Grammar, actual_sides, wanted_sides
from projector.pipeline.settings import Run
from projector.projection.aligned import AlignedSource
from projector.projection.morphology import infer_clitics
from projector.projection.morphs import MorphText
from projector.projection.particles import infer_absent, infer_particles, is_absent, with_particles
from projector.projection.similarity import fit
from projector.projection.word_order import infer_order
from projector.translation.reorder import to_sides

MOST_ROUNDS = 3
SETTLED = 0.03  # a source is aligned again if a larger share of its words would change sides or go
CLOSEST = 3  # sources whose links the order is inferred from

Aligner = Callable[[str, Bitext], Links]  # from a source's name and its bitext


@dataclass(frozen=True, eq=False)
class _Arranged:
    """A source's links, and how its text was arranged when they were made."""

    aligned: AlignedSource
    sides: Array  # of each source word; 0 for one that was left out
    morphs: AlignedSource | None = None  # the same links, before affixes were joined to their stems

    def absent(self) -> Grammar:
        """The function words that neither a word nor an affix answers. Links of words cannot show that."""
        return infer_absent(self.morphs) if self.morphs else Grammar()


def align_by_grammar(
    sources: Sequence[AlignedSource], target: Treebank, affixes: Affixes, align: Aligner, run: Run
) -> list[AlignedSource]:
    """Align the sources again, in the target's order and with its morphs. Each result holds the grammar."""
    morphs, stated = MorphText.of(target, affixes), run.grammar
    states = [_Arranged(aligned, actual_sides(aligned.parsed.treebank)) for aligned in sources]
    closest = np.argsort([-fit(aligned) for aligned in sources], kind="stable")[:CLOSEST].tolist()

    def realign(grammar: Grammar, i: int) -> _Arranged:
        state, trees = states[i], sources[i].parsed.treebank
        absent = stated.absent if i == 0 and stated.absent is not None else state.absent().absent
        wanted, dropped = wanted_sides(trees, grammar.moves(trees)), is_absent(trees, absent)
        sides = np.where(wanted == EITHER, actual_sides(trees), wanted) * ~dropped
        moved = (sides != state.sides).mean() >= SETTLED
        if not moved and (state.morphs or i != closest[0]):
            return state
        pairing = morphs.pairing(state.aligned.pairing)
        links = _align_arranged(pairing, to_sides(trees, wanted), dropped, sources[i].source.name, align)
        by_morph = replace(state.aligned, pairing=pairing).relinked(links, morphs.sentences, run.word_list)
        by_word = state.aligned.relinked(morphs.word_links(links, pairing), target, run.word_list)
        # Between close languages endings match too, and whole words align better than morphs.
        return _Arranged(
            by_word if moved or fit(by_word) > fit(state.aligned) else state.aligned, sides, by_morph
        )

    for number in range(MOST_ROUNDS):
        with stage("infer the grammar", run.seconds):
            inferred = infer_order([states[i].aligned for i in closest], rearranged=number > 0)
        grammar = inferred.overruled(stated)
        before, states = states, thread_map(partial(realign, grammar), range(len(states)), run.jobs)
        if all(old.aligned is new.aligned for old, new in zip(before, states, strict=True)):
            break
    best = states[closest[0]]
    assert best.morphs
    for more in (states[0].absent(), infer_clitics(best.morphs, morphs), stated):
        grammar = grammar.overruled(more)
    grammar = grammar.overruled(infer_particles(best.aligned, grammar.order)).overruled(stated)
    finished = thread_map(lambda state: obey_grammar(state.aligned, grammar, target, run), states, run.jobs)
    if best.aligned is not sources[closest[0]]:
        finished[closest[0]] = replace(
            finished[closest[0]], split=morphs.partly_joined(best.morphs.projection)
        )
    return finished


def _align_arranged(pairing: Pairing, order: Array, dropped: Array, name: str, align: Aligner) -> Links:
    """Align with the source words in this `order`, but for the `dropped`. The links index the usual order."""
    source, words = pairing.bitext.source, pairing.source_words
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order))
    units = np.lexsort((ranks[words], source.rows))
    units = units[~dropped[words[units]]]
    arranged = Text(offsets_of(np.bincount(source.rows[units], minlength=len(source))), source.words[units])
    bitext = replace(pairing.bitext, source=arranged)
    links = align(name, bitext)
    return replace(links, source=source.positions[units[links.words(bitext)[0]]]).in_order()


def obey_grammar(aligned: AlignedSource, grammar: Grammar, target: Treebank, run: Run) -> AlignedSource:
    """Project again, with particles annotated by the grammar, and no edge against a side that was stated."""
    if grammar.particles:
        is_particle = target.form.map(fold).among(*(word for word, _, _ in grammar.particles))
        links = aligned.links.keep(~is_particle[aligned.words(aligned.links)[1]])
        aligned = aligned.relinked(links, target, run.word_list)
        aligned = replace(aligned, projection=with_particles(aligned.projection, grammar.particles))
    trees = run.grammar.constrain(aligned.projection.treebank)
    confidence = aligned.projection.edge_confidence * (trees.head >= 0)
    projection = replace(aligned.projection, treebank=trees, edge_confidence=confidence)
    return replace(aligned, projection=projection, grammar=grammar)
