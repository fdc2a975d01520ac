"""The sources of one model, and the evidence that they give together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.evidence.voting import vote
from projector.projection.aligned import AlignedSource
from projector.projection.selection import best_sentences
from projector.projection.similarity import translatable
from projector.projection.trees import project_trees

# A vote takes the treebanks of at most this many sources, each with this share of the best one's weight.
MOST_TREEBANKS = 4
LEAST_SHARE = 0.08
SHARE_POWER = 0.7  # below 1, since a treebank teaches less each time that it is translated again
CLEAR_LEAD = 1 / 3  # with a smaller share for the best treebank, no source is close to the target
PROJECTED_ALONE = 300_000  # words, for a method that has no other evidence


@dataclass(frozen=True, eq=False)
class WeightedSources:
    """Sources vote by weight, or with `pooled` each brings sentences of its own."""

    sources: Sequence[AlignedSource]
    weights: Sequence[float]
    pooled: bool = False
    # Word order is estimated from these when no single source is close.
    grammar_sources: "WeightedSources | None" = None

    @property
    def name(self) -> str:
        return self.sources[0].source.name if len(self.sources) == 1 else f"{len(self.sources)} sources"

    def best(self, count: int = MOST_TREEBANKS, least: float = LEAST_SHARE) -> "WeightedSources":
        """The sources whose treebanks are worth using, the best first. In a pool all count."""
        if self.pooled:
            return self
        weights = np.array(self.weights) * [translatable(aligned) for aligned in self.sources]
        best = [i for i in np.argsort(-weights, kind="stable")[:count] if weights[i] >= least * weights.max()]
        shares = weights[best] ** SHARE_POWER
        grammar_sources = self if weights.max() < CLEAR_LEAD * weights.sum() else None
        return WeightedSources(
            [self.sources[i] for i in best], (shares / shares.sum()).tolist(), grammar_sources=grammar_sources
        )

    def merged(self, projections: Sequence[Annotation]) -> Annotation:
        if not self.pooled:
            return vote(projections, np.sqrt(self.weights).tolist())  # weak sources still correct strong ones
        return Annotation.concat([_best_part(p, PROJECTED_ALONE // len(projections)) for p in projections])

    @cached_property
    def edges(self) -> Annotation:
        return self.merged([aligned.projection for aligned in self.sources])

    def trees(self) -> Annotation:
        """The whole trees that the sources project, merged."""
        return self.merged(
            [
                project_trees(s.parsed, s.projection.treebank, s.words(s.links), s.links.probability)
                for s in self.sources
            ]
        )

    def training_sentences(self, projected: Annotation) -> Annotation:
        """The sentences that a named method trains on."""
        return _best_part(projected, PROJECTED_ALONE, self.best(1).sources[0].source.treebank)


def _best_part(projected: Annotation, words: int, like: Treebank | None = None) -> Annotation:
    return projected.take(best_sentences(projected, words, like))
