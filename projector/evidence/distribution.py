"""A probability for each word and class, so that constraints can choose another class than the best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from corpora.ragged import Array
from corpora.text import Column


@dataclass(frozen=True, eq=False)
class Distribution:
    """The probability of each of `classes` for each word."""

    classes: Sequence[str]
    probabilities: Array  # (words, classes); 0 rules a class out

    @classmethod
    def certain(cls, column: Column) -> "Distribution":
        """Give each word its string in `column` with a probability of 1."""
        column = column.compact()
        return cls(column.vocabulary, np.eye(len(column.vocabulary), dtype=np.float32)[column.ids])

    def best(self) -> Column:
        """The likeliest class of each word."""
        return Column(self.probabilities.argmax(1).astype(np.int32), self.classes)

    def including(self, classes: Iterable[str]) -> "Distribution":
        """Add those of `classes` that are missing, with a probability of 0."""
        new = sorted(set(classes) - set(self.classes))
        if not new:
            return self
        return Distribution((*self.classes, *new), np.pad(self.probabilities, ((0, 0), (0, len(new)))))
