"""What tags show of a word's phrase and clause, before there is a tree."""

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array
from corpora.text import Column
from projector.learning.words import Words

_CLAUSE_BREAKS = ("CCONJ", "SCONJ", "PUNCT")  # a clause is taken to run from one of these to the next
_MODIFIERS = ("ADJ", "ADV", "DET", "NUM", "PART")
_PHRASE_WORDS, _CLAUSE_WORDS = 6, 30  # how far to look


@kernel
def _nearest(neighbour: Array, wanted: Array, blocking: Array, reach: int) -> Array:
    """Follow `neighbour` to the first wanted word, unless a blocking one or too many come before it."""
    found = np.full(len(neighbour), -1)
    for word in range(len(neighbour)):
        other = neighbour[word]
        for _ in range(reach):
            if other < 0 or wanted[other] or blocking[other]:
                found[word] = other if other >= 0 and wanted[other] else -1
                break
            other = neighbour[other]
    return found


def _counts_around(counted: Array, starts: Array) -> tuple[Array, Array]:
    """How many counted words, up to 2, stand before and after each word in its stretch."""
    stretch, running = np.cumsum(starts) - 1, np.cumsum(counted) - counted
    bounds = np.append(running[starts], counted.sum())
    return np.minimum(running - bounds[stretch], 2), np.minimum(bounds[stretch + 1] - running - counted, 2)


def with_tags(words: Words, tags: Column) -> Words:
    """Add the column `upos`, and the atoms that describe each word's phrase and clause.

    Stored templates use these names. `opener` and `closer` point at the adposition, conjunction or
    punctuation that bounds the word's phrase on the left and on the right. `left_pivot` and `right_pivot`
    point at the nearest verb, conjunction or punctuation, and `left_anchor` and `right_anchor` at the nearest
    word that is no modifier. `lead` points at the first word after the last punctuation. `predicates` says on
    which sides of the word its clause has verbs and auxiliaries.
    """
    left, right, first = words.pointers["prev"], words.pointers["next"], words.text.positions == 0
    cuts, verbs, auxiliaries = tags.among(*_CLAUSE_BREAKS), tags.among("VERB"), tags.among("AUX")
    boundaries, heads = cuts | tags.among("ADP", "PART"), verbs | tags.among("NOUN")
    pivots, anchors, nothing = cuts | verbs | auxiliaries, ~tags.among(*_MODIFIERS), np.zeros(len(tags), bool)
    verbs_before, verbs_after = _counts_around(verbs, first)
    predicates = (*_counts_around(verbs, first | cuts), *_counts_around(auxiliaries, first | cuts))
    leads = first | tags.among("PUNCT")[left]
    return words.with_columns(
        upos=tags,
        verbs_before=verbs_before,
        verbs_after=verbs_after,
        predicates=np.packbits(np.stack(predicates) > 0, 0)[0],
        nominals_before=_counts_around(tags.among("NOUN", "PROPN", "PRON"), first | cuts | verbs)[0],
    ).with_pointers(
        opener=_nearest(left, boundaries, heads, _PHRASE_WORDS),
        closer=_nearest(right, boundaries, heads, _PHRASE_WORDS),
        left_pivot=_nearest(left, pivots, nothing, _CLAUSE_WORDS),
        right_pivot=_nearest(right, pivots, nothing, _CLAUSE_WORDS),
        left_anchor=_nearest(left, anchors, nothing, _CLAUSE_WORDS),
        right_anchor=_nearest(right, anchors, nothing, _CLAUSE_WORDS),
        lead=np.flatnonzero(leads)[np.cumsum(leads) - 1],
    )
