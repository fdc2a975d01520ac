"""A progress bar per stage, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from corpora.progress import listening


@contextmanager
def progress_bars() -> Iterator[None]:
    """Show a progress bar for each running stage, if stderr is a terminal."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description:<28}", markup=False), BarColumn(), TimeElapsedColumn()
    bars = Progress(*columns, console=Console(stderr=True), redirect_stdout=False)
    running: dict[str, Any] = {}
    lock = Lock()

    def show(stage: str, done: float) -> None:
        """The display is live only while a stage runs, so that it never draws over results."""
        with lock:
            if stage not in running:
                running[stage] = bars.add_task(stage, total=1)
                bars.start()
            bars.update(running[stage], completed=done)
            if bars.finished:
                bars.stop()
                for task in running.values():
                    bars.remove_task(task)
                running.clear()

    try:
        with listening(show):
            yield
    finally:
        if running:
            bars.stop()
