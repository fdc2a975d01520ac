"""Dictionaries that people read and write: the one that links imply, and a user's glossary."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aligners.links import Links
from corpora.errors import InputError
from corpora.formats.sheet import escape_formula, read_sheet, write_sheet
from corpora.io.files import PathLike
from corpora.ragged import Array
from corpora.spelling import lower_case
from corpora.text import Bitext, Column, Text

HEADER = ("word", "translation", "count", "probability", "reverse probability", "verse", "example")
_REMEDY = "write a word, a tab and its translation on each line"
_CONTEXT = 4  # words shown on each side in an example


@dataclass(frozen=True, eq=False)
class Dictionary:
    """An entry per linked pair of lower-cased words: by source word, the commonest translation first."""

    source: Column
    target: Column
    count: Array
    probability: Array  # of the translation, among the links of the word
    reverse: Array  # of the word, among the links of the translation
    pair: Array  # the sentence pair with the surest such link
    position: Array  # of the translation in that pair
    bitext: Bitext

    @classmethod
    def of(cls, bitext: Bitext, links: Links) -> "Dictionary":
        """Count the links that are likelier than not."""
        links = links.keep(links.probability > 0.5)
        source_words, target_words = links.words(bitext)
        source = lower_case(bitext.source.words)[source_words]
        target = lower_case(bitext.target.words)[target_words]
        codes = source.ids * np.int64(len(target.vocabulary)) + target.ids
        surest = np.argsort(-links.probability, kind="stable")
        _, first, count = np.unique(codes[surest], return_index=True, return_counts=True)
        examples = surest[first]
        order = np.lexsort((-count, source[examples].index(sorted(source.vocabulary))))
        examples, count = examples[order], count[order]
        shares = (count / side.counts()[side.ids[examples]] for side in (source, target))
        places = links.rows[examples], links.target[examples]
        return cls(source[examples], target[examples], count, next(shares), next(shares), *places, bitext)

    def __len__(self) -> int:
        return len(self.count)

    def examples(self) -> list[str]:
        """For each entry, the translation with a few words of context."""
        text = self.bitext.target
        words, start = text.words.strings(), text.offsets[self.pair]
        starts = start + np.maximum(self.position - _CONTEXT, 0)
        ends = start + np.minimum(self.position + _CONTEXT + 1, text.lengths[self.pair])
        return [" ".join(words[a:b]) for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]


def write_dictionary(path: PathLike, dictionary: Dictionary, keys: Sequence[str] | None = None) -> None:
    """Write TSV for a spreadsheet. `keys` names each sentence pair; without it they are numbered from 1."""
    verses = [keys[pair] if keys else str(pair + 1) for pair in dictionary.pair.tolist()]
    texts = dictionary.source.strings(), dictionary.target.strings(), verses, dictionary.examples()
    source, target, verses, examples = ([escape_formula(cell) for cell in column] for column in texts)
    shares = (column.round(3).tolist() for column in (dictionary.probability, dictionary.reverse))
    write_sheet(path, HEADER, source, target, dictionary.count.tolist(), *shares, verses, examples)


def write_scores(path: PathLike, keys: Sequence[str], scores: Array) -> None:
    """Write each sentence pair's key and score, as TSV."""
    write_sheet(path, ("pair", "score"), [escape_formula(key) for key in keys], scores.round(3).tolist())


def read_glossary(path: PathLike, encoding: str = "utf-8") -> Bitext:
    """Read the first two columns of a TSV or CSV file: a word or phrase, and its translation.

    The file of `write_dictionary` will do. Titles, comments and words not yet translated are passed over.
    """
    entries: list[list[list[str]]] = []
    for line, row in read_sheet(path, encoding):
        cells = [cell.split() for cell in row[:2]]
        if entries and len(cells) == 1 and len(cells[0]) > 1 and not row[0].startswith("#"):
            raise InputError(f"no glossary entry (one column); {_REMEDY}", path, line)
        if len(cells) == 2 and all(cells):
            entries.append(cells)
    heading = tuple(" ".join(cell).lower() for cell in entries[0]) if entries else ()
    if sorted(heading) == sorted(HEADER[:2]):
        entries = [entry if heading == HEADER[:2] else entry[::-1] for entry in entries[1:]]
    if not entries:
        raise InputError(f"holds no entries; {_REMEDY}", path)
    return Bitext(*map(Text.of, zip(*entries, strict=True)))
