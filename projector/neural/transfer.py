"""The network of a build."""

from dataclasses import replace

from corpora.archive import State
from corpora.progress import stage
from corpora.text import Text
from corpora.treebank import Treebank
from projector.learning.loop import Schedule
from projector.models.model import Model
from projector.neural.network import Network
from projector.neural.training import train_network
from projector.pipeline.methods import Panel, Trainer
from projector.pipeline.mix import thinned
from projector.pipeline.source import content
from projector.transfer.project import densest
from projector.transfer.tags import weeded

SCHEDULE = Schedule(epochs=2, rate=0.004, doubt=0.005)
PROJECTED_WORDS = 200_000
TRANSLATED_WORDS = 250_000
SOURCES = 4  # whose own treebanks are read too
SOURCE_WORDS = 200_000


def wider_mix(trainer: Trainer, panel: Panel) -> Treebank:
    """More of the evidence of the method `auto`, and the best sources' treebanks, each under its language."""
    listed, seed, leaders = trainer.run.word_list, trainer.run.settings.seed, panel.leaders()
    samples = zip(trainer.translations(leaders, TRANSLATED_WORDS), leaders.weights, strict=True)
    everyday = Treebank.concat([thinned(part, share * TRANSLATED_WORDS, seed) for part, share in samples])
    projected = weeded(panel.edges())
    best = projected.treebank.take(densest(projected, PROJECTED_WORDS, everyday))
    parts = [listed.bind_projected(Treebank.concat([best, listed.bind_translated(everyday, seed)]))]
    bridges = panel.leaders(SOURCES, least=0).bridges
    for bridge in bridges:
        trees = thinned(bridge.source.treebank, SOURCE_WORDS / len(bridges), seed)
        parts.append(trees.with_comments(language=[bridge.source.name] * len(trees)))
    return Treebank.concat(parts)


def with_network(model: Model, trees: Treebank, trainer: Trainer) -> Model:
    """The linear model, joined by a network that has learnt from `trees`."""
    run, schedule = trainer.run, replace(SCHEDULE, seed=trainer.run.settings.seed)

    def make() -> State:
        return train_network(trees, model, schedule, run.jobs, advance).state()

    labels = [content(Text(trees.offsets, column)) for column in (trees.form, trees.upos, trees.deprel)]
    classes = model.tagger and model.tagger.classes, model.parser.labeller.classes
    with stage("train the network", run.seconds) as advance:
        state = run.cache.fetch("network", (labels, trees.head, repr((classes, schedule))), make)
    return replace(model, network=Network.from_state(state))
