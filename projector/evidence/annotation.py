"""Trees together with how sure each of their tags and edges is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corpora.ragged import Array
from corpora.treebank import Treebank


@dataclass(frozen=True, eq=False)
class Annotation:
    """Parsed sentences, with the model's probability for each word's tag, and for its head and relation."""

    treebank: Treebank
    tag_confidence: Array
    edge_confidence: Array

    @classmethod
    def concat(cls, parts: Sequence["Annotation"]) -> "Annotation":
        """Join annotations end to end."""
        return cls(
            Treebank.concat([part.treebank for part in parts]),
            np.concatenate([part.tag_confidence for part in parts]),
            np.concatenate([part.edge_confidence for part in parts]),
        )

    @classmethod
    def certain(cls, treebank: Treebank) -> "Annotation":
        """Annotation that a person has given, with a confidence of 1 throughout."""
        return cls(treebank, *np.ones((2, treebank.size), np.float32))

    def take(self, sentences: Array) -> "Annotation":
        """The annotation of these sentences."""
        _, words = self.treebank.select(sentences)
        trees = self.treebank.take(sentences)
        return Annotation(trees, self.tag_confidence[words], self.edge_confidence[words])
