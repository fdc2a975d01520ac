"""The `projector combine` command."""

from typing import Annotated, Literal

from typer import Argument, Option

from projector.cli import common


def combine(
    inputs: Annotated[
        list[str], Argument(metavar="INPUT...", help="Models, or CoNLL-U parses of the same words.")
    ],
    output: common.Output = "-",
    weight: Annotated[
        list[float] | None, Option(metavar="W", help="One for each input, in order.", show_default="equal")
    ] = None,
    by: Annotated[
        Literal["interpolate", "trees"] | None,
        Option(help="Add the models' weights, or keep them all and vote.", show_default="interpolate"),
    ] = None,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Make one model of several models, or one parse of several parses."""
    from projector import combine

    combine(inputs, output, weights=weight, by=by, encoding=encoding)
