"""The transfer methods, and the ways to combine sources: what the target's model learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from corpora.archive import State
from corpora.document import Document
from corpora.progress import stage
from corpora.ragged import Array
from corpora.spelling import fold
from corpora.text import Text
from corpora.threads import thread_map
from corpora.tokenizer import Tokenizer
from corpora.treebank import UNKNOWN, Treebank
from mt.lm import LanguageModel
from projector.models.model import Model, Recipe, train_model
from projector.pipeline.bridge import Bridge
from projector.pipeline.mix import TRANSLATED_WORDS, mixed
from projector.pipeline.panel import Panel
from projector.pipeline.ranking import projected_tagger, source_weights
from projector.pipeline.recipes import DECOMPOSED, MIXED, PROJECTED, SOURCE, TARGET
from projector.pipeline.settings import Run
from projector.pipeline.source import evidence
from projector.transfer.combine import COMBINERS, interpolate
from projector.transfer.direct import surest
from projector.transfer.tags import confirmed
from projector.transfer.translate import DEFAULTS, TreeTranslator

SHOWN = 3  # treebanks are translated for the user, whether or not training uses them
TRANSLATED_ALONE = 200_000  # words, for the method `translate`
MOST_SAMPLES = 25  # of one treebank


@dataclass(frozen=True, eq=False)
class Transfer:
    model: Model
    translated: dict[str, Treebank]  # by source
    weights: dict[str, float]  # by source; they add up to 1


@dataclass(frozen=True, eq=False)
class Trainer:
    """Makes models for one target. However many it makes, it learns each way to translate once."""

    target: Document
    run: Run
    monolingual: Text | None = None
    lm: LanguageModel | None = None
    translators: dict[tuple[str, bool], tuple[TreeTranslator, Treebank]] = field(default_factory=dict)

    @property
    def translated(self) -> dict[str, Treebank]:
        """One sample of each source that has been translated."""
        return {name: first for (name, _), (_, first) in self.translators.items()}

    def model(self, method: str, combine: str, bridges: Sequence[Bridge], weights: Sequence[float]) -> Model:
        panel = Panel(bridges, weights)
        if combine == "select":
            panel = Panel([bridges[int(np.argmax(weights))]], [1.0])
        elif combine == "concatenate":
            panel = Panel(bridges, [1 / len(bridges)] * len(bridges), pooled=True)
        if combine in COMBINERS and len(bridges) > 1:
            members = thread_map(lambda b: self._model(method, Panel([b], [1.0])), bridges, self.run.jobs)
            model = COMBINERS[combine](members, weights)
        else:
            model = self._model(method, panel)
        tagger = model.tagger or projected_tagger(panel.best_of(panel.edges).treebank, self.run)
        return replace(model, tokenizer=self.target.tokenizer, tagger=tagger)

    def translations(self, panel: Panel, words: int = 0) -> list[Treebank]:
        """Each source's treebank in target words, with more samples of it to fill its share of `words`."""
        run, lm, voted = self.run, self.lm, panel.jury.edges if panel.jury else None

        def translate(member: tuple[Bridge, float]) -> Treebank:
            bridge, share = member
            name, trees = bridge.source.name, bridge.source.treebank
            if (key := (name, voted is None)) not in self.translators:
                parallel = bridge.parallel if voted is None else confirmed(bridge.parallel, voted)
                with stage(f"translate {name}", run.seconds):
                    learnt = TreeTranslator.from_parallel(
                        parallel, trees, DEFAULTS, monolingual=self.monolingual, lm=lm, jobs=run.jobs
                    )
                    self.translators[key] = learnt, sample(learnt, trees, 0)
            translator, first = self.translators[key]
            more = min(round(share * words / trees.size), MOST_SAMPLES) - 1
            if more < 1:
                return first
            return Treebank.concat([first, sample(translator, Treebank.concat([trees] * more), 1)])

        def sample(translator: TreeTranslator, trees: Treebank, draw: int) -> Treebank:
            return translator.translate(trees, lm=lm, seed=run.settings.seed + draw, jobs=run.jobs)

        return thread_map(translate, zip(panel.bridges, panel.weights, strict=True), run.jobs)

    def _model(self, method: str, panel: Panel) -> Model:
        run, name = self.run, f"train {method} on {panel.name}"
        if method == "delex":
            trees = Treebank.concat([bridge.source.treebank for bridge in panel.leaders().bridges])
            return trained(name, trees, SOURCE.delexicalised(), run)
        if method == "decomposed":
            projected = panel.best_of(panel.edges)
            trees = surest(projected)
            # A tag shows a one-to-one link, unless the word list gave it. An unsure edge shows nothing.
            listed = trees.form.map(fold).among(*run.word_list.tags)
            doubtful = (trees.head == UNKNOWN) & (listed | (projected.treebank.head != UNKNOWN))
            linked = ~trees.upos.among("_") & ~doubtful
            return trained(name, run.word_list.bind_projected(trees), DECOMPOSED, run, linked)
        parts = [run.word_list.bind_projected(trees) for trees in self._examples(method, panel)]
        if method == "auto":
            halves = thread_map(
                lambda i: trained(f"{name} ({i + 1})", parts[i], MIXED, run), (0, 1), run.jobs
            )
            model = interpolate(halves, [1, 1])
        else:
            model = trained(name, parts[0], PROJECTED if method == "project" else TARGET, run)
        if run.settings.scorer == "neural":
            from projector.neural.transfer import with_network

            return with_network(model, parts, panel, run)
        return model

    def _examples(self, method: str, panel: Panel) -> list[Treebank]:
        if method == "project":
            return [surest(panel.best_of(panel.trees()))]
        leaders, seed = panel.leaders(), self.run.settings.seed
        translations = self.translations(leaders, TRANSLATED_WORDS if method == "auto" else TRANSLATED_ALONE)
        samples = [self.run.word_list.bind_translated(trees, seed) for trees in translations]
        if method == "auto":
            return mixed(panel.edges, samples, leaders.weights, seed)
        return [Treebank.concat(samples)]


def trained(name: str, trees: Treebank, recipe: Recipe, run: Run, linked: Array | None = None) -> Model:
    """A model, from the cache if it is there. It has no tokeniser of its own, so any target can share it."""
    recipe = recipe.seeded(run.settings.seed)

    def make() -> State:
        return train_model(trees, Tokenizer(), recipe, linked=linked, advance=advance).state()

    with stage(name, run.seconds) as advance:
        return Model.from_state(run.cache.fetch("model", (evidence(trees), linked, repr(recipe)), make))


def transfer(
    bridges: Sequence[Bridge],
    target: Document,
    run: Run,
    monolingual: Text | None = None,
    lm: LanguageModel | None = None,
) -> Transfer:
    trainer, weights = Trainer(target, run, monolingual, lm), source_weights(bridges, run)
    model = trainer.model(run.settings.method, run.settings.combine, bridges, weights)
    trainer.translations(Panel(bridges, weights).leaders(SHOWN, least=0))  # an output of every method
    names = [bridge.source.name for bridge in bridges]
    translated = {name: trainer.translated[name] for name in names if name in trainer.translated}
    return Transfer(model, translated, dict(zip(names, weights, strict=True)))
