"""The network of a build."""

from collections.abc import Sequence
from dataclasses import replace

from corpora.archive import State
from corpora.progress import stage
from corpora.treebank import Treebank
from projector.learning.loop import Schedule
from projector.models.model import Model
from projector.neural.network import Network
from projector.neural.training import train_network
from projector.pipeline.mix import thinned
from projector.pipeline.panel import Panel
from projector.pipeline.settings import Run
from projector.pipeline.source import evidence
from projector.transfer.project import densest
from projector.transfer.tags import weeded

SCHEDULE = Schedule(epochs=2, rate=0.004, doubt=0.002, margin=12.0)
SOURCES = 6
SOURCE_WORDS = 240_000  # in all
PROJECTED_WORDS = 360_000  # beside the examples: a network needs more real target text than a linear model


def _untranslated(panel: Panel, seed: int) -> list[Treebank]:
    """The best sources' own treebanks, each under its language."""
    sources = [bridge.source for bridge in panel.leaders(SOURCES, least=0).bridges]
    parts = {source.name: thinned(source.treebank, SOURCE_WORDS / len(sources), seed) for source in sources}
    return [trees.with_comments(language=[name] * len(trees)) for name, trees in parts.items()]


def with_network(model: Model, examples: Sequence[Treebank], panel: Panel, run: Run) -> Model:
    """The linear model, joined by a network that has learnt from the same evidence and from the sources."""
    schedule = replace(SCHEDULE, seed=run.settings.seed)
    parts = [*examples, *_untranslated(panel, schedule.seed)]
    if run.settings.method == "auto":
        projected = weeded(panel.edges)
        parts.append(
            run.word_list.bind_projected(projected.treebank.take(densest(projected, PROJECTED_WORDS)))
        )
    trees = Treebank.concat(parts)

    def make() -> State:
        return train_network(trees, model, schedule, run.jobs, advance).state()

    layout = model.tagger and model.tagger.classes, model.parser.labeller.classes, list(map(len, parts))
    with stage("train the network", run.seconds) as advance:
        state = run.cache.fetch("network", (evidence(trees), repr((layout, schedule))), make)
    return replace(model, network=Network.from_state(state))
