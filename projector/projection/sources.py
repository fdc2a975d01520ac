"""The sources of one model, and the evidence that they give together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.evidence.voting import vote
from projector.projection.aligned import AlignedSource
from projector.projection.morphs import join_multiwords
from projector.projection.selection import best_sentences
from projector.projection.similarity import translatable

# A vote takes the treebanks of at most this many sources, each with this share of the best one's weight.
MOST_TREEBANKS = 4
LEAST_SHARE = 0.08
SHARE_POWER = 0.7  # below 1, since a treebank teaches less each time that it is translated again
CLEAR_LEAD = 1 / 3  # with a smaller share for the best treebank, no source is close to the target
PROJECTED_ALONE = 300_000  # words, for a method that has no other evidence


@dataclass(frozen=True, eq=False)
class WeightedSources:
    """Aligned sources that vote by weight, or that with `pooled` each bring sentences of their own."""

    sources: Sequence[AlignedSource]
    weights: Sequence[float]
    pooled: bool = False
    # When no single source is close, its own links show the target's word order and function words badly.
    # They are then estimated from the vote of these sources. With a close source the vote adds nothing.
    grammar_sources: "WeightedSources | None" = None

    @property
    def name(self) -> str:
        """The name of the only source, or else how many there are."""
        return self.sources[0].source.name if len(self.sources) == 1 else f"{len(self.sources)} sources"

    def best(self, count: int = MOST_TREEBANKS, least: float = LEAST_SHARE) -> "WeightedSources":
        """The sources whose treebanks are worth using, the best first. In a pool all count."""
        if self.pooled:
            return self
        weights = np.array(self.weights) * [translatable(aligned) for aligned in self.sources]
        best = [i for i in np.argsort(-weights, kind="stable")[:count] if weights[i] >= least * weights.max()]
        shares, chosen = weights[best] ** SHARE_POWER, [self.sources[i] for i in best]
        grammar_sources = self if weights.max() < CLEAR_LEAD * weights.sum() else None
        return WeightedSources(chosen, (shares / shares.sum()).tolist(), grammar_sources=grammar_sources)

    def merge(self, projections: Sequence[Annotation]) -> Annotation:
        """Make one annotation of the sources' projections, by vote or by pooling their best sentences."""
        if not self.pooled:
            return vote(projections, np.sqrt(self.weights).tolist())  # weak sources still correct strong ones
        return Annotation.concat([_best_part(p, PROJECTED_ALONE // len(projections)) for p in projections])

    @cached_property
    def edges(self) -> Annotation:
        """The partial trees that the sources project across one-to-one links, merged."""
        return self.merge([aligned.projection for aligned in self.sources])

    def other_divisions(self) -> list[Annotation]:
        """The target text with more of its affixes split off, and with its multiword tokens left whole.

        Treebanks differ in what they split, so a model learns a little of each.
        """
        split = [aligned.split for aligned in self.sources if aligned.split]
        return [*split, join_multiwords(self.edges)] if len(self.edges.treebank.multiwords.starts) else split

    def trees(self) -> Annotation:
        """The whole trees that the sources project, merged."""
        return self.merge([aligned.project_trees() for aligned in self.sources])

    def training_sentences(self, projected: Annotation) -> Annotation:
        """The best projected sentences, for a method that trains on nothing else."""
        return _best_part(projected, PROJECTED_ALONE, self.best(1).sources[0].source.treebank)


def _best_part(projected: Annotation, words: int, like: Treebank | None = None) -> Annotation:
    return projected.take(best_sentences(projected, words, like))
