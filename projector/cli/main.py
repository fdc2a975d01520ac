"""The `projector` program: its commands, progress bars and exit status."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from corpora.errors import InputError
from projector.cli.common import note

# Each is a function of that name in the module of that name.
COMMANDS = (
    *("demo", "fetch", "check", "build", "parse", "train", "eval", "convert", "compare"),
    *("align", "aer", "translate", "lm", "project", "similarity", "combine"),
)

app = typer.Typer(
    help="A draft treebank, tagger and parser for a new language, from a parallel text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.callback()(lambda: None)
for name in COMMANDS:
    if find_spec(f"projector.cli.{name}"):
        app.command(name)(getattr(import_module(f"projector.cli.{name}"), name))


def main() -> None:
    try:
        app(prog_name="projector")
    except InputError as error:
        note(f"projector: {error}")
        sys.exit(1)
