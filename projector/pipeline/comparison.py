"""Scoring each source with each method on one test treebank."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import NamedTuple

from corpora.progress import stage
from corpora.threads import thread_map
from corpora.tokenize.document import Document
from corpora.treebank import Treebank
from projector.evaluation.results import SUPERVISED, System
from projector.evaluation.scores import Scores, score
from projector.models.model import Model, Recipe
from projector.pipeline.methods import Trainer, train_cached
from projector.pipeline.ranking import source_weights
from projector.pipeline.settings import Run
from projector.pipeline.source import text_key
from projector.pipeline.translation import held_out_quality
from projector.projection.aligned import AlignedSource

HELD_OUT = 500  # pairs that measure translation quality; of a short text, a tenth


class _Entry(NamedTuple):
    """A row of the table."""

    name: str
    combine: str
    sources: Sequence[AlignedSource]
    weights: Sequence[float]


@dataclass(frozen=True, eq=False)
class Comparison:
    """Trains models for one target, and scores them on `test`."""

    trainer: Trainer
    test: Treebank
    supervision: Treebank | None  # teaches the ceiling and its tagger, and no transferred model

    def scores(
        self,
        alone: Sequence[AlignedSource],
        sources: Sequence[AlignedSource],
        methods: Sequence[str],
        combinations: Sequence[str],
    ) -> dict[System, Scores]:
        """Score each source as aligned `alone`, and each combination of `sources`, by method and tags."""
        run, weights = self.trainer.run, source_weights(sources, self.trainer.run)
        tagged, ceiling = {"gold": self.test}, {}
        if self.supervision is not None:
            model = train_cached("train the ceiling", self.supervision, Recipe(), run)
            tagged["predicted"] = model.annotate(self.test, jobs=run.jobs).treebank
            for tags, words in tagged.items():
                ceiling[System(SUPERVISED, SUPERVISED, tags)] = self._score(model, words)

        def measure(entry: _Entry) -> dict[System, Scores]:
            found = {}
            for method in methods:
                model = self.trainer.model(method, entry.combine, entry.sources, entry.weights)
                for tags in (*tagged, "projected"):
                    found[System(entry.name, method, tags)] = self._score(model, tagged.get(tags))
            return found

        # The combinations come last and one by one, as they reuse each other's translations and models.
        parts = thread_map(measure, [_Entry(s.source.name, "vote", [s], [1.0]) for s in alone], run.jobs)
        parts += [measure(_Entry(f"all ({combine})", combine, sources, weights)) for combine in combinations]
        return {system: scores for part in (*parts, ceiling) for system, scores in part.items()}

    def _score(self, model: Model, tagged: Treebank | None) -> Scores:
        """With no tags given, the model's own tagger runs."""
        words = self.test if tagged is None else tagged
        parsed = model.annotate(words, keep_tags=tagged is not None, jobs=self.trainer.run.jobs)
        return score(self.test, parsed.treebank)


def translation_quality(aligned: AlignedSource, target: Document, run: Run) -> dict[str, float]:
    """BLEU and chrF on the last pairs, with a translator learnt from the others. One pair gives none."""
    pairing, links, seed = aligned.pairing, aligned.links, run.settings.seed
    if len(pairing.bitext) < 2:
        return {}
    held_out = min(HELD_OUT, len(pairing.bitext) // 10 + 1)
    inputs = text_key(pairing.bitext.source), text_key(target.text), links.source, links.target, seed
    with stage(f"score translation from {aligned.source.name}", run.seconds):
        measure = partial(held_out_quality, pairing, links, target, held_out, seed, run.jobs)
        quality = run.cache.fetch("quality", inputs, lambda: asdict(measure()))
    return {"BLEU": round(quality["bleu"], 2), "chrF": round(quality["chrf"], 2)}
