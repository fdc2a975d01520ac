"""The `projector convert` command."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

from projector.cli import common
from projector.cli.common import file_option, keywords, note


def convert(
    context: Context,
    input: Annotated[str, Argument(metavar="INPUT", help="The treebank to convert; - is stdin.")],
    from_: Annotated[
        str | None, Option("--from", metavar="TREEBANK", help="A treebank annotated like INPUT.")
    ] = None,
    to: Annotated[str | None, file_option("A treebank annotated as you want.", "TREEBANK")] = None,
    output: common.Output = "-",
    save: Annotated[Path | None, file_option("Keep the converter that is learnt.")] = None,
    converter: Annotated[Path | None, file_option("Use a saved converter.")] = None,
    rule: Annotated[
        Literal["function-head", "content-head"] | None, Option(help="Use an exact rule, and learn nothing.")
    ] = None,
    relations: Annotated[
        list[str] | None,
        Option("--relation", help="Only case, mark, aux or cop; may be repeated.", show_default="all four"),
    ] = None,
    show: Annotated[int, Option(min=0, help="How many changes and uncertain sentences to list.")] = 10,
    encoding: common.Encoding = "utf-8",
    seed: common.Seed = 0,
    jobs: common.Jobs = None,
) -> None:
    """Convert a treebank to another annotation standard, learnt from a treebank in each."""
    from projector import convert

    result = convert(**keywords(context, "show"))
    if result.converter:
        shared = result.converter.shared
        note(f"Learnt from {f'{shared:,} shared sentences' if shared else 'treebanks with different texts'}.")
    note(f"Made {result.changes.total():,} changes in {result.treebank.size:,} words.")
    for change, count in result.changes.most_common(show):
        note(f"{count:9,}  {change}")
    if result.doubts and show:
        note("Least certain:")
    for doubt in result.doubts[:show]:
        note(f"{doubt.probability:9.2f}  sentence {doubt.sentence}, word {doubt.word} ({doubt.form})")
