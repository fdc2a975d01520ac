"""Comparing sources and methods on a test treebank."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain

from corpora.errors import InputError
from corpora.io.files import PathLike, write_text
from corpora.threads import thread_map
from corpora.treebank import Treebank
from projector.evaluation.results import Results
from projector.evaluation.scores import first_difference
from projector.pipeline.alignment import align_sources
from projector.pipeline.cache import open_cache
from projector.pipeline.choices import CHOICES
from projector.pipeline.comparison import Comparison, translation_quality
from projector.pipeline.inputs import TreebankLike, as_annotated, as_training, path_of, paths_in
from projector.pipeline.methods import Trainer
from projector.pipeline.ranking import projected_tags, similarities
from projector.pipeline.reading import Sources, read_sources, read_target
from projector.pipeline.run_folder import output_folder, provenance
from projector.pipeline.settings import BuildSettings, Run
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
    method: str = "auto",
    combine: str = "vote",
    weighting: str = "fit",
    scorer: str = "linear",
    aligner: str = "hmm",
    encoding: str = "utf-8",
    tokenized: bool = False,
    letters: str = "",
    punctuation: str = "",
    seed: int = 0,
) -> Results:
    """Score each transfer method from each source, and write tables and a page to `out`.

    Args:
        sources: Pairs of a treebank and a text in its language.
        target: The same text in the new language.
        test: The target treebank to score on.
        out: The folder to write.
        train: A target treebank for the supervised ceiling and its tagger.
        methods: The transfer methods to compare; by default all.
        combinations: Ways to join the sources. Each adds a row for all sources together.
        samples: The number of bootstrap samples.
        cache: A folder that keeps slow stages for later runs.
        jobs: Threads to use; by default one per core. It never changes a result.
        method, combine, weighting, scorer, aligner, encoding, tokenized, letters, punctuation, seed:
            As in `build`, but `methods` and `combinations` say what is compared.

    Returns:
        The `Results`. Their `records()` are the rows of results.csv.

    Example:
        >>> sources = [("demo/sample/en.conllu", "demo/sample/en.tsv")]
        >>> target, test = "demo/sample/es.tsv", "demo/sample/es-test.conllu"
        >>> results = projector.compare(sources, target, test, "comparison", methods=["delex"])
        >>> [row["tags"] for row in results.records()]
        ['gold', 'projected']
    """
    settings = BuildSettings(
        method, combine, weighting, scorer, aligner, encoding, tokenized, letters, punctuation, seed
    )
    methods = [replace(settings, method=name).method for name in dict.fromkeys(methods)]
    combinations = [replace(settings, combine=name).combine for name in dict.fromkeys(combinations)]
    if not methods or samples < 100:
        raise InputError("give at least one method, and at least 100 bootstrap samples")
    inputs = paths_in(*chain(*sources), target, test, train)
    with (
        output_folder(out, "compare", WRITERS, inputs) as staging,
        open_cache(cache, staging.path) as shared,
    ):
        run, (gold, supervision) = Run(settings, shared, jobs), _read_gold(test, train, settings.encoding)
        read = read_sources(sources, run)
        document = read_target(target, read[0], run)
        # The sources of one build share a grammar, so a source's own row needs an alignment of its own.
        alone = [align_sources([source], document, run)[1][0] for source in read] if len(read) > 1 else None
        document, aligned_sources = align_sources(read, document, run)
        comparison = Comparison(Trainer(document, run), gold, supervision)
        scores = comparison.scores(alone or aligned_sources, aligned_sources, methods, combinations)
        treebanks = {aligned.source.name: aligned.source.treebank for aligned in aligned_sources}
        measures = similarities(treebanks, projected_tags(aligned_sources, run), aligned_sources)
        qualities = thread_map(
            lambda aligned: translation_quality(aligned, document, run), aligned_sources, jobs
        )
        described = {name: measures[name] | mt for name, mt in zip(treebanks, qualities, strict=True)}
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
