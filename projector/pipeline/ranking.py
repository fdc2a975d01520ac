"""Weighing the sources of a build."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from corpora.progress import stage
from corpora.treebank import Treebank
from projector.evidence.voting import vote
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.words import Words
from projector.pipeline.recipes import TARGET
from projector.pipeline.settings import Run
from projector.projection.aligned import AlignedSource
from projector.projection.selection import best_sentences
from projector.projection.similarity import fit, fit_weights, klcpos3, klcpos3_weights
from projector.ud.labels import UPOS

PROJECTED_WORDS = 100_000  # train the tagger whose tags KLcpos3 compares
TAGGED_SENTENCES = 5000  # enough for the trigrams of 17 tags


def projected_tagger(trees: Treebank, run: Run) -> Classifier:
    """Train a tagger on projected tags."""
    recipe = TARGET.with_seed(run.settings.seed)
    with stage("train the target tagger", run.seconds) as advance:
        return train_classifier(
            Words.of(trees.text), trees.upos, recipe.tagger, recipe.tag_schedule, advance, inventory=UPOS
        )


def projected_tags(sources: Sequence[AlignedSource], run: Run) -> Treebank:
    """An even sample of the target text, tagged by a tagger that all sources taught alike."""
    projected = vote([aligned.projection for aligned in sources], [1] * len(sources))
    count = len(projected.treebank)
    sample = projected.treebank.take(range(0, count, 1 + count // TAGGED_SENTENCES))
    tagger = projected_tagger(projected.treebank.take(best_sentences(projected, PROJECTED_WORDS)), run)
    return replace(sample, upos=tagger.best(tagger.scores(Words.of(sample.text))))


def source_weights(sources: Sequence[AlignedSource], run: Run) -> list[float]:
    """The weight of each source. The weights add up to 1."""
    if run.settings.weighting == "equal" or len(sources) == 1:
        return [1 / len(sources)] * len(sources)
    if run.settings.weighting == "klcpos3":
        tags = projected_tags(sources, run)
        return klcpos3_weights([klcpos3(tags, aligned.source.treebank) for aligned in sources])
    return fit_weights([fit(aligned) for aligned in sources])


def similarities(
    treebanks: Mapping[str, Treebank], tags: Treebank, sources: Sequence[AlignedSource] = ()
) -> dict[str, dict[str, float]]:
    """The measures of each source, the best source first: by fit if there are `sources`, else by KLcpos3."""
    divergences = [klcpos3(tags, treebank) for treebank in treebanks.values()]
    columns = {"KLcpos3": divergences, "KLcpos3_weight": klcpos3_weights(divergences)}
    if sources:
        fits = [fit(aligned) for aligned in sources]
        columns = {"fit": fits, "fit_weight": fit_weights(fits)} | columns
    names, order = list(treebanks), np.argsort(np.negative(fits) if sources else divergences, kind="stable")
    return {names[i]: {measure: round(values[i], 4) for measure, values in columns.items()} for i in order}
