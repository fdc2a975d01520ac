"""Ten sources for each target: how well they are ranked, and tree combination against interpolation.

The 80 single-source models learn from less text than a build does, so their scores are lower.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import PAIRS, TEN_SOURCES, bible, row, treebank
from corpora.formats.conllu import read_treebank
from corpora.tokenize.document import read_document
from corpora.treebank import Treebank
from projector.evaluation.scores import score
from projector.models.combine import interpolate, tree_ensemble
from projector.models.model import Model
from projector.pipeline.alignment import align_sources
from projector.pipeline.cache import Cache
from projector.pipeline.methods import train_cached
from projector.pipeline.ranking import projected_tags, source_weights
from projector.pipeline.reading import read_sources
from projector.pipeline.recipes import TARGET
from projector.pipeline.settings import Run
from projector.projection.aligned import AlignedSource
from projector.projection.selection import best_sentences
from projector.projection.similarity import klcpos3
from projector.projection.tags import filter_tags
from projector.translation.translate import DEFAULTS, TreeTranslator

PROJECTED_WORDS = 40_000
TRANSLATED_WORDS = 30_000


def small_model(aligned: AlignedSource, run: Run) -> Model:
    """Train a model on a little of one source's projected and translated trees."""
    trees, projected = aligned.source.treebank, filter_tags(aligned.projection)
    order = np.random.default_rng(0).permutation(len(trees))
    sample = trees.take(order[np.cumsum(trees.lengths[order]) <= TRANSLATED_WORDS])
    translator = TreeTranslator.from_parallel(aligned, sample, DEFAULTS, jobs=run.jobs)
    translated = translator.translate(sample, jobs=run.jobs)
    training = Treebank.concat(
        [projected.treebank.take(best_sentences(projected, PROJECTED_WORDS, trees)), translated]
    )
    return train_cached("train", training, TARGET, run)


def las_and_seconds(model: Model, test: Treebank) -> tuple[float, float]:
    """A model's LAS on `test`, and the CPU seconds that it takes to tag and parse it."""
    start = time.process_time()
    parsed = model.annotate(test, jobs=1).treebank
    seconds = time.process_time() - start
    return score(test, parsed)["LAS"], seconds


def compare_sources(linked: Sequence[AlignedSource], test: Treebank, run: Run) -> list[object]:
    """One target's row: the source that each measure ranks first, and both ways to combine models."""
    models = [small_model(aligned, run) for aligned in linked]
    single = [las_and_seconds(model, test)[0] for model in models]
    weights, tags = source_weights(linked, run), projected_tags(linked, run)
    divergences = [[klcpos3(tagged, b.source.treebank) for b in linked] for tagged in (tags, test)]
    firsts = np.argmax(single), np.argmax(weights), *np.argmin(divergences, 1)
    (voted, slow), (blended, fast) = (
        las_and_seconds(f(models, weights), test) for f in (tree_ensemble, interpolate)
    )
    return [*(f"{TEN_SOURCES[i]} {single[i]:.1f}" for i in firsts), voted, blended, slow / fast]


def main() -> None:
    """Print a row for each target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="a folder for parses, links and models")
    parser.add_argument("--targets", nargs="+", default=list(PAIRS), choices=list(PAIRS))
    parser.add_argument("--part", default="test", choices=["dev", "test"])
    arguments = parser.parse_args()
    run = Run(cache=Cache(arguments.cache))
    sources = read_sources([(treebank(source), bible(source)) for source in TEN_SOURCES], run)
    rankings = "best source", "first by fit", "by KLcpos3", "by KLcpos3 on gold tags"
    row(["target", *rankings, "trees", "interpolate", "times faster"])
    for target in arguments.targets:
        _, linked = align_sources(sources, read_document(bible(target)), run)
        row([target, *compare_sources(linked, read_treebank(treebank(target, arguments.part)), run)])


if __name__ == "__main__":
    main()
