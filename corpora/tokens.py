"""Tokenised text that still knows how it was written, and its cutting into sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import regex

from corpora.limits import LONG_SENTENCE
from corpora.ragged import Array, Rows
from corpora.text import Column, Text
from corpora.treebank import Extras, Treebank

_WORD, _LOWER, _STOP, _WIDE_STOP, _PAUSE, _BRACKET, _FINAL_QUOTE, _QUOTE, _MARK = range(9)
# In the order of the classes above.
_CLASSES = regex.compile(
    r"(?=\P{L}*+\P{Ll}|\P{L}*\p{N})(?=.*[\p{L}\p{N}])()|(?=.*\p{L})()"
    r"|[.!?…]+$()|[\p{Sentence_Terminal}།]+$()|\p{Terminal_Punctuation}()"
    r"|\p{Pe}()|\p{Pf}()|[\p{Pi}\"']()|()"
)


def _classify(token: str) -> int:
    if token[0].isalpha():
        return (
            _LOWER if token[0].islower() and not "\u10d0" <= token[0] <= "\u10ff" else _WORD
        )  # Georgian has no case
    match = _CLASSES.match(token)
    assert match and match.lastindex
    return match.lastindex - 1


@dataclass(frozen=True, eq=False)
class Tokens(Rows):
    """A row of tokens per verse or paragraph. A token is one word, or several as "du" is "de le"."""

    surface: Column
    spaced: Array  # whether a space follows each token
    words: Text  # a row for each string of `surface.vocabulary`

    def state(self) -> list[Any]:
        return [self.offsets, self.surface.state(), self.spaced, self.words.offsets, self.words.words.state()]

    @classmethod
    def from_state(cls, state: list[Any]) -> Self:
        offsets, surface, spaced, word_offsets, words = state
        return cls(offsets, Column.from_state(surface), spaced, Text(word_offsets, Column.from_state(words)))

    @cached_property
    def _word_offsets(self) -> Array:
        return np.concatenate(([0], np.cumsum(self.words.lengths[self.surface.ids])))

    @cached_property
    def text(self) -> Text:
        """The words of each row."""
        if (self.words.lengths == 1).all():  # as in most texts, and much faster
            return Text(self.offsets, self.words.words[self.surface.ids])
        _, words = self.words.select(self.surface.ids)
        return Text(self._word_offsets[self.offsets], self.words.words[words])

    def sentence_offsets(self, initials: bool = False) -> Array:
        """Offsets of sentences among the tokens. With `initials`, "J." ends no sentence."""
        classes = self.surface.apply(_classify, np.int8)
        cuts = np.zeros(self.size + 1, bool)
        cuts[self.offsets] = True
        wordy = np.concatenate(([0], np.cumsum(classes <= _LOWER)))
        stops = np.flatnonzero((classes == _STOP) | (classes == _WIDE_STOP))
        if initials:
            initial = self.surface.apply(lambda token: len(token) == 1 and token.isupper()) & ~self.spaced
            stops = stops[~(initial[stops - 1] & self.surface.among(".")[stops])]
        ends = self._after_closers(stops, classes)
        rows = self.rows[stops]
        inside = (wordy[ends] < wordy[self.offsets[rows + 1]]) & (wordy[stops] > wordy[self.offsets[rows]])
        stops, ends = stops[inside], ends[inside]
        following = np.flatnonzero(classes <= _LOWER)[wordy[ends]]
        cased = any(token != token.lower() for token in self.surface.vocabulary)
        goes_on = (classes[following] == _LOWER) & cased | (classes[ends] == _PAUSE)
        ends = ends[~goes_on & (self.spaced[ends - 1] | (classes[stops] == _WIDE_STOP))]
        cuts[ends[np.diff(wordy[ends], append=-1) != 0]] = True  # of ". . ." only the last
        return self._shortened(np.flatnonzero(cuts), classes == _PAUSE)

    def _after_closers(self, stops: Array, classes: Array) -> Array:
        """Where each sentence ends once it has its further stops, closing quotes and brackets."""
        leans_left = ~np.roll(self.spaced, 1)
        leans_right = ~self.spaced & (np.roll(classes, -1) <= _LOWER)
        straight = self.surface.among('"')
        seen = np.concatenate(([0], np.cumsum(straight)))
        second = straight & ((seen[1:] - np.repeat(seen[self.offsets[:-1]], self.lengths)) % 2 == 0)
        closes = (classes == _BRACKET) | leans_left & ((classes == _STOP) | (classes == _WIDE_STOP))
        closes |= (classes == _FINAL_QUOTE) & (leans_left | self.spaced)
        closes |= (classes == _QUOTE) & ~leans_right & (leans_left | second)
        closes[self.offsets[:-1][self.lengths > 0]] = False
        others = np.append(np.flatnonzero(~closes), self.size)
        return others[np.searchsorted(others, stops, "right")]

    def _shortened(self, offsets: Array, pauses: Array) -> Array:
        """Cut text that has no full stops at the last pause that keeps a sentence within bounds."""
        added = []
        for i in np.flatnonzero(np.diff(offsets) > LONG_SENTENCE).tolist():
            start, end = offsets[i : i + 2].tolist()
            while end - start > LONG_SENTENCE:
                places = np.flatnonzero(pauses[start : start + LONG_SENTENCE])
                start += int(places[-1]) + 1 if len(places) else LONG_SENTENCE
                added.append(start)
        return np.sort(np.concatenate((offsets, np.array(added, np.int64))))

    def treebank(self, offsets: Array) -> Treebank:
        """Unannotated sentences, with `# text`, SpaceAfter=No and multiword token lines."""
        last = offsets[1:] - 1
        glued = ~self.spaced
        glued[last] = False
        sizes = np.diff(self._word_offsets)
        misc = Column(np.repeat(glued & (sizes == 1), sizes).astype(np.int32), ("_", "SpaceAfter=No"))
        text = Text(self._word_offsets[offsets], self.text.words)
        return Treebank.of(text, misc=misc, extras=self._extras(offsets, glued, sizes))

    def _extras(self, offsets: Array, glued: Array, sizes: Array) -> Sequence[Extras]:
        vocabulary = self.surface.vocabulary
        variants = np.array([*(token + " " for token in vocabulary), *vocabulary], object)
        unspaced = glued.copy()
        unspaced[offsets[1:] - 1] = True
        written = variants[self.surface.ids + len(vocabulary) * unspaced].tolist()
        bounds = offsets.tolist()
        lines = [[(0, "# text = " + "".join(written[a:b]))] for a, b in zip(bounds, bounds[1:], strict=False)]
        tokens = np.flatnonzero(sizes > 1)
        sentences = np.searchsorted(offsets, tokens, "right") - 1
        places = self._word_offsets[tokens] - self._word_offsets[offsets[sentences]]
        columns = (sentences, places, sizes[tokens], self.surface.ids[tokens], glued[tokens])
        for sentence, place, size, token, tight in zip(*(column.tolist() for column in columns), strict=True):
            misc = "SpaceAfter=No" if tight else "_"
            line = f"{place + 1}-{place + size}\t{vocabulary[token]}\t_\t_\t_\t_\t_\t_\t_\t{misc}"
            lines[sentence].append((place, line))
        return list(map(tuple, lines))
