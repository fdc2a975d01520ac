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
from projector.pipeline.source import content
from projector.transfer.project import densest
from projector.transfer.tags import weeded

SCHEDULE = Schedule(epochs=2, rate=0.004, dropout=2, doubt=0.01)
PROJECTED_WORDS = 300_000
TRANSLATED_WORDS = 300_000


def wider_mix(trainer: Trainer, panel: Panel) -> Treebank:
    """The evidence of the method `auto`, but more of it: a network gains more from new sentences."""
    listed, seed = trainer.run.word_list, trainer.run.settings.seed
    projected = weeded(panel.edges())
    translated = trainer.translations(panel.leaders(), TRANSLATED_WORDS)
    best = projected.treebank.take(densest(projected, PROJECTED_WORDS))
    return Treebank.concat([best, *(listed.bind_translated(part, seed) for part in translated)])


def with_network(model: Model, trees: Treebank, trainer: Trainer) -> Model:
    """The linear model, joined by a network that has learnt from `trees`."""
    run = trainer.run
    trees, schedule = run.word_list.bind_projected(trees), replace(SCHEDULE, seed=run.settings.seed)

    def make() -> State:
        return train_network(trees, model, schedule, run.jobs, advance).state()

    labels = [content(Text(trees.offsets, column)) for column in (trees.form, trees.upos, trees.deprel)]
    classes = model.tagger and model.tagger.classes, model.parser.labeller.classes
    with stage("train the network", run.seconds) as advance:
        state = run.cache.fetch("network", (labels, trees.head, repr((classes, schedule))), make)
    return replace(model, network=Network.from_state(state))
