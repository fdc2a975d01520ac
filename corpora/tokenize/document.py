"""A text, tokenised: by verse for aligning, and by sentence for parsing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from corpora.formats.verses import Side, Verses, read_verses
from corpora.io.files import PathLike
from corpora.ragged import Array
from corpora.text import Text
from corpora.tokenize.marks import UNSPACED
from corpora.tokenize.tokenizer import Tokenizer
from corpora.tokenize.tokens import Tokens
from corpora.treebank import Treebank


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
        """Whether most of the text is in a script without spaces, so that its words are single characters."""
        if self.tokenizer.pretokenized:
            return False
        votes = self.text.words.apply(lambda word: 1 if UNSPACED.match(word) else -word[0].isalpha(), np.int8)
        return bool(votes.sum() > 0)


def read_document(
    path: PathLike, tokenizer: Tokenizer | None = None, encoding: str = "utf-8", side: Side | None = None
) -> Document:
    """Read a text in any format and tokenise it. See `read_verses` and `Document.of`."""
    return Document.of(read_verses(path, encoding, side), tokenizer)
