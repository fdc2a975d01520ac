"""Inferring on which side of its head each relation stands in the target.

An aligner prefers links that keep the source's order, so counting all projected edges would mostly show that
order again. Content words are therefore counted only across links that their spelling alone would give, and
function words by what they add to the words around their head's translation.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from corpora.ragged import Array
from corpora.spelling import fold
from corpora.text import Column
from projector.evidence.grammar import AFTER, BEFORE, Grammar, side_of
from projector.evidence.grammar_files import ORDERED_RELATIONS
from projector.projection.aligned import AlignedSource
from projector.ud.labels import FUNCTION_RELATIONS, HEAD_FIRST

FIXED_SHARE = 0.65  # of the evidence, for a side to count as the relation's own
_LEAST_EVIDENCE = 4.0
_LEAST_LINKS, _LEAST_SHARE = 3, 0.25  # between two words, and of the target word's, for a lexical link
_TYPE_WEIGHT = 0.7  # each edge counts 1 / n ** this, where its dependent has n: "other" must not decide amod
_BIAS = 0.5  # the share of a difference from the source's order that links are taken to hide
_WINDOW, _DECAY = 3, 0.6  # words beside a head, and the weight that each further one keeps
_FUNCTION_WORDS, _LEAST_USES = 12, 30  # the commonest of each relation are looked at, if they are that common
_LEAST_GAIN, _CLEAR_LEAD = 0.02, 1.5  # nats per use, and times the other side's, for a word to have a side

Tally = dict[str, Array]  # for each key of `Sides`: the evidence, and how much of it is for `AFTER`


def infer_order(sources: Sequence[AlignedSource], rearranged: bool) -> Grammar:
    """Infer the side of each relation, and of each common function word.

    Unless the sources were `rearranged` for these links, their own order is discounted.
    """
    tally: Tally = defaultdict(lambda: np.zeros(2))
    for aligned in sources:
        _count_content_words(aligned, 0 if rearranged else _BIAS, tally)
        _count_function_words(aligned, tally)
    shares = {key: after / weight for key, (weight, after) in tally.items() if weight >= _LEAST_EVIDENCE}
    order = dict.fromkeys(HEAD_FIRST, AFTER) | {key: side_of(x, FIXED_SHARE) for key, x in shares.items()}
    evidence = dict.fromkeys(HEAD_FIRST, "as UD has it in every language")
    evidence |= {
        key: f"{1 - x:.0%} of the evidence is for before, and {x:.0%} for after" for key, x in shares.items()
    }
    return Grammar(order, evidence=evidence, shares=shares)


def _count_content_words(aligned: AlignedSource, bias: float, tally: Tally) -> None:
    source, target = aligned.parsed.treebank, aligned.projection.treebank
    words = source.form.map(fold)
    image = _images(source.size, *_lexical_links(aligned, words.map(lambda word: word[:6])))
    here, head = image[:-1], image[source.parents]
    usable = (here >= 0) & (head >= 0) & (target.rows[here] == target.rows[head])
    usable &= aligned.parsed.edge_confidence > 0.5
    for relation in sorted(set(ORDERED_RELATIONS) - {*FUNCTION_RELATIONS, *HEAD_FIRST}):
        if len(edges := np.flatnonzero(usable & source.deprel.among(relation))):
            weights = words[edges].counts()[words.ids[edges]] ** -_TYPE_WEIGHT
            found, given = (
                np.average(x, weights=weights)
                for x in (here[edges] > head[edges], edges > source.parents[edges])
            )
            tally[relation] += weights.sum() * np.array([1, np.clip(found + bias * (found - given), 0, 1)])


def _lexical_links(aligned: AlignedSource, stems: Column) -> tuple[Array, Array]:
    """The links between usual translations that each occur once in their sentence, whatever their places."""
    there, here = aligned.words(aligned.sure_links)
    target = aligned.projection.treebank
    words = target.form.map(fold)
    together = _occurrences(stems.ids[there], words.ids[here])
    usual = (together >= _LEAST_LINKS) & (together > _LEAST_SHARE * words.counts()[words.ids[here]])
    single = _occurrences(aligned.parsed.treebank.rows, stems.ids)[there] == 1
    kept = usual & single & (_occurrences(target.rows, words.ids)[here] == 1)
    return there[kept], here[kept]


def _occurrences(first: Array, second: Array) -> Array:
    """How often each item's pair of numbers occurs."""
    _, kinds, counts = np.unique(
        first.astype(np.int64) << 32 | second, return_inverse=True, return_counts=True
    )
    return counts[kinds]


def _images(size: int, there: Array, here: Array) -> Array:
    """Each source word's target word or -1, and a last -1 that answers for a missing head."""
    image = np.full(size + 1, -1)
    image[there] = here
    return image


def _count_function_words(aligned: AlignedSource, tally: Tally) -> None:
    """Give each function word the side on which some target word is most often added by it."""
    source, target = aligned.parsed.treebank, aligned.projection.treebank
    image = _images(source.size, *aligned.words(aligned.sure_links))
    words, neighbours = source.form.map(fold), target.form.map(fold)
    # An article stands beside a noun for reasons of its own, so it is evidence only for other articles.
    counted = ~target.upos.among("PUNCT", "DET"), ~target.upos.among("PUNCT")

    def around(heads: Array, articles: bool) -> Array:
        """The weighted count of each target word before these heads' translations, and after them."""
        counts, centres = np.zeros((2, len(neighbours.vocabulary))), image[heads]
        for row, side in zip(counts, (BEFORE, AFTER), strict=True):
            for distance in range(1, _WINDOW + 1):
                places = (centres + side * distance).clip(0, target.size - 1)
                places = places[(target.rows[places] == target.rows[centres]) & counted[articles][places]]
                row += _DECAY ** (distance - 1) * neighbours[places].counts()
        return counts

    linked = image[:-1] >= 0
    by_tag = {tag: np.flatnonzero(linked & (source.upos.ids == tag)) for tag in np.unique(source.upos.ids)}
    usual = cache(lambda tag, articles: around(by_tag[tag], articles))
    for relation in FUNCTION_RELATIONS:
        uses = np.flatnonzero(source.deprel.among(relation) & (image[source.parents] >= 0))
        for word in np.argsort(-words[uses].counts(), kind="stable")[:_FUNCTION_WORDS]:
            heads = np.unique(source.parents[uses[words.ids[uses] == word]])
            if len(heads) < _LEAST_USES:
                break
            tag = source.upos[heads].counts().argmax()
            heads = heads[source.upos.ids[heads] == tag]
            seen = around(heads, relation == "det")
            expected = (
                np.maximum(usual(tag, relation == "det") - seen, 0.5)
                * len(heads)
                / max(len(by_tag[tag]) - len(heads), 1)
            )
            surplus = np.maximum(seen, expected)
            gains = (surplus * np.log((surplus + 1) / (expected + 1)) - surplus + expected).max(1) / len(
                heads
            )
            if gains.max() > max(_LEAST_GAIN, _CLEAR_LEAD * gains.min()):
                vote = len(heads) * np.array([1, gains.argmax()])
                tally[relation] += vote
                tally[f"{relation} {words.vocabulary[word]}"] += vote
