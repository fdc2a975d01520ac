"""A text, tokenised: by verse for aligning, and by sentence for parsing."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from corpora.formats.verses import Side, Verses, read_verses
from corpora.io.files import PathLike
from corpora.ragged import Array
from corpora.spelling import bare
from corpora.text import Text
from corpora.tokenize.marks import UNSPACED
from corpora.tokenize.tokenizer import Tokenizer
from corpora.tokenize.tokens import Tokens
from corpora.treebank import Treebank

# Lengths are in code points. Tamil, with the longest words of the Bibles measured, has about 10 in a word.
_PHRASE = 24  # a longer run of letters is hardly ever one word
_SYLLABLE = 4  # the mean length of distinct units: 3.4 in Vietnamese, and from 4.3 in a few pages of Hindi
_FEW_UNITS = 12  # distinct units over the root of all units: 8 in Vietnamese, 16 in English and Hindi
_MIN_UNITS = 2000  # a shorter text has few distinct units in any language


@dataclass(frozen=True, eq=False)
class Document:
    """The verses of a text, their tokens, and the tokeniser that cut them."""

    verses: Verses
    tokenizer: Tokenizer
    tokens: Tokens
    learnt_from_text: bool = False  # whether the tokeniser was learnt from this text alone

    @classmethod
    def of(
        cls, verses: Verses, tokenizer: Tokenizer | None = None, letters: str = "", punctuation: str = ""
    ) -> Self:
        """Tokenise verses. Without a `tokenizer`, one is learnt from them.

        The marks in `letters` and `punctuation` then override what it learns.
        """
        if tokenizer:
            return cls(verses, tokenizer, tokenizer.tokens(verses.texts))
        return cls(
            verses, *Tokenizer.learn_and_tokenize(verses.texts, letters, punctuation), learnt_from_text=True
        )

    @property
    def keys(self) -> Sequence[str]:
        """The key of each verse."""
        return self.verses.keys

    @property
    def texts(self) -> Sequence[str]:
        """Each verse as it is written."""
        return self.verses.texts

    @property
    def path(self) -> PathLike:
        """The file that the verses were read from."""
        return self.verses.path

    @property
    def text(self) -> Text:
        """A row of words per verse."""
        return self.tokens.text

    @cached_property
    def _sentence_offsets(self) -> Array:
        return self.tokenizer.sentence_offsets(self.tokens)

    @cached_property
    def sentences(self) -> Treebank:
        """The words of `text` in the same order, as unannotated sentences. None crosses a verse's end."""
        return self.tokens.treebank(self._sentence_offsets)

    @cached_property
    def verse_of_sentence(self) -> Array:
        """The row of the verse in which each sentence stands."""
        return self.tokens.rows_of(self._sentence_offsets[:-1])

    @cached_property
    def unspaced(self) -> bool:
        """Whether most of the text is in a script without spaces, or in runs too long to be words."""
        if self.tokenizer.pretokenized:
            return False
        tokens = self.tokens.surface
        votes = tokens.apply(lambda token: 1 if UNSPACED.match(token) else -token[0].isalpha(), np.int8)
        lengths = tokens.apply(lambda token: len(token) * token[0].isalpha(), np.int32)
        return bool(votes.sum() > 0 or 2 * lengths[lengths > _PHRASE].sum() > lengths.sum())

    @cached_property
    def syllabic(self) -> bool:
        """Whether the tokens look like syllables: there are few distinct ones, and those are short."""
        tokens = self.tokens.surface
        units = tokens[tokens.apply(lambda token: token[0].isalpha())].compact()
        distinct = {unit.lower() for unit in units.vocabulary}
        if len(units) < _MIN_UNITS or len(distinct) > _FEW_UNITS * len(units) ** 0.5:
            return False
        # Decomposing spells out Hangul's blocks. Names such as "Giê-hô-va" are several syllables.
        lengths = [len(unicodedata.normalize("NFD", bare(unit))) for unit in distinct if "-" not in unit]
        return sum(lengths) < _SYLLABLE * len(lengths)


def read_document(
    path: PathLike, tokenizer: Tokenizer | None = None, encoding: str = "utf-8", side: Side | None = None
) -> Document:
    """Read a text in any format and tokenise it. See `read_verses` and `Document.of`."""
    return Document.of(read_verses(path, encoding, side), tokenizer)
