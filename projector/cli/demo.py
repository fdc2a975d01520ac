from pathlib import Path
from typing import Annotated

from typer import Option

from projector.cli.common import Jobs, note
from projector.cli.summary import summarise


def demo(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")] = Path("demo"),
    jobs: Jobs = None,
) -> None:
    """Build a Spanish draft from a tiny English sample, to see the workflow."""
    from projector import demo

    summarise(demo(out, jobs=jobs))
    note(f"The inputs are in {out / 'sample'}. They are tiny and model-labelled: the scores mean nothing.")
