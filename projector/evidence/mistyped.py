"""Finding mistyped tags and relations in a UD treebank, before a model learns them."""

import logging
from dataclasses import replace

import numpy as np

from corpora.io.files import PathLike
from corpora.ragged import Array
from corpora.text import Column
from corpora.treebank import Treebank
from projector.ud.labels import RELATIONS, UPOS, universal

# Labels outside UD count as typos up to this number or share of the words. More are taken to be meant.
_TYPOS, _TYPO_SHARE = 3, 0.01
_NEARLY_UD = 0.95  # the share of words with UD's labels, above which the others are worth a warning

_log = logging.getLogger(__name__)


def _outside_ud(upos: Column, deprel: Column) -> tuple[Array, Array]:
    """Which words have a tag, and which a relation, that UD lacks."""
    return ~upos.among("_", *UPOS), ~deprel.map(universal).among("_", *RELATIONS)


def fix_mistyped_labels(trees: Treebank, path: PathLike | None) -> Treebank:
    """Mend the letter case of a UD treebank's labels, and make its few labels outside UD unknown.

    A model would spread such a label, and would not repair its trees. A treebank in another standard stays as
    it is.
    """
    given = _outside_ud(trees.upos, trees.deprel)
    if not any(mask.any() for mask in given):
        return trees
    upos, deprel = trees.upos.map(str.upper), trees.deprel.where(given[1], trees.deprel.map(str.lower))
    bad_tags, bad_relations = _outside_ud(upos, deprel)
    words = np.flatnonzero(bad_tags | bad_relations)
    if max(mask.mean() for mask in given) > 0.5 or len(words) > max(_TYPOS, (1 - _NEARLY_UD) * trees.size):
        return trees
    typos = len(words) <= max(_TYPOS, _TYPO_SHARE * trees.size)
    if len(words):
        labels = dict.fromkeys(trees.upos[bad_tags].strings() + trees.deprel[bad_relations].strings())
        row = int(trees.rows[words[0]])
        outcome = "was read as unknown" if typos else "will be learnt, and then no tree is repaired"
        _log.warning(
            f"{path or 'treebank'}: {', '.join(list(labels)[:10])} is no UD label, and {outcome}; "
            f"it first stands in sentence {trees.comment(row, 'sent_id') or row + 1}"
        )
    if not typos:
        return trees
    return replace(trees, upos=upos.where(bad_tags, "_"), deprel=deprel.where(bad_relations, "_"))
