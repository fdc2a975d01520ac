"""What a conversion changed, and where it was least sure."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from corpora.tokenize.spans import matching_words
from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation


@dataclass(frozen=True)
class Doubt:
    """The least certain word of a converted sentence."""

    sentence: str  # its sent_id, or its number
    word: int  # as in the ID column
    form: str
    probability: float


def _tally(kind: str, old: Column, new: Column, chosen: Array) -> Counter[str]:
    pairs = Counter(zip(old[chosen].strings(), new[chosen].strings(), strict=True))
    return Counter({f"{kind} {a}" if a == b else f"{kind} {a} -> {b}": n for (a, b), n in pairs.items()})


def count_changes(old: Treebank, new: Treebank) -> Counter[str]:
    """How many words had each change: of tag, of relation, of head and perhaps relation, or of boundaries."""
    before = matching_words(new.text, old.text)
    kept, above = before >= 0, np.where(new.parents < 0, -1, before[new.parents])
    moved = (above != old.parents[before]) & ((above >= 0) | (new.parents < 0))
    tags, relations = old.upos[before], old.deprel[before]
    return (
        _tally("tag", tags, new.upos, kept & ~tags.equals(new.upos))
        + _tally("relation", relations, new.deprel, kept & ~moved & ~relations.equals(new.deprel))
        + _tally("new head for", relations, new.deprel, kept & moved)
        + _tally("joined or split as", new.upos, new.upos, ~kept)
    )


def least_certain_words(converted: Annotation) -> list[Doubt]:
    """The least certain word of each sentence, the least certain sentence first."""
    trees, chances = converted.treebank, converted.tag_confidence * converted.edge_confidence
    words = np.lexsort((chances, trees.rows))[trees.offsets[:-1]]
    forms = trees.form[words].strings()
    numbers = (trees.positions[words] + 1).tolist()
    names = [trees.comment(row, "sent_id") or str(row + 1) for row in range(len(trees))]
    found = map(Doubt, names, numbers, forms, chances[words].tolist())
    return sorted(found, key=lambda doubt: doubt.probability)
