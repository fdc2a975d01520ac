"""The word types whose tags are most worth checking, written as a word list."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corpora.formats.sheet import as_text, write_sheet
from corpora.io.files import PathLike
from corpora.ragged import Array
from corpora.spelling import fold, is_punctuation, lower_case
from corpora.text import Column
from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.evidence.word_list import WordList
from projector.evidence.word_list_files import COLUMNS

WORDS = 200
_PARTS = 40
_UNLINKED = 0.3  # how much a word without a link counts, beside one whose link disagrees
_LEAST_SHARE = 0.2  # of a word's occurrences, for a tag to be listed
_CONTEXT = 4


def spread_counts(types: Column) -> Array:
    """Each type's count, lowered if it keeps to a few parts of the text (Rosengren's adjusted frequency).

    That is a better guess at its frequency in other texts.
    """
    cells = types.ids * np.int64(_PARTS) + np.arange(len(types)) * _PARTS // len(types)
    cells, counts = np.unique(cells, return_counts=True)
    return np.bincount(cells // _PARTS, np.sqrt(counts), len(types.vocabulary)) ** 2 / _PARTS


@dataclass(frozen=True)
class Word:
    word: str
    tags: str
    count: int
    example: str


def words_to_check(
    draft: Annotation, projected: Sequence[tuple[float, Column]], word_list: WordList
) -> list[Word]:
    """The most errors expected in new text first. `projected` holds each source's weight and tags."""
    trees = draft.treebank
    types = lower_case(trees.form).compact()

    def total(values: Array) -> Array:
        return np.bincount(types.ids, values, len(types.vocabulary))

    counts = types.counts()
    linked = np.sum([weight * total(~tags.among("_")) for weight, tags in projected], 0)
    agreeing = np.sum([weight * total(tags.equals(trees.upos)) for weight, tags in projected], 0)
    doubt = total(1 - draft.tag_confidence) / counts + (linked - agreeing) / (linked + 1)
    merit = spread_counts(types) * (doubt + _UNLINKED * (1 - linked / counts))
    wanted = np.array([not is_punctuation(w) and fold(w) not in word_list.tags for w in types.vocabulary])
    order = np.argsort(-merit, kind="stable")
    chosen = order[wanted[order]][:WORDS]
    places = np.flatnonzero(np.isin(types.ids, chosen))
    ids = types.ids[places]
    return [_described(types.vocabulary[i], trees, places[ids == i]) for i in chosen.tolist()]


def _described(word: str, trees: Treebank, places: Array) -> Word:
    counts = trees.upos[places].counts()
    tags = [tag for tag in np.argsort(-counts, kind="stable") if counts[tag] >= _LEAST_SHARE * counts.max()]
    typical = places[trees.upos.ids[places] == tags[0]]
    place = typical[len(typical) // 2]
    sentence = trees.span(trees.rows[place])
    around = trees.form[max(place - _CONTEXT, sentence.start) : min(place + _CONTEXT + 1, sentence.stop)]
    return Word(
        word, " ".join(trees.upos.vocabulary[t] for t in tags), len(places), " ".join(around.strings())
    )


def write_words(path: PathLike, words: Sequence[Word], glosses: dict[str, str]) -> None:
    """The aligner's gloss is only a note: in the gloss column it would come back as the linguist's word."""
    rows = [
        (as_text(w.word), w.tags, "", "", as_text(glosses.get(fold(w.word), "")), w.count, as_text(w.example))
        for w in words
    ]
    write_sheet(path, (*COLUMNS, "linked to", "count", "example"), *zip(*rows, strict=True))
