"""The `projector lm` command."""

from typing import Annotated

from typer import Argument, Option

from projector.cli import common


def lm(
    texts: Annotated[list[str], Argument(metavar="TEXT...", help="Texts in one language; - is stdin.")],
    output: common.Output = "-",
    order: Annotated[int, Option(min=2, max=5, help="The longest n-grams.")] = 3,
    tokenized: Annotated[bool, Option("--tokenized", help="A sentence per line, cut at spaces.")] = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Estimate a Kneser-Ney language model and write it as ARPA."""
    from projector import lm

    lm(texts, output, order=order, tokenized=tokenized, encoding=encoding)
