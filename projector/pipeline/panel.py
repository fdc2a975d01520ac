"""The sources of one model, and the evidence that they give together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpora.treebank import Treebank
from projector.models.model import Annotation
from projector.pipeline.bridge import Bridge
from projector.transfer.direct import project_trees
from projector.transfer.project import densest, vote
from projector.transfer.similarity import translatable

# A vote takes the treebanks of at most this many sources, each with this share of the best one's weight.
LEADERS = 4
LEAST_SHARE = 0.08
SHARE_POWER = 0.7  # below 1, since a treebank teaches less each time that it is translated again
CLEAR_LEAD = 1 / 3  # with a smaller share for the best treebank, no source is close to the target
PROJECTED_ALONE = 300_000  # words, for a method that has no other evidence


@dataclass(frozen=True, eq=False)
class Panel:
    """Sources vote by weight, or with `pooled` each brings sentences of its own."""

    bridges: Sequence[Bridge]
    weights: Sequence[float]
    pooled: bool = False
    jury: "Panel | None" = None  # whose vote shows the target's grammar better than one source's links do

    @property
    def name(self) -> str:
        return self.bridges[0].source.name if len(self.bridges) == 1 else f"{len(self.bridges)} sources"

    def leaders(self, count: int = LEADERS, least: float = LEAST_SHARE) -> "Panel":
        """The sources whose treebanks are worth using, the best first. In a pool all count."""
        if self.pooled:
            return self
        weights = np.array(self.weights) * [translatable(bridge.parallel) for bridge in self.bridges]
        best = [i for i in np.argsort(-weights, kind="stable")[:count] if weights[i] >= least * weights.max()]
        shares = weights[best] ** SHARE_POWER
        jury = self if weights.max() < CLEAR_LEAD * weights.sum() else None
        return Panel([self.bridges[i] for i in best], (shares / shares.sum()).tolist(), jury=jury)

    def merged(self, projections: Sequence[Annotation]) -> Annotation:
        if not self.pooled:
            return vote(projections, np.sqrt(self.weights).tolist())  # weak sources still correct strong ones
        return Annotation.concat([_best_part(p, PROJECTED_ALONE // len(projections)) for p in projections])

    @cached_property
    def edges(self) -> Annotation:
        return self.merged([bridge.projection for bridge in self.bridges])

    def trees(self) -> Annotation:
        parallels = [(b.parsed, b.parallel, b.parallel.links) for b in self.bridges]
        return self.merged(
            [
                project_trees(parsed, p.target, p.linked(links), links.probability)
                for parsed, p, links in parallels
            ]
        )

    def best_of(self, projected: Annotation) -> Annotation:
        """The sentences that a named method trains on."""
        return _best_part(projected, PROJECTED_ALONE, self.leaders(1).bridges[0].source.treebank)


def _best_part(projected: Annotation, words: int, like: Treebank | None = None) -> Annotation:
    sentences = densest(projected, words, like)
    _, kept = projected.treebank.select(sentences)
    return Annotation(
        projected.treebank.take(sentences), projected.tag_confidence[kept], projected.edge_confidence[kept]
    )
