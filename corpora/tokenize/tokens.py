"""Tokenised text with its spacing and multiword tokens, from which the written text can be restored."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np

from corpora.ragged import Array, Rows, offsets_of
from corpora.text import Column, Text
from corpora.treebank import NO_SPACE, Extras, Multiwords, Treebank


@dataclass(frozen=True, eq=False)
class Tokens(Rows):
    """A row of tokens per verse or paragraph. A token is one word, or several as "du" is "de le"."""

    surface: Column
    spaced: Array  # whether a space follows each token
    words: Text  # a row for each string of `surface.vocabulary`

    def state(self) -> list[Any]:
        """The tokens as data for the cache."""
        return [self.offsets, self.surface.state(), self.spaced, self.words.offsets, self.words.words.state()]

    @classmethod
    def from_state(cls, state: list[Any]) -> Self:
        """Rebuild tokens from their `state`."""
        offsets, surface, spaced, word_offsets, words = state
        return cls(offsets, Column.from_state(surface), spaced, Text(word_offsets, Column.from_state(words)))

    @cached_property
    def _word_offsets(self) -> Array:
        return offsets_of(self.words.lengths[self.surface.ids])

    @cached_property
    def text(self) -> Text:
        """The words of each row."""
        if (self.words.lengths == 1).all():  # as in most texts, and much faster
            return Text(self.offsets, self.words.words[self.surface.ids])
        _, words = self.words.select(self.surface.ids)
        return Text(self._word_offsets[self.offsets], self.words.words[words])

    @property
    def written(self) -> Text:
        """The tokens of each row."""
        return Text(self.offsets, self.surface)

    def treebank(self, offsets: Array) -> Treebank:
        """Cut at `offsets` into unannotated sentences, with `# text`, spacing and multiword tokens."""
        last = offsets[1:] - 1
        glued = ~self.spaced
        glued[last] = False
        sizes = np.diff(self._word_offsets)
        misc = Column(np.repeat(glued & (sizes == 1), sizes).astype(np.int32), ("_", NO_SPACE))
        text, several = Text(self._word_offsets[offsets], self.text.words), sizes > 1
        cells = zip(self.surface[several].strings(), glued[several].tolist(), strict=True)
        lines = [form + "\t_" * 7 + "\t" + misc.vocabulary[tight] for form, tight in cells]
        multiwords = Multiwords.of(text.size, self._word_offsets[:-1][several], sizes[several], lines)
        return Treebank.of(text, misc=misc, multiwords=multiwords, extras=self._text_lines(offsets, glued))

    def _text_lines(self, offsets: Array, glued: Array) -> Sequence[Extras]:
        vocabulary = self.surface.vocabulary
        variants = np.array([*(token + " " for token in vocabulary), *vocabulary], object)
        unspaced = glued.copy()
        unspaced[offsets[1:] - 1] = True
        written = variants[self.surface.ids + len(vocabulary) * unspaced].tolist()
        return [((0, "# text = " + "".join(written[a:b])),) for a, b in pairwise(offsets.tolist())]
