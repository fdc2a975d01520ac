"""Pairing the verses of two texts."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from corpora.document import Document
from corpora.errors import InputError
from corpora.limits import MAX_PAIR
from corpora.ragged import Array
from corpora.text import Bitext


@dataclass(frozen=True, eq=False)
class Pairing:
    bitext: Bitext
    source_words: Array  # for each word of the bitext, its index among the words of its document
    target_words: Array
    source_verses: list[tuple[int, ...]]  # for each pair, its rows in the document
    target_verses: list[tuple[int, ...]]
    labels: list[str]
    report: dict[str, Any]


def pair(source: Document, target: Document) -> Pairing:
    if not source.verses.keyed and len(source.keys) != len(target.keys):
        raise InputError(
            f"has {len(target.keys)} lines, but {source.path} has {len(source.keys)}", target.path
        )
    rows = {key: i for i, key in enumerate(source.keys)}
    both = np.array([(rows[key], j) for j, key in enumerate(target.keys) if key in rows]).reshape(-1, 2)
    if not len(both):
        raise InputError(f"shares no verse with {source.path}", target.path)
    lengths = np.stack([source.text.lengths[both[:, 0]], target.text.lengths[both[:, 1]]])
    s, t = both[(lengths.min(0) > 0) & (lengths.max(0) <= MAX_PAIR)].T
    counts = {"source_verses": len(source.keys), "target_verses": len(target.keys), "pairs": len(s)}
    counts |= {"merged": 0, "repaired": 0, "left_out": 0}
    return Pairing(
        Bitext(source.text.take(s), target.text.take(t)),
        source.text.select(s)[1],
        target.text.select(t)[1],
        list(zip(s.tolist(), strict=True)),
        list(zip(t.tolist(), strict=True)),
        [target.keys[j] for j in t],
        {
            "counts": counts,
            "reasons": {},
            "merged": [],
            "repaired": [],
            "left_out": [],
            "suspect_chapters": [],
        },
    )
