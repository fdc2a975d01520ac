"""What a classifier thinks of each word, so that constraints can pick another answer than its best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from corpora.ragged import Array
from corpora.text import Column


@dataclass(frozen=True, eq=False)
class Distribution:
    classes: Sequence[str]
    probabilities: Array  # (words, classes); 0 rules a class out

    @classmethod
    def certain(cls, column: Column) -> "Distribution":
        column = column.compact()
        return cls(column.vocabulary, np.eye(len(column.vocabulary), dtype=np.float32)[column.ids])

    def best(self) -> Column:
        return Column(self.probabilities.argmax(1).astype(np.int32), self.classes)

    def including(self, classes: Iterable[str]) -> "Distribution":
        """The same choices, with these classes among them even if the classifier has never seen them."""
        new = sorted(set(classes) - set(self.classes))
        if not new:
            return self
        return Distribution((*self.classes, *new), np.pad(self.probabilities, ((0, 0), (0, len(new)))))
