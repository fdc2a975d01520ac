from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from projector.cli.common import Encoding, Jobs, Seed
from projector.cli.summary import summarise

Method = Literal["auto", "delex", "translate", "project", "decomposed"]


def build(
    source: Annotated[
        list[tuple[str, str]],
        Option(metavar="TREEBANK TEXT", help="A treebank and a text in its language. May be repeated."),
    ],
    target: Annotated[str, Option(metavar="TEXT", help="The same text in the new language.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")],
    method: Annotated[Method, Option(help="How annotation is carried over.")] = "auto",
    test: Annotated[
        str | None, Option(metavar="FILE", help="A target treebank to score on, never to learn from.")
    ] = None,
    aligner: Annotated[Literal["hmm", "ibm1", "fast_align"], Option(help="The word aligner.")] = "hmm",
    letters: Annotated[str, Option(metavar="MARKS", help="Marks that are letters in the target.")] = "",
    punctuation: Annotated[str, Option(metavar="MARKS", help="Marks that are never letters there.")] = "",
    cache: Annotated[
        Path | None, Option(metavar="DIR", help="Keep parses and links here for later runs.")
    ] = None,
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Make a draft treebank, a tagger and a parser for a new language."""
    from projector import build

    choices = {"method": method, "aligner": aligner, "letters": letters, "punctuation": punctuation}
    summarise(
        build(source, target, out, test=test, cache=cache, jobs=jobs, encoding=encoding, seed=seed, **choices)
    )
