"""How the target builds its trees otherwise than the source: its function words and its word order."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from corpora.ragged import Array
from corpora.treebank import Treebank
from projector.projection.aligned import AlignedSource
from projector.translation.function_words import Insertions, Omissions
from projector.translation.reorder import WordOrder, reordering
from projector.translation.rewriting import rearrange

# Projected trees understate how much two orders differ: links between words that stay put are the surest.
# That holds less as cognates, which are linked wherever they stand, grow to the share of close languages.
BOOST, CLOSE = 2.0, 0.25

Random = np.random.Generator | None  # with None, every choice goes the likelier way


class Rewritten(NamedTuple):
    """Trees on their way to the target, and each word's index in the source treebank; -1 if it is new."""

    trees: Treebank
    origins: Array

    def keeping(self, words: Array) -> "Rewritten":
        return Rewritten(rearrange(self.trees, words), self.origins[words])

    def reordered(
        self, source: WordOrder, target: WordOrder, random: Random, boost: float = 1
    ) -> "Rewritten":
        return self.keeping(reordering(self.trees, source, target, self.origins < 0, random, boost))


@dataclass(frozen=True, eq=False)
class TreeRewriter:
    omissions: Omissions
    insertions: Insertions
    source_order: WordOrder
    target_order: WordOrder

    @classmethod
    def learn(cls, aligned: AlignedSource) -> Self:
        source = aligned.parsed.treebank
        sources, targets = aligned.words(aligned.sure_links)
        # Both orders are counted on the edges that were projected.
        linked = np.bincount(sources, minlength=source.size) > 0
        parents = np.where(linked & linked[source.parents], source.parents, -1)
        return cls(
            Omissions.learn(aligned, sources),
            Insertions.learn(aligned, sources, targets),
            WordOrder.of(source.with_parents(parents, np.zeros(source.size, bool))),
            WordOrder.of(aligned.projection.treebank),
        )

    def apply(
        self, draft: Rewritten, insert: bool, drop: bool, reorder: bool, relatedness: float, random: Random
    ) -> Rewritten:
        if insert:
            trees, old = self.insertions.apply(draft.trees, random)
            draft = Rewritten(trees, np.append(draft.origins, -1)[old])
        if drop:
            draft = draft.keeping(
                np.flatnonzero(~self.omissions.draw(draft.trees, random) | (draft.origins < 0))
            )
        if reorder or insert:  # inserted words need their places even if no other word moves
            habit = self.source_order if reorder else self.target_order
            boost = float(np.interp(relatedness, [0, CLOSE], [BOOST, 1]))
            draft = draft.reordered(habit, self.target_order, random, boost)
        return draft
