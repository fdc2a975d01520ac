"""Language models in files: ours are written as ARPA, and users' are read through kenlm."""

import os
from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy as np

from corpora.errors import InputError
from corpora.io.files import PathLike
from corpora.ragged import Array
from mt.lm import MARKERS, UNK, Ngrams, lm_word


def format_arpa(model: Ngrams) -> str:
    """Write a model as ARPA text."""
    vocabulary = np.array(model.vocabulary, object)
    names = np.full(len(model.word), "", object)
    header, sections = ["\\data\\"], []
    nodes = slice(0, 1)
    for length in range(1, model.order + 1):
        nodes = slice(model.children[nodes.start], model.children[nodes.stop])
        context = names[model.prefix[nodes]] + " " if length > 1 else ""
        names[nodes] = context + vocabulary[model.word[nodes]]
        line = "{:.6f}\t{}\t{:.6f}" if length < model.order else "{:.6f}\t{}"
        columns = (column[nodes].tolist() for column in (model.log_probability, names, model.log_backoff))
        header.append(f"ngram {length}={nodes.stop - nodes.start}")
        sections += ["", f"\\{length}-grams:", *map(line.format, *columns)]
    return "\n".join([*header, *sections, "", "\\end\\", ""])


class KenLM:
    """A user's language model, ARPA or binary, cased or not."""

    def __init__(self, path: PathLike):
        try:
            import kenlm
        except ImportError:
            raise InputError("needs kenlm; run pip install 'treebank-projector[kenlm]'", path) from None
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        try:
            self.model = kenlm.Model(os.fspath(path), config)
        except (OSError, UnicodeDecodeError):
            problem = "kenlm cannot read it; give an ARPA or KenLM binary file of order 2 to 6"
            raise InputError(problem, path) from None
        self.new_state = kenlm.State
        self.words = list(MARKERS)  # those asked for so far
        self.ids = {marker: i for i, marker in enumerate(MARKERS)}
        self.lock = Lock()  # several sources may be translated at once

    def index(self, words: Sequence[str]) -> Array:
        """The id of each word: of its lower-case spelling, or else of its capitalised one."""
        with self.lock:
            return np.array([self._id(lm_word(word)) for word in words], np.int32)

    def scorer(self) -> "_KenLMScorer":
        """A scorer for one thread."""
        return _KenLMScorer(self)

    def _id(self, word: str) -> int:
        for spelling in (word, word.capitalize()):
            if spelling in self.model:
                if spelling not in self.ids:
                    self.ids[spelling] = len(self.words)
                    self.words.append(spelling)
                return self.ids[spelling]
        return UNK


class _KenLMScorer:
    """A `Scorer` over kenlm, which numbers kenlm's states as it meets them."""

    start = 1

    def __init__(self, owner: KenLM):
        self.owner = owner
        self.states = [owner.new_state(), owner.new_state()]
        owner.model.NullContextWrite(self.states[0])
        owner.model.BeginSentenceWrite(self.states[self.start])
        self.numbers: dict[Any, int] = {state: i for i, state in enumerate(self.states)}

    def advance(self, states: Array, words: Array) -> tuple[Array, Array]:
        queries, inverse = np.unique(states.astype(np.int64) << 32 | words, return_inverse=True)
        answers = np.array([self._step(*divmod(query, 1 << 32)) for query in queries.tolist()])
        scores, following = answers.reshape(-1, 2)[inverse].T
        return scores.astype(np.float32), following.astype(np.int32)

    def _step(self, state: int, word: int) -> tuple[float, int]:
        after = self.owner.new_state()
        score = self.owner.model.BaseScore(self.states[state], self.owner.words[word], after)
        number = self.numbers.setdefault(after, len(self.states))
        if number == len(self.states):
            self.states.append(after)
        return score, number
