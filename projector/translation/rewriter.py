"""Rewriting source trees with the target's function words and word order, before words are translated."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from corpora.ragged import Array
from corpora.treebank import Treebank
from projector.evidence.grammar import Sides, wanted_sides
from projector.projection.aligned import AlignedSource
from projector.translation.function_words import Insertions, Omissions
from projector.translation.reorder import WordOrder, reorder_words
from projector.translation.tree_edits import rearrange

# Projected trees understate how much two orders differ: links between words that stay put are the surest.
# That holds less as cognates, which are linked wherever they stand, grow to the share of close languages.
BOOST, CLOSE = 2.0, 0.25

Random = np.random.Generator | None  # with None, every choice goes the likelier way


class RewrittenTrees(NamedTuple):
    """Trees that are being rewritten, and each word's index in the source treebank; -1 if it is new."""

    trees: Treebank
    origins: Array

    def take(self, words: Array) -> Self:
        """These words, in this order."""
        return self._replace(trees=rearrange(self.trees, words), origins=self.origins[words])

    def reorder(
        self,
        source: WordOrder,
        target: WordOrder,
        random: Random,
        boost: float = 1,
        sides: Sides | None = None,
    ) -> Self:
        """Move words from the `source` order towards the `target` order; see `reorder_words`."""
        wanted = wanted_sides(self.trees, sides or {})
        return self.take(reorder_words(self.trees, source, target, self.origins < 0, random, boost, wanted))


@dataclass(frozen=True, eq=False)
class TreeRewriter:
    """What the links show of the target's grammar: words to drop, words to insert, and word order."""

    omissions: Omissions
    insertions: Insertions
    source_order: WordOrder
    target_order: WordOrder
    sides: Sides = field(default_factory=dict)  # those of the grammar, which leave no choice

    @classmethod
    def learn(cls, aligned: AlignedSource) -> Self:
        """Learn from the one-to-one links and the projected trees."""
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
            aligned.grammar.stated_order,
        )

    def apply(
        self,
        state: RewrittenTrees,
        insert: bool,
        drop: bool,
        reorder: bool,
        relatedness: float,
        random: Random,
    ) -> RewrittenTrees:
        """Insert, drop and reorder, in that order. `relatedness` is the share of cognates among the links."""
        if insert:
            trees, old = self.insertions.apply(state.trees, random)
            state = RewrittenTrees(trees, np.append(state.origins, -1)[old])
        if drop:
            kept = ~self.omissions.draw(state.trees, random) | (state.origins < 0)
            state = state.take(np.flatnonzero(kept))
        if reorder or insert:  # inserted words need their places even if no other word moves
            current_order = self.source_order if reorder else self.target_order
            boost = float(np.interp(relatedness, [0, CLOSE], [BOOST, 1]))
            state = state.reorder(
                current_order, self.target_order, random, boost, self.sides if reorder else {}
            )
        return state
