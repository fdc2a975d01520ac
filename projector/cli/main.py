"""The `projector` program: its commands and its exit status."""

import atexit
import gc
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from corpora.errors import InputError
from projector import COMMANDS, __version__
from projector.cli.bars import progress_bars
from projector.cli.common import note


def _version(asked: bool) -> None:
    if asked:
        print(f"treebank-projector {__version__}")
        raise typer.Exit


def projector(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False,
) -> None:
    """A draft treebank, tagger and parser for a new language, from a parallel text."""


def program(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        callback=projector, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    for name in commands:
        app.command(name)(getattr(import_module(f"projector.cli.{name}"), name))
    return app


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin, and slow the start
    gc.set_threshold(200_000)  # the data is arrays and strings, so searching it for cycles only costs time
    atexit.register(gc.freeze)
    log = logging.getLogger("projector")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    called = [name for name in COMMANDS if [name] == sys.argv[1:2]]  # setting up the others takes 0.1 s
    try:
        with progress_bars():
            program(called or COMMANDS)(prog_name="projector")
    except InputError as error:
        note(f"projector: {error}")
        sys.exit(1)
