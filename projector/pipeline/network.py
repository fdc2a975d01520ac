"""Training the optional neural network of a build."""

from collections.abc import Sequence
from dataclasses import replace

from corpora.io.archive import State
from corpora.progress import stage
from corpora.treebank import Treebank
from projector.learning.loop import Schedule
from projector.models.model import Model
from projector.neural.scorer import NeuralEncoder
from projector.neural.training import train_network
from projector.pipeline.mix import sample_sentences
from projector.pipeline.settings import Run
from projector.pipeline.source import treebank_key
from projector.projection.selection import best_sentences
from projector.projection.sources import WeightedSources
from projector.projection.tags import filter_tags

# A wider margin and less doubt than the linear models have add 0.9 LAS (Estonian, from ten sources).
SCHEDULE = Schedule(epochs=2, rate=0.004, doubt=0.002, margin=12.0)
SOURCES = 6  # the network reads the untranslated treebanks of the best so many
SOURCE_WORDS = 240_000  # in all
PROJECTED_WORDS = 360_000  # beside the examples: a network needs more real target text than a linear model


def _untranslated(weighted: WeightedSources, seed: int) -> list[Treebank]:
    """The best sources' own treebanks, each under its language."""
    sources = [aligned.source for aligned in weighted.best(SOURCES, least=0).sources]
    words = SOURCE_WORDS / len(sources)
    parts = {source.name: sample_sentences(source.treebank, words, seed) for source in sources}
    return [trees.with_comments(language=[name] * len(trees)) for name, trees in parts.items()]


def with_network(model: Model, examples: Sequence[Treebank], weighted: WeightedSources, run: Run) -> Model:
    """The linear model, joined by a network that has learnt from the same evidence and from the sources."""
    schedule = replace(SCHEDULE, seed=run.settings.seed)
    parts = [*examples, *_untranslated(weighted, schedule.seed)]
    if run.settings.method == "auto":
        projected = filter_tags(weighted.edges)
        best = projected.treebank.take(best_sentences(projected, PROJECTED_WORDS))
        parts.append(run.word_list.constrain_projected(best))
    trees = Treebank.concat(parts)

    def make() -> State:
        return train_network(trees, model, schedule, run.jobs, advance).state()

    layout = model.tagger and model.tagger.classes, model.parser.labeller.classes, list(map(len, parts))
    with stage("train the network", run.seconds) as advance:
        state = run.cache.fetch("network", (treebank_key(trees), repr((layout, schedule))), make)
    return replace(model, network=NeuralEncoder.from_state(state))
