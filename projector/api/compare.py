"""Comparing sources and methods on a test treebank."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from corpora.errors import InputError
from corpora.io.files import PathLike, write_text
from corpora.threads import thread_map
from corpora.treebank import Treebank
from projector.api.inputs import TreebankLike, as_annotated, as_training, path_of, paths_in
from projector.api.sources import Sources, read_sources, read_target
from projector.evaluation.results import Results
from projector.evaluation.scores import first_difference
from projector.pipeline.alignment import align_sources
from projector.pipeline.cache import open_cache
from projector.pipeline.comparison import Comparison, translation_quality
from projector.pipeline.methods import Trainer
from projector.pipeline.ranking import projected_tags, similarities
from projector.pipeline.record import provenance
from projector.pipeline.run_folder import output_folder
from projector.pipeline.settings import CHOICES, BuildSettings, Run
from projector.report.comparison import comparison_page

WRITERS = {"results.csv": Results.csv, "results.tex": Results.latex, "results.html": comparison_page}


def compare(
    sources: Sources,
    target: PathLike,
    test: TreebankLike,
    out: PathLike,
    *,
    train: "TreebankLike | None" = None,
    methods: Sequence[str] = CHOICES["method"],
    combinations: Sequence[str] = (),
    samples: int = 1000,
    cache: PathLike | None = None,
    jobs: int | None = None,
    **choices: Any,
) -> Results:
    """Score each method from each source on `test`, and write the tables and a page to the folder `out`.

    `train`, a target treebank, adds the supervised ceiling and its predicted tags. Each of `combinations`
    adds a row for all sources together. `choices` are the other fields of `BuildSettings`.
    """
    settings = BuildSettings(**choices)
    methods = [replace(settings, method=method).method for method in dict.fromkeys(methods)]
    combinations = [replace(settings, combine=combine).combine for combine in dict.fromkeys(combinations)]
    if not methods or samples < 100:
        raise InputError("give at least one method, and at least 100 bootstrap samples")
    inputs = paths_in(*(part for source in sources for part in source), target, test, train)
    with (
        output_folder(out, "compare", WRITERS, inputs) as staging,
        open_cache(cache, staging.path) as shared,
    ):
        run, (gold, supervision) = Run(settings, shared, jobs), _read_gold(test, train, settings.encoding)
        read = read_sources(sources, run)
        document = read_target(target, read[0], run)
        built = align_sources(read, document, run)
        scores = Comparison(Trainer(document, run), gold, supervision).scores(built, methods, combinations)
        treebanks = {aligned.source.name: aligned.source.treebank for aligned in built}
        measures = similarities(treebanks, projected_tags(built, run), built)
        qualities = thread_map(lambda aligned: translation_quality(aligned, document, run), built, jobs)
        described = {
            name: measures[name] | quality for name, quality in zip(treebanks, qualities, strict=True)
        }
        results = Results.of(scores, described, samples, settings.seed)
        for name, write in WRITERS.items():
            write_text(staging / name, write(results))
        chosen = asdict(settings) | {"method": methods, "combine": combinations, "samples": samples}
        staging.record.update(provenance(inputs), settings=chosen, seconds=run.seconds)
    return results


def _read_gold(
    test: TreebankLike, train: "TreebankLike | None", encoding: str
) -> tuple[Treebank, Treebank | None]:
    gold = as_annotated(test, encoding)
    if gold.upos.among("_").any():
        raise InputError("some words have no UPOS; give a fully tagged test treebank", path_of(test))
    supervision = None if train is None else as_training(train, encoding)
    if supervision is not None and first_difference(gold, supervision) is None:
        raise InputError("holds the test sentences; give other sentences to --train", path_of(train))
    return gold, supervision
