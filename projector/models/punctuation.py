"""Attaching punctuation by UD's rule, which holds in every language.

A mark goes to the highest word of the dependent unit that it sets off, a mark between conjuncts to the
second one, and paired marks to the head of what they enclose. No edge is crossed.

Transferred models use the rule, because links between marks are unreliable. `train` learns punctuation like
any other word, because treebanks have habits of their own.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import regex

from corpora.jit import kernel
from corpora.ragged import Array
from corpora.spelling import is_punctuation
from corpora.text import Column
from corpora.treebank import ROOT, Treebank
from projector.ud.labels import universal

OTHER, COMMA, OPENING, CLOSING, QUOTE = range(5)
# Typewriter stand-ins count too: "`", "<" and ">" for quotes.
_KINDS = regex.compile(r"([,،、，])|([[\p{Ps}¿¡]--[„‚]]|<<?)|(\p{Pe}|>>?)|([\p{Quotation_Mark}`]+)", regex.V1)
_SET_OFF = ("conj", "parataxis", "appos", "advcl", "ccomp", "acl", "csubj", "vocative", "discourse", "list")


def tag_punctuation_by_spelling(scores: Array, tags: Sequence[str], forms: Column) -> Array:
    """Change a tagger's scores in place, so that marks are PUNCT and words are not.

    The tagger cannot learn this for marks that its training text lacks, and a Bible lacks many.
    """
    if "PUNCT" in tags:
        forms = forms.compact()
        words = forms.apply(lambda form: form.isalnum() or any(map(str.isalpha, form)), int)
        scores[:, tags.index("PUNCT")] += 50 * (forms.apply(is_punctuation, int) - words)
    return scores


def _kind(form: str) -> int:
    match = _KINDS.fullmatch(form)
    return match and match.lastindex or OTHER


@kernel
def _partners(marks: Array, kinds: Array) -> Array:
    """The other half of each paired mark, or -1."""
    partners = np.full(len(marks), -1)
    waiting, depth = np.empty(len(marks), np.int64), 0
    for word, kind in enumerate(kinds):
        if not marks[word] or kind < OPENING:
            continue
        if depth and kind != OPENING and (kinds[waiting[depth - 1]] == QUOTE) == (kind == QUOTE):
            depth -= 1
            partners[word], partners[waiting[depth]] = waiting[depth], word
        elif kind != CLOSING:
            waiting[depth] = word
            depth += 1
    return partners


@kernel
def _spine(parents: Array, edge: Array, word: int, step: int, out: Array) -> int:
    """The words that a mark beside `word` can reach, lowest first. `edge` is where each subtree ends."""
    count, node = 0, word
    while 0 <= node < len(parents) and (node - word) * step <= 0:
        out[count] = node
        count += 1
        if edge[node] != word:
            break
        node = parents[node]
    return count


@kernel
def _attach(parents: Array, marks: Array, kinds: Array, set_off: Array, conjuncts: Array) -> None:
    """Fill in the marks' parents in one sentence, whose other words form a tree."""
    n = len(parents)
    starts, ends = np.arange(n), np.arange(n)
    for word in range(n):
        node = -1 if marks[word] else parents[word]
        while node >= 0:
            starts[node], ends[node] = min(starts[node], word), max(ends[node], word)
            node = parents[node]
    partners, opened = _partners(marks, kinds), np.zeros(n, np.bool_)
    lefts, rights = np.empty(n, np.int64), np.empty(n, np.int64)
    before, after, left, right, reached = -1, -1, 0, 0, 0
    for word in range(n):
        if not marks[word]:
            before = word
            continue
        if after < word:  # a new run of marks
            after = word
            while after < n and marks[after]:
                after += 1
            left, right = _spine(parents, ends, before, 1, lefts), _spine(parents, starts, after, -1, rights)
            reached = 0
        # Places count up the left spine and then down the right one; marks in a run must keep that order.
        partner = partners[word]
        closed = left - (left > 0 and ends[lefts[left - 1]] != before)
        begun = right - (right > 0 and starts[rights[right - 1]] != after)
        if partner > after:
            height = 0
            while height + 1 < right and rights[height + 1] < partner:
                height += 1
            place = left + right - 1 - height
        elif 0 <= partner < before:
            place = 0
            while place + 1 < left and lefts[place + 1] > partner:
                place += 1
        elif not right or not left:
            place = max(left - 1, 0)
        else:
            place = closed - 1 if closed and (closed == left or not begun) else left + right - begun
            if begun and set_off[rights[begun - 1]] and not (closed == left and set_off[lefts[left - 1]]):
                place = left + right - begun
            if kinds[word] == COMMA and not (begun and conjuncts[rights[begun - 1]]):
                for height in range(closed):
                    if opened[lefts[height]] and not conjuncts[lefts[height]] and place < left:
                        place = height
        reached = min(max(place, reached), left + right - 1)
        parents[word] = lefts[reached] if reached < left else rights[left + right - 1 - reached]
        opened[parents[word]] |= reached >= left and kinds[word] == COMMA


@kernel
def _attach_all(
    offsets: Array, heads: Array, marks: Array, kinds: Array, set_off: Array, conjuncts: Array
) -> Array:
    parents = heads.astype(np.int64) - 1
    for sentence in range(len(offsets) - 1):
        span = slice(offsets[sentence], offsets[sentence + 1])
        _attach(parents[span], marks[span], kinds[span], set_off[span], conjuncts[span])
    return (parents + 1).astype(np.int32)


def punctuation_mask(treebank: Treebank) -> Array:
    """Which words the rule attaches: punctuation, but not the first word of a sentence that has no other."""
    marks = treebank.upos.among("PUNCT")
    alone = treebank.sums(marks) == treebank.lengths
    return marks & ~(alone[treebank.rows] & (treebank.positions == 0))


def attach_punctuation(treebank: Treebank, marks: Array) -> Treebank:
    """Attach the `marks` to the labelled trees that the other words form."""
    relations = treebank.deprel.map(universal)
    kinds, set_off = treebank.form.compact().apply(_kind, np.int64), relations.among(*_SET_OFF)
    heads = np.where(marks, ROOT, treebank.head).astype(np.int32)
    head = _attach_all(treebank.offsets, heads, marks, kinds, set_off, relations.among("conj"))
    return replace(treebank, head=head, deprel=treebank.deprel.where(marks, "punct"))
