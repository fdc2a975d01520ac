from typing import Annotated, Any, get_args

from typer import Option

from projector.cli.common import (
    Aligner,
    CacheFolder,
    Combine,
    Encoding,
    Jobs,
    Letters,
    Method,
    Out,
    Punctuation,
    Seed,
    Sources,
    Target,
    Weighting,
    note,
)


def compare(
    source: Sources,
    target: Target,
    test: Annotated[str, Option(metavar="FILE", help="The target treebank to score on.")],
    out: Out,
    train: Annotated[
        str | None,
        Option(metavar="FILE", help="A target treebank for the supervised ceiling and its tagger."),
    ] = None,
    method: Annotated[list[Method] | None, Option(help="May be repeated.", show_default="all")] = None,
    combine: Annotated[
        list[Combine] | None, Option(help="Add a row for all sources, joined so. May be repeated.")
    ] = None,
    samples: Annotated[int, Option(min=100, max=100_000, help="Bootstrap samples.")] = 1000,
    weighting: Weighting = "fit",
    aligner: Aligner = "hmm",
    letters: Letters = "",
    punctuation: Punctuation = "",
    cache: CacheFolder = None,
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Score every source with every method, under gold, predicted and projected tags."""
    from corpora.io.files import write_text
    from projector import compare

    options: dict[str, Any] = {"methods": method or get_args(Method), "combinations": combine or ()}
    options |= {"weighting": weighting, "aligner": aligner, "letters": letters, "punctuation": punctuation}
    options |= {"cache": cache, "encoding": encoding, "seed": seed, "jobs": jobs}
    write_text("-", compare(source, target, test, out, train=train, samples=samples, **options).text())
    note(f"Wrote results.csv, results.tex and results.html to {out}")
