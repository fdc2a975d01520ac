"""The `auto` method: projected and translated trees together."""

from collections.abc import Sequence

from corpora.treebank import Treebank
from projector.models.model import Annotation
from projector.transfer.project import densest
from projector.transfer.tags import weeded

PROJECTED_WORDS = 120_000
TRANSLATED_WORDS = 100_000


def mixed(
    projected: Annotation, translated: Sequence[Treebank], weights: Sequence[float], seed: int
) -> Treebank:
    """What the target's model learns from. `weights` are the shares of the translated treebanks' sources."""
    projected = weeded(projected)
    return Treebank.concat([projected.treebank.take(densest(projected, PROJECTED_WORDS)), *translated])
