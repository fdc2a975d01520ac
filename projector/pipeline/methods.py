"""The transfer methods, and the ways to combine sources: what the target's model learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from corpora.io.archive import State
from corpora.progress import stage
from corpora.ragged import Array
from corpora.spelling import fold
from corpora.text import Text
from corpora.threads import thread_map
from corpora.tokenize.document import Document
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import UNKNOWN, Treebank
from mt.lm import LanguageModel
from projector.models.combine import COMBINERS, interpolate
from projector.models.model import Model, Recipe, train_model
from projector.pipeline.mix import TRANSLATED_WORDS, mix_treebanks
from projector.pipeline.ranking import projected_tagger, source_weights
from projector.pipeline.recipes import DECOMPOSED, MIXED, PROJECTED, SOURCE, TARGET
from projector.pipeline.settings import Run
from projector.pipeline.source import treebank_key
from projector.projection.aligned import AlignedSource
from projector.projection.sources import WeightedSources
from projector.projection.tags import filter_links
from projector.projection.trees import drop_unsure_edges
from projector.translation.translate import DEFAULTS, TreeTranslator

SHOWN = 3  # treebanks are translated for the user, whether or not training uses them
TRANSLATED_ALONE = 200_000  # words, for the method `translate`
MOST_SAMPLES = 25  # of one treebank


@dataclass(frozen=True, eq=False)
class Transfer:
    """The result of `transfer`: the target's model, the translated treebanks and the sources' weights."""

    model: Model
    translated: dict[str, Treebank]  # by source
    weights: dict[str, float]  # by source; they add up to 1


@dataclass(eq=False)
class Trainer:
    """Trains models for one target, and keeps the translators that it learns for the next model."""

    target: Document
    run: Run
    monolingual: Text | None = None
    lm: LanguageModel | None = None
    # Each translator and its first sample, by source name and by whether it learnt from that source alone.
    _translators: dict[tuple[str, bool], tuple[TreeTranslator, Treebank]] = field(default_factory=dict)

    @property
    def translated(self) -> dict[str, Treebank]:
        """One sample of each source that has been translated."""
        return {name: first for (name, _), (_, first) in self._translators.items()}

    def model(
        self, method: str, combine: str, sources: Sequence[AlignedSource], weights: Sequence[float]
    ) -> Model:
        """Train a model by one transfer method, joining the sources as `combine` says."""
        weighted = WeightedSources(sources, weights)
        if combine == "select":
            weighted = WeightedSources([sources[int(np.argmax(weights))]], [1.0])
        elif combine == "concatenate":
            weighted = WeightedSources(sources, [1 / len(sources)] * len(sources), pooled=True)
        if combine in COMBINERS and len(sources) > 1:
            singles = [WeightedSources([source], [1.0]) for source in sources]
            members = thread_map(lambda single: self._model(method, single), singles, self.run.jobs)
            model = COMBINERS[combine](members, weights)
        else:
            model = self._model(method, weighted)
        tagger = model.tagger or projected_tagger(
            weighted.training_sentences(weighted.edges).treebank, self.run
        )
        return replace(model, tokenizer=self.target.tokenizer, tagger=tagger)

    def translations(self, weighted: WeightedSources, words: int = 0) -> list[Treebank]:
        """Each source's treebank in target words, with more samples of it to fill its share of `words`."""
        run, lm = self.run, self.lm
        # When no source is close, learning from the vote of all adds 2 to 3 LAS (Hungarian and Wolof).
        voted = weighted.grammar_sources.edges if weighted.grammar_sources else None

        def translate(member: tuple[AlignedSource, float]) -> Treebank:
            aligned, share = member
            name, trees = aligned.source.name, aligned.source.treebank
            if (key := (name, voted is None)) not in self._translators:
                aligned = aligned if voted is None else filter_links(aligned, voted)
                with stage(f"translate {name}", run.seconds):
                    learnt = TreeTranslator.from_parallel(
                        aligned, trees, DEFAULTS, monolingual=self.monolingual, lm=lm, jobs=run.jobs
                    )
                    self._translators[key] = learnt, sample(learnt, trees, 0)
            translator, first = self._translators[key]
            more = min(round(share * words / trees.size), MOST_SAMPLES) - 1
            if more < 1:
                return first
            return Treebank.concat([first, sample(translator, Treebank.concat([trees] * more), 1)])

        def sample(translator: TreeTranslator, trees: Treebank, draw: int) -> Treebank:
            return translator.translate(trees, lm=lm, seed=run.settings.seed + draw, jobs=run.jobs)

        return thread_map(translate, zip(weighted.sources, weighted.weights, strict=True), run.jobs)

    def _model(self, method: str, weighted: WeightedSources) -> Model:
        run, name = self.run, f"train {method} on {weighted.name}"
        if method == "delex":
            trees = Treebank.concat([aligned.source.treebank for aligned in weighted.best().sources])
            return train_cached(name, trees, SOURCE.delexicalised(), run)
        if method == "decomposed":
            projected = weighted.training_sentences(weighted.edges)
            trees = drop_unsure_edges(projected)
            # A tag shows a one-to-one link, unless the word list gave it. An unsure edge shows nothing.
            listed = trees.form.map(fold).among(*run.word_list.tags)
            doubtful = (trees.head == UNKNOWN) & (listed | (projected.treebank.head != UNKNOWN))
            linked = ~trees.upos.among("_") & ~doubtful
            return train_cached(name, run.word_list.constrain_projected(trees), DECOMPOSED, run, linked)
        parts = [run.word_list.constrain_projected(trees) for trees in self._examples(method, weighted)]
        if method == "auto":
            names = f"{name} (1)", f"{name} (2)"
            halves = thread_map(lambda i: train_cached(names[i], parts[i], MIXED, run), (0, 1), run.jobs)
            model = interpolate(halves, [1, 1])
        else:
            model = train_cached(name, parts[0], PROJECTED if method == "project" else TARGET, run)
        if run.settings.scorer == "neural":
            from projector.pipeline.network import with_network

            return with_network(model, parts, weighted, run)
        return model

    def _examples(self, method: str, weighted: WeightedSources) -> list[Treebank]:
        if method == "project":
            return [drop_unsure_edges(weighted.training_sentences(weighted.trees()))]
        chosen, seed = weighted.best(), self.run.settings.seed
        translations = self.translations(chosen, TRANSLATED_WORDS if method == "auto" else TRANSLATED_ALONE)
        samples = [self.run.word_list.constrain_translated(trees, seed) for trees in translations]
        if method == "auto":
            return mix_treebanks(weighted.edges, samples, chosen.weights, seed, weighted.other_divisions())
        return [Treebank.concat(samples)]


def train_cached(name: str, trees: Treebank, recipe: Recipe, run: Run, linked: Array | None = None) -> Model:
    """A model, from the cache if it is there. It has no tokeniser of its own, so any target can share it."""
    recipe = recipe.with_seed(run.settings.seed)

    def make() -> State:
        return train_model(trees, Tokenizer(), recipe, linked=linked, advance=advance).state()

    with stage(name, run.seconds) as advance:
        return Model.from_state(run.cache.fetch("model", (treebank_key(trees), linked, repr(recipe)), make))


def transfer(
    sources: Sequence[AlignedSource],
    target: Document,
    run: Run,
    monolingual: Text | None = None,
    lm: LanguageModel | None = None,
) -> Transfer:
    """Train the target's model as the run's settings say, and translate the best sources' treebanks."""
    trainer, weights = Trainer(target, run, monolingual, lm), source_weights(sources, run)
    model = trainer.model(run.settings.method, run.settings.combine, sources, weights)
    trainer.translations(WeightedSources(sources, weights).best(SHOWN, least=0))  # an output of every method
    names = [aligned.source.name for aligned in sources]
    translated = {name: trainer.translated[name] for name in names if name in trainer.translated}
    return Transfer(model, translated, dict(zip(names, weights, strict=True)))
