"""What the UD validator asks of tags and relations at level 3, as tables over `UPOS` and `RELATIONS`."""

from collections.abc import Collection

import numpy as np
import regex

from corpora.ragged import Array
from corpora.text import Column
from projector.ud.labels import RELATIONS, UPOS, universal


def _tags_but(*tags: str) -> tuple[str, ...]:
    return tuple(tag for tag in UPOS if tag not in (*tags, "PUNCT"))


_NEVER_MARKERS = ("PROPN", "ADJ", "PRON", "DET", "NUM", "AUX")
_TAGS_OF = dict.fromkeys(RELATIONS, _tags_but()) | {
    "det": ("DET", "PRON"),
    "nummod": ("NUM", "NOUN", "SYM"),
    "advmod": ("ADV", "ADJ", "CCONJ", "DET", "PART", "SYM"),
    "expl": ("PRON", "DET", "PART"),
    "aux": ("AUX",),
    "cop": ("AUX", "PRON", "DET", "SYM"),
    "case": _tags_but(*_NEVER_MARKERS),
    "mark": _tags_but(*_NEVER_MARKERS, "NOUN", "INTJ"),
    "cc": _tags_but(*_NEVER_MARKERS, "NOUN", "INTJ", "VERB"),
    "fixed": _tags_but("PROPN"),
    "punct": ("PUNCT",),
    "root": UPOS,
    "goeswith": (),  # would need the columns of both halves of a misspelt word rewritten
}
_UNDER_FIXED = ("reparandum", "conj", "punct")
_UNDER_AUXILIARY = (*_UNDER_FIXED, "fixed", "cc")
_UNDER_MARKER = (*_UNDER_AUXILIARY, "advmod", "obl")
_CHILDREN_OF: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("aux", "cop"), _UNDER_AUXILIARY),
    **dict.fromkeys(("case", "mark", "clf"), _UNDER_MARKER),
    "det": (*_UNDER_MARKER, "det", "case", "clf", "flat", "compound", "discourse", "parataxis"),
    "cc": (*_UNDER_FIXED, "fixed"),
    "fixed": _UNDER_FIXED,
    "punct": (),
}
_EXTERNAL_TAG = regex.compile(r"(?:^|\|)ExtPos=(\w+)")

# [tag, relation]; the last row is for a tag of -1, which is unknown.
FITS = np.array([[tag in _TAGS_OF[r] for r in RELATIONS] for tag in UPOS] + [[True] * len(RELATIONS)])
# [a head's relation, its dependent's]
GOVERNS = np.array([np.isin(RELATIONS, _CHILDREN_OF.get(r, RELATIONS)) for r in RELATIONS])
# A nominal with one of `ARGUMENTS` takes nmod, not obl, unless a `CLAUSAL` dependent makes it a predicate.
NOMINALS = np.isin(UPOS, ("NOUN", "PROPN", "PRON"))
ARGUMENTS = np.isin(RELATIONS, ("nsubj", "obj", "iobj", "obl", "vocative", "dislocated", "expl", "nmod"))
CLAUSAL = np.isin(RELATIONS, ("cop", "nsubj", "csubj"))


def is_ud(tags: Collection[str], labels: Collection[str]) -> bool:
    """Whether these are the labels of UD version 2, so that its rules apply."""
    return set(tags) <= set(UPOS) and set(map(universal, labels)) <= set(RELATIONS)


def fits(upos: Column, deprel: Column) -> Array:
    """Which words have a tag that their relation allows. A relation that is not UD's allows any tag."""
    relations = deprel.map(universal).index(RELATIONS)
    return FITS[upos.index(UPOS), relations] | (relations < 0)


def external_tags(feats: Column) -> Column:
    """ExtPos, the tag of the expression that a word heads, which must fit its relation too."""
    return feats.map(lambda cell: match[1] if (match := _EXTERNAL_TAG.search(cell)) else "_")


def without_attribute(column: Column, name: str) -> Column:
    """FEATS or MISC without the attribute `name`."""
    prefix = name + "="
    return column.map(lambda cell: "|".join(a for a in cell.split("|") if not a.startswith(prefix)) or "_")


def sole_role(label: str) -> int:
    """1 for a subject and 2 for an object, of which a word has one at most; otherwise 0."""
    if label.endswith("subj:outer"):
        return 0
    return {"nsubj": 1, "csubj": 1, "obj": 2}.get(universal(label), 0)
