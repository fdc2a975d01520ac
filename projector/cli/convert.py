from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from projector.cli.common import Encoding, Jobs, Output, Seed, note


def convert(
    input: Annotated[str, Argument(metavar="INPUT", help="The treebank to convert; - is stdin.")],
    from_: Annotated[
        str | None, Option("--from", metavar="TREEBANK", help="A treebank annotated like INPUT.")
    ] = None,
    to: Annotated[str | None, Option(metavar="TREEBANK", help="A treebank annotated as you want.")] = None,
    output: Output = "-",
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the converter that is learnt.")] = None,
    converter: Annotated[Path | None, Option(metavar="FILE", help="Use a saved converter.")] = None,
    rule: Annotated[
        Literal["function-head", "content-head"] | None, Option(help="Use an exact rule, and learn nothing.")
    ] = None,
    relation: Annotated[
        list[str] | None,
        Option(help="Keep the rule to case, mark, aux or cop; may be repeated.", show_default="all four"),
    ] = None,
    show: Annotated[int, Option(min=0, help="How many changes and uncertain sentences to list.")] = 10,
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Convert a treebank to another annotation standard, learnt from a treebank in each."""
    from projector import convert

    result = convert(
        input,
        output,
        from_=from_,
        to=to,
        save=save,
        converter=converter,
        rule=rule,
        relations=relation or (),
        encoding=encoding,
        seed=seed,
        jobs=jobs,
    )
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
