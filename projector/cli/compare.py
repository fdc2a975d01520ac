"""The `projector compare` command."""

from typing import Annotated

from typer import Context, Option

from projector.cli import common
from projector.cli.common import file_option, keywords, note
from projector.pipeline.choices import Combination, Method


def compare(
    context: Context,
    sources: common.Sources,
    target: common.Target,
    test: Annotated[str, file_option("The target treebank to score on.")],
    out: common.Out,
    train: Annotated[
        str | None, file_option("A target treebank for the supervised ceiling and its tagger.")
    ] = None,
    methods: Annotated[
        list[Method] | None, Option("--method", help="May be repeated.", show_default="all")
    ] = None,
    combinations: Annotated[
        list[Combination] | None,
        Option("--combine", help="Add a row for all sources, joined so. May be repeated."),
    ] = None,
    samples: Annotated[int, Option(min=100, max=100_000, help="Bootstrap samples.")] = 1000,
    weighting: common.Weighting = "fit",
    aligner: common.Aligner = "hmm",
    letters: common.Letters = "",
    punctuation: common.Punctuation = "",
    cache: common.CacheFolder = None,
    encoding: common.Encoding = "utf-8",
    seed: common.Seed = 0,
    jobs: common.Jobs = None,
) -> None:
    """Score every source with every method, under gold, predicted and projected tags."""
    from corpora.io.files import write_text
    from projector import compare

    write_text("-", compare(**keywords(context)).text())
    note(f"Wrote results.csv, results.tex and results.html to {out}")
