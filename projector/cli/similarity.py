"""The `projector similarity` command."""

import json
from typing import Annotated

from typer import Argument, Context, Option

from projector.cli import common
from projector.cli.common import keywords


def similarity(
    context: Context,
    treebanks: Annotated[
        list[str] | None, Argument(metavar="[TREEBANK...]", help="With --tags: rank these by KLcpos3 alone.")
    ] = None,
    sources: common.Sources = None,
    target: common.Target = None,
    tags: Annotated[
        str | None, Option(metavar="FILE", help="Tagged target CoNLL-U.", show_default="projected tags")
    ] = None,
    as_json: common.Json = False,
    aligner: common.Aligner = "hmm",
    letters: common.Letters = "",
    punctuation: common.Punctuation = "",
    cache: common.CacheFolder = None,
    encoding: common.Encoding = "utf-8",
    seed: common.Seed = 0,
    jobs: common.Jobs = None,
) -> None:
    """Rank source languages for a target, the best first."""
    from projector import similarity
    from projector.evaluation.results import format_columns

    ranking = similarity(**keywords(context, "as_json"))
    rows = [[name, *(f"{value:.3f}" for value in measures.values())] for name, measures in ranking.items()]
    table = format_columns([["source", *next(iter(ranking.values()))], *rows])
    print(json.dumps(ranking, indent=1) if as_json else table.rstrip())
