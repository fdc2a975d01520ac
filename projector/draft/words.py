"""The word types whose tags are most worth checking, written as a word list."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corpora.formats.sheet import escape_formula, write_sheet
from corpora.io.files import PathLike
from corpora.ragged import Array
from corpora.spelling import fold, is_punctuation, lower_case
from corpora.text import Column
from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.evidence.word_list import WordList
from projector.evidence.word_list_files import COLUMNS

WORDS = 200
_PARTS = 40  # into which the text is cut, to see how evenly a word is spread
_UNLINKED = 0.3  # how much a word without a link counts, beside one whose link disagrees
_LEAST_SHARE = 0.2  # of a word's occurrences, for a tag to be listed
_CONTEXT = 4  # words on each side in the example


def adjusted_frequency(types: Column) -> Array:
    """Each type's count, lowered if it keeps to a few parts of the text (Rosengren's adjusted frequency).

    That is a better guess at its frequency in other texts.
    """
    cells = types.ids * np.int64(_PARTS) + np.arange(len(types)) * _PARTS // len(types)
    cells, counts = np.unique(cells, return_counts=True)
    return np.bincount(cells // _PARTS, np.sqrt(counts), len(types.vocabulary)) ** 2 / _PARTS


@dataclass(frozen=True)
class Word:
    """A row of words.tsv."""

    word: str
    tags: str
    count: int
    example: str


def words_to_check(
    draft: Annotation, projected: Sequence[tuple[float, Column]], word_list: WordList
) -> list[Word]:
    """Choose the words to check, those with the most errors expected in new text first.

    `projected` holds each source's weight and projected tags.
    """
    trees = draft.treebank
    types = lower_case(trees.form).compact()

    def total(values: Array) -> Array:
        return np.bincount(types.ids, values, len(types.vocabulary))

    counts = types.counts()
    linked = np.sum([weight * total(~tags.among("_")) for weight, tags in projected], 0)
    agreeing = np.sum([weight * total(tags.equals(trees.upos)) for weight, tags in projected], 0)
    doubt = total(1 - draft.tag_confidence) / counts + (linked - agreeing) / (linked + 1)
    priority = adjusted_frequency(types) * (doubt + _UNLINKED * (1 - linked / counts))
    wanted = np.array([not is_punctuation(w) and fold(w) not in word_list.tags for w in types.vocabulary])
    order = np.argsort(-priority, kind="stable")
    chosen = order[wanted[order]][:WORDS]
    places = np.flatnonzero(np.isin(types.ids, chosen))
    ids = types.ids[places]
    return [_describe(types.vocabulary[i], trees, places[ids == i]) for i in chosen.tolist()]


def _describe(word: str, trees: Treebank, places: Array) -> Word:
    counts = trees.upos[places].counts()
    tags = [tag for tag in np.argsort(-counts, kind="stable") if counts[tag] >= _LEAST_SHARE * counts.max()]
    typical = places[trees.upos.ids[places] == tags[0]]
    place = typical[len(typical) // 2]
    sentence = trees.span(trees.rows[place])
    around = trees.form[max(place - _CONTEXT, sentence.start) : min(place + _CONTEXT + 1, sentence.stop)]
    names = " ".join(trees.upos.vocabulary[tag] for tag in tags)
    return Word(word, names, len(places), " ".join(around.strings()))


def write_words(path: PathLike, words: Sequence[Word], glosses: dict[str, str]) -> None:
    """Write the words as a word list.

    The aligner's gloss goes in a column of notes. In the gloss column, it would be read back as the
    linguist's own.
    """
    rows = [
        (
            escape_formula(w.word),
            w.tags,
            "",
            "",
            escape_formula(glosses.get(fold(w.word), "")),
            w.count,
            escape_formula(w.example),
        )
        for w in words
    ]
    write_sheet(path, (*COLUMNS, "linked to", "count", "example"), *zip(*rows, strict=True))
