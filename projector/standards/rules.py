"""Exact rules between content words as heads, as in UD, and function words as heads.

A promoted function word takes over its host's head and relation, and the host hangs on it as `casecomp`,
`markcomp`, `auxcomp` or `copcomp`. Several function words form a chain, with the nearest one lowest.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpora.ragged import Array
from corpora.treebank import ROOT, Treebank
from projector.ud.labels import universal

RELATIONS = ("case", "mark", "aux", "cop")
_COMPLEMENT = "comp"
_OWN = ":own"  # marks what depended on the function word itself, and so does not go back to the host
_WORD_PARTS = ("fixed", "goeswith")  # these never move, and need no mark


def _complement(deprel: str) -> str:
    relation, colon, subtype = deprel.partition(":")
    return relation + _COMPLEMENT + colon + subtype


def function_heads(treebank: Treebank, relations: Sequence[str] = RELATIONS) -> Treebank:
    """Promote function words. Each takes the dependents that lie beyond it, whose edges would cross."""
    parents, index, kinds = treebank.parents, np.arange(treebank.size), treebank.deprel.map(universal)
    functional, movable = kinds.among(*relations), (parents >= 0) & ~kinds.among(*_WORD_PARTS)
    promoted = functional & (parents >= 0) & ~functional[parents]
    moved, above, top = parents.copy(), np.full(treebank.size, -1), index.copy()
    waiting = index[promoted][np.argsort(np.abs(index - parents)[promoted], kind="stable")]
    while len(waiting):
        hosts, nearest = np.unique(parents[waiting], return_index=True)
        function = np.full(treebank.size, -1)
        function[hosts] = above[top[hosts]] = waiting[nearest]
        top[hosts] = waiting[nearest]
        between = function[parents]
        beyond = movable & (between >= 0) & ((index - between) * (between - parents) > 0)
        moved[beyond] = between[beyond]
        waiting = np.delete(waiting, nearest)
    host, inner = np.where(promoted, parents, index), above >= 0
    deprel = treebank.deprel.where(movable & promoted[parents], treebank.deprel.map(lambda name: name + _OWN))
    deprel = deprel[host].where(inner, treebank.deprel.map(_complement)[above])
    roots = ~inner & (treebank.head[host] == ROOT)
    return replace(treebank.with_parents(np.where(inner, above, moved[host]), roots), deprel=deprel)


def _chain_ends(step: Array) -> Array:
    """Where each word gets by following `step`, in which the end of a chain points at itself."""
    for _ in range(len(step).bit_length()):
        step = step[step]
    return step


def content_heads(treebank: Treebank, relations: Sequence[str] = RELATIONS) -> Treebank:
    """Undo `function_heads`. Where a parser gave a word several complements, the later ones are `dep`."""
    parents, index, kinds = treebank.parents, np.arange(treebank.size), treebank.deprel.map(universal)
    complements = kinds.among(*map(_complement, relations)) & (parents >= 0)
    functions, first = np.unique(parents[complements], return_index=True)
    below, above = index.copy(), index.copy()
    below[functions] = index[complements][first]
    above[below[functions]] = functions
    host, top, demoted = _chain_ends(below), _chain_ends(above), below != index
    stays = treebank.deprel.apply(lambda name: name.endswith(_OWN)) | kinds.among(*_WORD_PARTS)
    moved = np.where(stays | (parents < 0), parents, host[parents])
    deprel = treebank.deprel.map(lambda name: name.removesuffix(_OWN)).where(complements, "dep")[top]
    deprel = deprel.where(demoted, treebank.deprel.map(lambda name: name.replace(_COMPLEMENT, "", 1))[below])
    roots = ~demoted & (treebank.head[top] == ROOT)
    return replace(treebank.with_parents(np.where(demoted, host, moved[top]), roots), deprel=deprel)


RULES = {"function-head": function_heads, "content-head": content_heads}
