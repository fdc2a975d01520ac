"""The `projector train` command."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

from projector.cli import common
from projector.cli.common import file_option, keywords, note


def train(
    context: Context,
    treebank: Annotated[list[str], Argument(metavar="TREEBANK...", help="CoNLL-U files or a UD folder.")],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    scorer: common.Scorer = "linear",
    delex: Annotated[bool, Option("--delex", help="Parse from tags alone, and train no tagger.")] = False,
    guide: Annotated[Path | None, file_option("Build on a model of other annotation.", "MODEL")] = None,
    morphology: Annotated[bool, Option("--morphology", help="Learn LEMMA and FEATS too.")] = False,
    lexicon: common.Lexicon = None,
    decoder: Annotated[
        Literal["eisner", "mst"], Option(help="mst (Chu-Liu-Edmonds) lets edges cross.")
    ] = "eisner",
    encoding: common.Encoding = "utf-8",
    seed: common.Seed = 0,
    jobs: common.Jobs = None,
) -> None:
    """Train a tokeniser, a tagger and a parser on a treebank."""
    from projector import train

    train(**keywords(context))
    note(f"Wrote {output}.")
