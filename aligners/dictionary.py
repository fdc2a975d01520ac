"""Dictionaries that people read and write: the lexicon that links imply, and a user's glossary."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aligners.links import Links
from corpora.errors import InputError
from corpora.formats.sheet import as_text, from_text, write_sheet
from corpora.io.files import PathLike, read_text
from corpora.ragged import Array
from corpora.spelling import lower_case
from corpora.text import Bitext, Column, Text

HEADER = ("word", "translation", "count", "probability", "reverse probability", "verse", "example")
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
        source, target = (
            lower_case(bitext.source.words)[source_words],
            lower_case(bitext.target.words)[target_words],
        )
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
        """Each translation among its neighbours."""
        text = self.bitext.target
        words, start = text.words.strings(), text.offsets[self.pair]
        starts = start + np.maximum(self.position - _CONTEXT, 0)
        ends = start + np.minimum(self.position + _CONTEXT + 1, text.lengths[self.pair])
        return [" ".join(words[a:b]) for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]


def write_dictionary(path: PathLike, lexicon: Dictionary, keys: Sequence[str] | None = None) -> None:
    """Write TSV for a spreadsheet. `keys` names each sentence pair; without it they are numbered from 1."""
    verses = [keys[pair] if keys else str(pair + 1) for pair in lexicon.pair.tolist()]
    texts = lexicon.source.strings(), lexicon.target.strings(), verses, lexicon.examples()
    source, target, verses, examples = ([as_text(cell) for cell in column] for column in texts)
    shares = (column.round(3).tolist() for column in (lexicon.probability, lexicon.reverse))
    write_sheet(path, HEADER, source, target, lexicon.count.tolist(), *shares, verses, examples)


def write_scores(path: PathLike, keys: Sequence[str], scores: Array) -> None:
    """Write each sentence pair's key and score, as TSV."""
    write_sheet(path, ("pair", "score"), [as_text(key) for key in keys], scores.round(3).tolist())


def read_glossary(path: PathLike, encoding: str = "utf-8") -> Bitext:
    """The first two columns of a TSV or CSV file: a word or phrase, and its translation.

    An edited lexicon is a glossary too. Titles, comments and words not yet translated are passed over.
    """
    text = read_text(path, encoding)
    separator = "\t" if 2 * text.count("\t") >= text.strip().count("\n") + 1 else max("\t,;", key=text.count)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, strict=True)
    entries: list[list[list[str]]] = []
    try:
        for row in reader:
            cells = [from_text(cell.strip()) for cell in row[:2]]
            if entries and len(cells) == 1 and len(cells[0].split()) > 1 and not cells[0].startswith("#"):
                raise csv.Error("one column")
            if len(cells) == 2 and all(cells):
                entries.append([cell.split() for cell in cells])
    except csv.Error as error:
        remedy = "write a word, a tab and its translation, and close every quotation mark"
        raise InputError(f"no glossary entry ({error}); {remedy}", path, reader.line_num) from None
    heading = tuple(" ".join(cell).lower() for cell in entries[0]) if entries else ()
    if sorted(heading) == sorted(HEADER[:2]):
        entries = [entry if heading == HEADER[:2] else entry[::-1] for entry in entries[1:]]
    if not entries:
        raise InputError("holds no entries; write a word, a tab and its translation on each line", path)
    return Bitext(*map(Text.of, zip(*entries, strict=True)))
