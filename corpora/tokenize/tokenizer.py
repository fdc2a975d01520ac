"""A tokeniser for any script, whose conventions are learnt and are saved as plain data."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, Self

import numpy as np
import regex

from corpora.ragged import Array
from corpora.spelling import fold, nfc
from corpora.text import Column, Text
from corpora.tokenize.affixes import Clitics
from corpora.tokenize.conventions import text_rules, treebank_chunks, treebank_multiwords, treebank_rules
from corpora.tokenize.marks import (
    BOTH,
    CUT,
    LEFT,
    LETTER,
    RIGHT,
    clean,
    contexts,
    default_rules,
    is_mark,
    kind,
    piece_pattern,
)
from corpora.tokenize.paragraphs import paragraphs
from corpora.tokenize.sentence_ends import SentenceEnds, learn_stops
from corpora.tokenize.splitting import split_lines
from corpora.tokenize.tokens import Tokens
from corpora.treebank import Treebank


@dataclass(frozen=True)
class Tokenizer:
    """Cuts text into tokens, words and sentences, by rules learnt from a treebank or from plain text.

    `Tokenizer()` has only the default rules, and `Tokenizer(pretokenized=True)` cuts at spaces only.
    """

    rules: dict[str, int] = field(default_factory=default_rules)  # see `corpora.tokenize.marks`
    multiwords: dict[str, list[str]] = field(default_factory=dict)  # an empty list keeps a token whole
    endings: dict[str, list[str]] = field(default_factory=dict)  # the words of endings such as "n't"
    letters: str = ""  # the user's overrides: marks that are always part of a word,
    punctuation: str = ""  # and marks that never are
    pretokenized: bool = False
    sentence_ends: SentenceEnds = field(default_factory=SentenceEnds)
    clitics: Clitics = field(default_factory=Clitics)

    @classmethod
    def from_treebank(cls, treebank: Treebank) -> Self:
        """Learn to cut text as this treebank's text was cut."""
        return cls().with_treebank(treebank)

    @classmethod
    def from_text(cls, texts: Sequence[str]) -> Self:
        """Learn from verses or lines which marks are letters, and where sentences end."""
        return cls.learn_and_tokenize(texts)[0]

    @classmethod
    def learn_and_tokenize(
        cls, texts: Sequence[str], letters: str = "", punctuation: str = ""
    ) -> tuple[Self, Tokens]:
        """`from_text` with the user's overrides, and the tokens of `texts`, which learning needs anyway."""
        chunks = split_chunks(texts)
        stops = learn_stops(chunks)
        tokenizer = cls(text_rules(chunks.words.counter(), "".join(stops))).with_overrides(
            letters, punctuation
        )
        return tokenizer._learn_sentence_ends(chunks, stops)

    def with_treebank(self, treebank: Treebank) -> Self:
        """A copy that cuts as this treebank does, and as before wherever the treebank has no example."""
        chunks = treebank_chunks(treebank)
        multiwords, endings = treebank_multiwords(chunks)
        ends = self.sentence_ends | SentenceEnds(learn_stops(treebank.text))
        ends = ends.learn(treebank.text, ~treebank.glued)
        rules = treebank_rules(chunks, self.rules)
        return replace(self, rules=rules, multiwords=multiwords, endings=endings, sentence_ends=ends)

    def with_sentence_ends(self, texts: Sequence[str]) -> tuple[Self, Tokens]:
        """This tokeniser once it has learnt where the sentences of `texts` end, and their tokens."""
        chunks = split_chunks(texts)
        return self._learn_sentence_ends(chunks, learn_stops(chunks))

    def _learn_sentence_ends(self, chunks: Text, stops: list[str]) -> tuple[Self, Tokens]:
        ends = self.sentence_ends | SentenceEnds(stops)
        tokens = replace(self, sentence_ends=ends).cut(chunks)
        return replace(self, sentence_ends=ends.learn(tokens.written, tokens.spaced)), tokens

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        """Rebuild a tokeniser from its `state`. Older files have no sentence ends."""
        ends, clitics = (
            SentenceEnds(**state.get("sentence_ends", {})),
            Clitics.from_state(state.get("clitics", {})),
        )
        return replace(cls(**state), sentence_ends=ends, clitics=clitics)

    def state(self) -> dict[str, Any]:
        """The tokeniser as data for a model file."""
        return asdict(self)

    def with_overrides(self, letters: str = "", punctuation: str = "") -> Self:
        """A copy for which these marks are always letters, or always punctuation, whatever it has learnt."""
        return replace(self, letters=fold(letters), punctuation=fold(punctuation))

    def sentences(self, text: str) -> Treebank:
        """Raw text as unannotated sentences. A line may be a sentence, a paragraph or a wrapped part."""
        tokens = self.tokens(paragraphs(text, self.sentence_ends.stops))
        return tokens.treebank(self.sentence_offsets(tokens, initials=True))

    def sentence_offsets(self, tokens: Tokens, initials: bool = False) -> Array:
        """Offsets of sentences among the tokens. With `initials`, "J." ends no sentence."""
        return self.sentence_ends.offsets(tokens.written, tokens.spaced, initials)

    def tokens(self, texts: Sequence[str]) -> Tokens:
        """Tokenise each text into a row of tokens."""
        if not self.pretokenized:
            return self.cut(split_chunks(texts))
        given = split_lines(texts).map(nfc)
        return Tokens(
            given.offsets, given.words, np.ones(given.size, bool), one_word_each(given.words.vocabulary)
        )

    def cut(self, chunks: Text) -> Tokens:
        """Tokenise the result of `split_chunks`. For speed, each distinct chunk and token is handled once."""
        types = Text.of(map(self._tokens, chunks.words.vocabulary))
        offsets, tokens = types.select(chunks.words.ids)
        spaced = np.zeros(len(tokens), bool)
        spaced[offsets[1:] - 1] = True
        vocabulary = types.words.vocabulary
        words = (
            Text.of(map(self._words, vocabulary))
            if self.multiwords or self.clitics
            else one_word_each(vocabulary)
        )
        return Tokens(offsets[chunks.offsets], types.words[tokens], spaced, words)

    @cached_property
    def _piece(self) -> regex.Pattern[str]:
        return piece_pattern(self.sentence_ends.stops)

    @cached_property
    def _word_final_marks(self) -> set[str]:
        """The marks that some rule lets a word end in."""
        attached = (name.split(" ") for name, sides in self.rules.items() if sides)
        return {mark for _, mark, right in attached if not right} | set(self.letters)

    def _tokens(self, chunk: str) -> Sequence[str]:
        # Nearly every chunk is a word, or a word and a stop. Scripts without spaces start at U+0E00.
        if (word := chunk.rstrip(",.;:!?")).isalpha() and (word.isascii() or max(word) < "\u0e00"):
            if word == chunk:
                return (chunk,)
            if len(word) + 1 == len(chunk) and chunk[-1] not in self._word_final_marks:
                return (word, chunk[-1])
        pieces = self._piece.findall(chunk)
        if not LETTER.search(chunk):
            return pieces
        tokens: list[str] = []
        left = ""  # the last token, if the next piece may join it
        for i, piece in enumerate(pieces):
            if not is_mark(piece[0]):
                joins = is_open = bool(kind(piece[0]))
            else:
                right = self._word_at(pieces, i + 1)
                sides = self._attached_sides(left, piece, right) if left or right else CUT
                joins = bool(left and sides & LEFT)
                is_open = bool(sides & RIGHT) if right else joins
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
            mark, word = pieces[i : i + 2]
            return mark + word if self._attached_sides("", mark, word) & RIGHT else ""
        return ""

    def _attached_sides(self, left: str, mark: str, right: str) -> int:
        if fold(mark[0]) in self.punctuation:
            return CUT
        if fold(mark[0]) in self.letters:
            return BOTH
        names = contexts(left[-40:], mark, right)  # the cut keeps a very long token from being slow
        return next((self.rules[name] for name in names if name in self.rules), CUT)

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
        if words is None and self.clitics:
            return self.clitics.words(token)
        return _spelt_like(token, words) if words else (token,)


def one_word_each(tokens: Sequence[str]) -> Text:
    """Each of these distinct tokens as one word."""
    return Text(np.arange(len(tokens) + 1), Column(np.arange(len(tokens), dtype=np.int32), tokens))


def _spelt_like(token: str, words: list[str]) -> list[str]:
    """Folded words with the token's own capitals and apostrophes."""
    if "".join(words) == fold(token) and len(token) == len(fold(token)):
        return [token[start:end] for start, end in pairwise(accumulate(map(len, words), initial=0))]
    if token.isupper() and len(token) > 1:
        return [nfc(word.upper()) for word in words]
    return [nfc(words[0].capitalize()), *words[1:]] if token[0].isupper() else words


def split_chunks(texts: Sequence[str]) -> Text:
    """Clean each text, and split it at spaces of any kind into a row of chunks."""
    runs = split_lines(texts)
    distinct = runs.words.vocabulary
    if tuple(clean(" ".join(distinct)).split()) == distinct:
        return runs
    chunks = Text.of(clean(run).split() for run in distinct)
    offsets, words = chunks.select(runs.words.ids)
    return Text(offsets[runs.offsets], chunks.words[words])
