"""The `Treebank` container, which holds dependency trees as one array for each CoNLL-U column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from corpora.ragged import Array, Rows, offsets_of
from corpora.text import Column, Text

NO_SPACE = "SpaceAfter=No"
ROOT = 0
UNKNOWN = -1
STRING_COLUMNS = ("form", "lemma", "upos", "xpos", "feats", "deprel", "deps", "misc")

# A sentence's CoNLL-U lines that are no words (comments and empty nodes), in file
# order, each with the number of words that stand before it.
Extras = tuple[tuple[int, str], ...]


@dataclass(frozen=True, eq=False)
class Multiwords:
    """Multiword tokens, such as French "du" for "de le". Each stands at its first word."""

    size: Array  # int32 for each word: the number of words in the token that starts here, or else 0
    line: Column  # that token's CoNLL-U line, from FORM on

    @classmethod
    def of(cls, words: int, starts: ArrayLike = (), sizes: ArrayLike = (), lines: Sequence[str] = ()) -> Self:
        """Tokens with these first words, sizes and lines, among so many `words`."""
        size, ids, distinct = *np.zeros((2, words), np.int32), Column.of(["", *lines])
        starts = np.asarray(starts, int)
        size[starts], ids[starts] = sizes, distinct.ids[1:]
        return cls(size, Column(ids, distinct.vocabulary))

    @classmethod
    def concat(cls, parts: Sequence["Multiwords"]) -> Self:
        """Join the multiword tokens of treebanks that are joined end to end."""
        return cls(np.concatenate([part.size for part in parts]), Column.concat([p.line for p in parts]))

    def __getitem__(self, words: Array) -> "Multiwords":
        return Multiwords(self.size[words], self.line[words])

    @cached_property
    def starts(self) -> Array:
        """The first word of each token."""
        return np.flatnonzero(self.size)

    @property
    def ends(self) -> Array:
        """The word after the last of each token."""
        return self.starts + self.size[self.starts]

    @property
    def forms(self) -> Column:
        """Each token as it is written."""
        return self.line[self.starts].compact().map(lambda line: line.partition("\t")[0])


@dataclass(frozen=True, eq=False)
class Treebank(Rows):
    """Sentences with CoNLL-U's columns. A missing string is "_".

    `head` is int32 in CoNLL-U numbering: `ROOT`, a 1-based word of the sentence, or `UNKNOWN`.
    Everything else counts words from 0 through the whole treebank; `parents` and `with_parents` convert.
    """

    form: Column
    lemma: Column
    upos: Column
    xpos: Column
    feats: Column
    head: Array
    deprel: Column
    deps: Column
    misc: Column
    multiwords: Multiwords
    extras: Sequence[Extras]

    def __post_init__(self) -> None:
        self.check(self.head, self.multiwords.size, *(getattr(self, name).ids for name in STRING_COLUMNS))
        if len(self.extras) != len(self) or self.head.dtype != np.int32:
            raise ValueError("a treebank needs int32 heads, and extras for each sentence")
        if ((self.head < UNKNOWN) | (self.head > self.lengths[self.rows])).any():
            raise ValueError("a head lies outside its sentence")

    @classmethod
    def of(cls, text: Text, **columns: Any) -> Self:
        """The sentences of `text`, blank but for the given fields."""
        blank: dict[str, Any] = dict.fromkeys(STRING_COLUMNS, Column.full(text.size))
        blank |= {"form": text.words, "head": np.full(text.size, UNKNOWN, np.int32)}
        blank |= {"multiwords": Multiwords.of(text.size), "extras": [()] * len(text)}
        return cls(text.offsets, **blank | columns)

    @classmethod
    def concat(cls, treebanks: Sequence["Treebank"]) -> Self:
        """Join the sentences of several treebanks."""
        return cls(
            offsets_of(np.concatenate([treebank.lengths for treebank in treebanks])),
            head=np.concatenate([treebank.head for treebank in treebanks]),
            multiwords=Multiwords.concat([treebank.multiwords for treebank in treebanks]),
            extras=[extras for treebank in treebanks for extras in treebank.extras],
            **{name: Column.concat([getattr(t, name) for t in treebanks]) for name in STRING_COLUMNS},
        )

    @property
    def text(self) -> Text:
        """The words of each sentence, without annotation."""
        return Text(self.offsets, self.form)

    @cached_property
    def glued(self) -> Array:
        """Which words no space follows: by their SpaceAfter=No, or that of the multiword token they end."""
        glued, tokens = self.misc.apply(_has_no_space), self.multiwords
        glued[tokens.ends - 1] = tokens.line[tokens.starts].compact().apply(_has_no_space)
        return glued

    @cached_property
    def parents(self) -> Array:
        """The index of each word's head among all words; -1 for a root or an unknown head."""
        return np.where(self.head > ROOT, self.offsets[self.rows] + self.head - 1, -1)

    def with_parents(self, parents: Array, roots: Array) -> Self:
        """Set the heads from indices among all words. A head of -1 or in another sentence is unknown."""
        inside = (parents >= 0) & (self.rows[parents] == self.rows)
        head = np.where(roots, ROOT, np.where(inside, self.positions[parents] + 1, UNKNOWN))
        return replace(self, head=head.astype(np.int32))

    def take(self, sentences: Array | Sequence[int]) -> "Treebank":
        """The given sentences, in the given order, with all their lines."""
        offsets, words = self.select(sentences)
        return Treebank(
            offsets,
            head=self.head[words],
            multiwords=self.multiwords[words],
            extras=[self.extras[sentence] for sentence in sentences],
            **{name: getattr(self, name)[words] for name in STRING_COLUMNS},
        )

    def without_enhanced_graph(self) -> Self:
        """The sentences without DEPS and empty nodes."""
        if self.deps.among("_").all():
            return self
        return replace(self.without_lines(r"\d"), deps=Column.full(self.size))

    def without_lines(self, pattern: str) -> Self:
        """The sentences without the comments and empty nodes that start with a regular expression."""
        match = re.compile(pattern).match
        return replace(self, extras=[tuple(e for e in lines if not match(e[1])) for lines in self.extras])

    def comment(self, sentence: int, key: str) -> str | None:
        """The value of a sentence's `# key = value` line."""
        for _, line in self.extras[sentence]:
            name, _, value = line.partition("=")
            if line.startswith("#") and name[1:].strip() == key:
                return value.strip()
        return None

    def with_comments(self, **comments: Sequence[str]) -> Self:
        """Put `# key = value` lines, a value per sentence, before each sentence's other lines."""
        lines = ([(0, f"# {key} = {value}") for value in values] for key, values in comments.items())
        added = zip(*lines, strict=True)
        return replace(self, extras=[new + old for new, old in zip(added, self.extras, strict=True)])


def _has_no_space(cells: str) -> bool:
    return NO_SPACE in cells.rpartition("\t")[2].split("|")
