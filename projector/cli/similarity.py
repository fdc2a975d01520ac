import json
from typing import Annotated, Any

from typer import Argument, Option

from projector.cli.common import Aligner, CacheFolder, Encoding, Jobs, Letters, Punctuation, Seed


def similarity(
    treebanks: Annotated[
        list[str] | None, Argument(metavar="[TREEBANK...]", help="With --tags: rank these by KLcpos3 alone.")
    ] = None,
    source: Annotated[
        list[tuple[str, str]] | None,
        Option(metavar="TREEBANK TEXT", help="A treebank and a text in its language. May be repeated."),
    ] = None,
    target: Annotated[str | None, Option(metavar="TEXT", help="The same text in the new language.")] = None,
    tags: Annotated[
        str | None, Option(metavar="FILE", help="Tagged target CoNLL-U.", show_default="projected tags")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
    aligner: Aligner = "hmm",
    letters: Letters = "",
    punctuation: Punctuation = "",
    cache: CacheFolder = None,
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Rank source languages for a target, the best first."""
    from projector import similarity
    from projector.evaluation.results import aligned

    options: dict[str, Any] = {"aligner": aligner, "letters": letters, "punctuation": punctuation}
    options |= {"cache": cache, "encoding": encoding, "seed": seed, "jobs": jobs}
    ranking = similarity(source or (), target, treebanks=treebanks or (), tags=tags, **options)
    rows = [[name, *(f"{value:.3f}" for value in measures.values())] for name, measures in ranking.items()]
    table = aligned([["source", *next(iter(ranking.values()))], *rows])
    print(json.dumps(ranking, indent=1) if as_json else table.rstrip())
