"""A tokeniser for any script, whose conventions are learnt and are saved as plain data."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

import numpy as np

from corpora.conventions import text_rules, treebank_chunks, treebank_multiwords, treebank_rules
from corpora.marks import (
    BOTH,
    CUT,
    LEFT,
    LETTER,
    PIECE,
    RIGHT,
    clean,
    contexts,
    default_rules,
    is_mark,
    kind,
)
from corpora.paragraphs import paragraphs
from corpora.spelling import fold, nfc
from corpora.splitting import split_lines
from corpora.text import Column, Text
from corpora.tokens import Tokens
from corpora.treebank import Treebank


@dataclass(frozen=True)
class Tokenizer:
    """`Tokenizer()` knows no corpus, and `Tokenizer(pretokenized=True)` cuts at spaces only."""

    rules: dict[str, int] = field(default_factory=default_rules)  # see `corpora.marks`
    multiwords: dict[str, list[str]] = field(default_factory=dict)  # an empty list keeps a token whole
    endings: dict[str, list[str]] = field(default_factory=dict)
    letters: str = ""  # the user's overrides: marks that always hold on to a word,
    punctuation: str = ""  # and marks that never do
    pretokenized: bool = False

    @classmethod
    def from_treebank(cls, treebank: Treebank) -> Self:
        """Cut text as this treebank's text was cut."""
        chunks = treebank_chunks(treebank)
        return cls(treebank_rules(chunks), *treebank_multiwords(chunks))

    @classmethod
    def from_text(cls, texts: Sequence[str]) -> Self:
        """Learn which marks are letters."""
        return cls.from_chunks(chunks_of(texts))

    @classmethod
    def from_chunks(cls, chunks: Text) -> Self:
        return cls(
            text_rules(dict(zip(chunks.words.vocabulary, chunks.words.counts().tolist(), strict=True)))
        )

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(**state)

    def state(self) -> dict[str, Any]:
        return asdict(self)

    def overridden(self, letters: str = "", punctuation: str = "") -> Self:
        return replace(self, letters=fold(letters), punctuation=fold(punctuation))

    def sentences(self, text: str) -> Treebank:
        """Raw text as unannotated sentences. A line may be a sentence, a paragraph or a wrapped part."""
        tokens = self.tokens(paragraphs(text))
        return tokens.treebank(tokens.sentence_offsets(initials=True))

    def tokens(self, texts: Sequence[str]) -> Tokens:
        if not self.pretokenized:
            return self.cut(chunks_of(texts))
        given = split_lines(texts).map(nfc)
        return Tokens(given.offsets, given.words, np.ones(given.size, bool), unsplit(given.words.vocabulary))

    def cut(self, chunks: Text) -> Tokens:
        """Each distinct chunk is cut once, and each distinct token is read once."""
        types = Text.of(map(self._tokens, chunks.words.vocabulary))
        offsets, tokens = types.select(chunks.words.ids)
        spaced = np.zeros(len(tokens), bool)
        spaced[offsets[1:] - 1] = True
        vocabulary = types.words.vocabulary
        words = Text.of(map(self._words, vocabulary)) if self.multiwords else unsplit(vocabulary)
        return Tokens(offsets[chunks.offsets], types.words[tokens], spaced, words)

    @cached_property
    def _final_holders(self) -> set[str]:
        """The marks that some rule lets a word end in."""
        holding = (name.split(" ") for name, holds in self.rules.items() if holds)
        return {mark for _, mark, right in holding if not right} | set(self.letters)

    def _tokens(self, chunk: str) -> Sequence[str]:
        # Nearly every chunk is a word, or a word and a stop. Scripts without spaces start at U+0E00.
        if (word := chunk.rstrip(",.;:!?")).isalpha() and (word.isascii() or max(word) < "\u0e00"):
            if word == chunk:
                return (chunk,)
            if len(word) + 1 == len(chunk) and chunk[-1] not in self._final_holders:
                return (word, chunk[-1])
        pieces = PIECE.findall(chunk)
        if not LETTER.search(chunk):
            return pieces
        tokens: list[str] = []
        left = ""  # the last token, if the next piece may join it
        for i, piece in enumerate(pieces):
            if not is_mark(piece[0]):
                joins = is_open = bool(kind(piece[0]))
            else:
                right = self._word_at(pieces, i + 1)
                holds = self._holds(left, piece, right) if left or right else CUT
                joins = bool(left and holds & LEFT)
                is_open = bool(holds & RIGHT) if right else joins
            if left and joins:
                tokens[-1] += piece
            else:
                tokens.append(piece)
            left = tokens[-1] if is_open else ""
        return tokens

    def _word_at(self, pieces: list[str], i: int) -> str:
        """The word that starts at piece `i`, perhaps with a mark, or ""."""
        if i < len(pieces) and kind(pieces[i][0]):
            return pieces[i]
        if i + 1 < len(pieces) and kind(pieces[i + 1][0]) and is_mark(pieces[i][0]):
            return pieces[i] + pieces[i + 1] if self._holds("", pieces[i], pieces[i + 1]) & RIGHT else ""
        return ""

    def _holds(self, left: str, mark: str, right: str) -> int:
        if fold(mark[0]) in self.punctuation:
            return CUT
        if fold(mark[0]) in self.letters:
            return BOTH
        return next(
            (self.rules[name] for name in contexts(left[-40:], mark, right) if name in self.rules), CUT
        )

    @cached_property
    def _endings(self) -> tuple[str, ...]:
        return tuple(sorted(self.endings, key=len, reverse=True))

    def _words(self, token: str) -> Sequence[str]:
        folded = token.lower() if token.isascii() else fold(token)
        words = self.multiwords.get(folded)
        if words is None and folded.endswith(self._endings):
            ending = next(ending for ending in self._endings if folded.endswith(ending))
            stem = token[: -len(ending)]
            if stem and not is_mark(stem[-1]):
                return [stem, *_spelt_like(token[len(stem) :], self.endings[ending])]
        return _spelt_like(token, words) if words else (token,)


def unsplit(tokens: Sequence[str]) -> Text:
    """Each of these distinct tokens as one word."""
    return Text(np.arange(len(tokens) + 1), Column(np.arange(len(tokens), dtype=np.int32), tokens))


def _spelt_like(token: str, words: list[str]) -> list[str]:
    """Folded words with the token's own capitals and apostrophes."""
    if "".join(words) == fold(token) and len(token) == len(fold(token)):
        ends = list(accumulate(map(len, words)))
        return [token[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    if token.isupper() and len(token) > 1:
        return [nfc(word.upper()) for word in words]
    return [nfc(words[0].capitalize()), *words[1:]] if token[0].isupper() else words


def chunks_of(texts: Sequence[str]) -> Text:
    """The runs between spaces of any kind, cleaned."""
    runs = split_lines(texts)
    distinct = runs.words.vocabulary
    if tuple(clean(" ".join(distinct)).split()) == distinct:
        return runs
    chunks = Text.of(clean(run).split() for run in distinct)
    offsets, words = chunks.select(runs.words.ids)
    return Text(offsets[runs.offsets], chunks.words[words])
