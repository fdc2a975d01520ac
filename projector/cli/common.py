"""What the commands share: options and the stream for notes.

Command modules import the library inside their functions, so that `--help` answers at once.
"""

import sys
from typing import Annotated

from typer import Option

Jobs = Annotated[int | None, Option(min=1, help="Threads to use.", show_default="one per core")]
Seed = Annotated[int, Option(min=0, help="Seed of all random choices.")]
Encoding = Annotated[str, Option(help="Encoding of the text files that are read.")]
Output = Annotated[str, Option("--output", "-o", metavar="FILE", help="Where to write; - is stdout.")]


def note(message: str) -> None:
    """Tell the user something that is no result."""
    print(message, file=sys.stderr)
