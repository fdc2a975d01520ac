"""The `projector parse` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from projector.cli import common
from projector.cli.common import keywords


def parse(
    context: Context,
    model: Annotated[Path, Argument(metavar="MODEL", help="A model from build or train.")],
    input: Annotated[str, Argument(metavar="INPUT", help="CoNLL-U or raw text; - is stdin.")] = "-",
    output: common.Output = "-",
    keep_tags: Annotated[bool, Option("--keep-tags", help="Use the input's UPOS.")] = False,
    morphology: Annotated[bool, Option(help="Predict LEMMA and FEATS, if the model has learnt them.")] = True,
    lexicon: common.Lexicon = None,
    encoding: common.Encoding = "utf-8",
    jobs: common.Jobs = None,
) -> None:
    """Tag and parse raw text, or the words of a CoNLL-U file."""
    from projector import parse

    parse(**keywords(context))
