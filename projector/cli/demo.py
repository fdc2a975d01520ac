"""The `projector demo` command."""

from pathlib import Path

from projector.cli import common
from projector.cli.common import note
from projector.cli.summary import summarise


def demo(out: common.Out = Path("demo"), jobs: common.Jobs = None) -> None:
    """Build a Spanish draft from a tiny English sample, to see the workflow."""
    from projector import demo

    summarise(demo(out, jobs=jobs))
    note(f"The inputs are in {out / 'sample'}. They are tiny and model-labelled: the scores mean nothing.")
