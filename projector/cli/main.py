"""The `projector` program: its commands and its exit status."""

import atexit
import gc
import io
import logging
import os
import sys
from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand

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


class _Command(TyperCommand):
    """A command that refuses to be given an option twice, where the later value would replace the earlier."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            harmless = getattr(option, "is_flag", False) and not option.secondary_opts
            if count > 1 and not option.multiple and not harmless:
                name = option.opts[0]
                raise InputError(f"{name} is given {count} times, but takes one value; give it once")
        return super().parse_args(ctx, args)


def program(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    """The Typer application that offers these commands."""
    app = typer.Typer(
        callback=projector, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    for name in commands:
        app.command(name, cls=_Command)(getattr(import_module(f"projector.cli.{name}"), name))
    return app


def main() -> None:
    """Run the program. Bad input ends in one line on stderr and exit status 1."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin, and slow the start
    gc.set_threshold(200_000)  # the data is arrays and strings, so searching it for cycles only costs time
    atexit.register(gc.freeze)
    for log in map(logging.getLogger, ("corpora", "projector")):
        log.addHandler(logging.StreamHandler())
        log.setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):  # results are UTF-8, and a write that fails does so at once
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    called = [name for name in COMMANDS if [name] == sys.argv[1:2]]  # setting up the others takes 0.1 s
    try:
        with progress_bars():
            program(called or COMMANDS)(prog_name="projector")
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename or 'output'}: {error.strerror or error}; check the name and the free space")


def _fail(message: str) -> NoReturn:
    note(f"projector: {message}")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries a failed write again as it exits
    sys.exit(1)
