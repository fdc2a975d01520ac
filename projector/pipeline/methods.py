"""The transfer methods: what the target's model learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

from corpora.document import Document
from corpora.progress import stage
from corpora.text import Text
from corpora.treebank import Treebank
from projector.models.model import Model, train_model
from projector.pipeline.bridge import Bridge
from projector.pipeline.mix import mixed
from projector.pipeline.recipes import TARGET
from projector.pipeline.settings import Run
from projector.transfer.project import vote
from projector.transfer.translate import translate_treebank


@dataclass(frozen=True, eq=False)
class Transfer:
    model: Model
    translated: dict[str, Treebank]  # by source
    weights: dict[str, float]  # by source; they add up to 1


def transfer(
    bridges: Sequence[Bridge], target: Document, run: Run, monolingual: Text | None = None
) -> Transfer:
    seed = run.settings.seed
    with stage("translate", run.seconds):
        translated = {
            b.source.name: translate_treebank(
                b.source.treebank, b.parallel, monolingual=monolingual, seed=seed, jobs=run.jobs
            )
            for b in bridges
        }
    weights = {b.source.name: 1 / len(bridges) for b in bridges}
    projected = vote([b.projection for b in bridges], list(weights.values()))
    training = mixed(projected, list(translated.values()), list(weights.values()), seed)
    with stage("train the target model", run.seconds) as advance:
        return Transfer(
            train_model(training, target.tokenizer, TARGET.seeded(seed), advance=advance), translated, weights
        )
