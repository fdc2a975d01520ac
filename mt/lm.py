"""Back-off n-gram language models, and the interface through which the decoder asks any of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
import regex

from corpora.jit import kernel
from corpora.ragged import Array, offsets_of
from corpora.spelling import fold

MARKERS = ("<unk>", "<s>", "</s>")
UNK, BOS, EOS = range(3)
NO_CONTEXT = 0

_SEPARATORS = regex.compile(r"[\s\x00]")


def lm_word(word: str) -> str:
    """A word as our models hold it: folded, free of ARPA's separators, and never a sentence marker."""
    word = _SEPARATORS.sub("_", fold(word))
    return MARKERS[UNK] if word in MARKERS else word


class LmScorer(Protocol):
    """Scores words in batches. A state is an integer that stands for a context; `NO_CONTEXT` is one."""

    @property
    def start(self) -> int:
        """The state at the start of a sentence."""

    def advance(self, states: Array, words: Array) -> tuple[Array, Array]:
        """Each word's log10 probability in its state, and the state after it."""


class LanguageModel(Protocol):
    """What the decoder needs of a language model, ours or a user's."""

    def index(self, words: Sequence[str]) -> Array:
        """The id of each word. The end of a sentence is `EOS` in every model."""

    def scorer(self) -> LmScorer:
        """A scorer for one thread."""


@dataclass(frozen=True, eq=False)
class Ngrams:
    """A back-off model, as a trie. Node 0 is the empty n-gram, and node `1 + w` is the word `w`.

    The nodes are sorted by `prefix` (the n-gram less its last word) and then by `word`;
    `suffix` is the n-gram less its first word.
    """

    vocabulary: Sequence[str]
    order: int
    prefix: Array
    word: Array
    suffix: Array
    log_probability: Array
    log_backoff: Array

    start = 1 + BOS

    @cached_property
    def children(self) -> Array:
        """Node `n` is the prefix of the nodes from `children[n]` to `children[n + 1]`."""
        return 1 + offsets_of(np.bincount(self.prefix[1:], minlength=len(self.prefix)))

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.vocabulary) if i >= len(MARKERS)}

    def index(self, words: Sequence[str]) -> Array:
        """The id of each word, or `UNK`."""
        ids = self._ids
        return np.array([ids.get(word) or ids.get(lm_word(word), UNK) for word in words], np.int32)

    def scorer(self) -> "Ngrams":
        """The model itself, which threads can share."""
        return self

    def advance(self, states: Array, words: Array) -> tuple[Array, Array]:
        """Each word's log10 probability in its state, and the state after it."""
        tables = self.children, self.word, self.suffix, self.log_probability, self.log_backoff
        return _advance(states.astype(np.int32), words.astype(np.int32), tables)


def context_free(scorer: LmScorer, words: Array) -> Array:
    """The log10 probability of each word on its own."""
    return scorer.advance(np.full(len(words), NO_CONTEXT), words)[0]


@kernel
def _child(children: Array, last_words: Array, node: int, word: int) -> int:
    if node == NO_CONTEXT:
        return 1 + word
    low, high = children[node], children[node + 1]
    while low < high:
        middle = (low + high) // 2
        if last_words[middle] == word:
            return middle
        if last_words[middle] < word:
            low = middle + 1
        else:
            high = middle
    return -1


@kernel
def _advance(states: Array, words: Array, tables: tuple) -> tuple[Array, Array]:
    children, last_words, suffix, log_p, backoff = tables
    scores = np.zeros(len(words), np.float32)
    for i in range(len(words)):
        context = states[i]
        node = _child(children, last_words, context, words[i])
        while node < 0:
            scores[i] += backoff[context]
            context = suffix[context]
            node = _child(children, last_words, context, words[i])
        scores[i] += log_p[node]
        # Forget what no n-gram continues, so that more hypotheses share a state.
        while children[node] == children[node + 1]:
            node = suffix[node]
        states[i] = node
    return scores, states
