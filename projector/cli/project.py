"""The `projector project` command."""

from typing import Annotated

from typer import Argument, Option

from projector.cli import common


def project(
    source: Annotated[str, Argument(metavar="SOURCE", help="Parsed source sentences, in CoNLL-U.")],
    target: Annotated[
        str, Argument(metavar="TARGET", help="CoNLL-U, lines of tokens, or lines of source ||| target.")
    ],
    links: Annotated[str, Argument(metavar="LINKS", help="Pharaoh links, 0-based, a line per pair.")],
    output: common.Output = "-",
    full: Annotated[bool, Option("--full", help="Whole trees, rather than the sure edges alone.")] = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Project your own parses across your own word links."""
    from projector import project

    project(source, target, links, output, full=full, encoding=encoding)
