from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from projector.cli.common import Encoding, Jobs, Lexicon, Output


def parse(
    model: Annotated[Path, Argument(metavar="MODEL", help="A model from build or train.")],
    input: Annotated[str, Argument(metavar="INPUT", help="CoNLL-U or raw text; - is stdin.")] = "-",
    output: Output = "-",
    keep_tags: Annotated[bool, Option("--keep-tags", help="Use the input's UPOS.")] = False,
    morphology: Annotated[bool, Option(help="Predict LEMMA and FEATS, if the model has learnt them.")] = True,
    lexicon: Lexicon = None,
    encoding: Encoding = "utf-8",
    jobs: Jobs = None,
) -> None:
    """Tag and parse raw text, or the words of a CoNLL-U file."""
    from projector import parse

    parse(
        model,
        input,
        output,
        keep_tags=keep_tags,
        morphology=morphology,
        lexicon=lexicon or (),
        encoding=encoding,
        jobs=jobs,
    )
