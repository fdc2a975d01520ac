"""What the commands share: options and the stream for notes.

Command modules import the library inside their functions, so that `--help` answers at once.
"""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

from projector.pipeline import choices

Jobs = Annotated[int | None, Option(min=1, help="Threads to use.", show_default="one per core")]
Seed = Annotated[int, Option(min=0, help="Seed of all random choices.")]
Encoding = Annotated[str, Option(help="Encoding of the input files that are not UTF-8.")]
Output = Annotated[str, Option("--output", "-o", metavar="FILE", help="Where to write; - is stdout.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Tokenized = Annotated[bool, Option("--tokenized", help="Cut words at spaces only.")]

_SOURCE = "A treebank and a text in its language. May be repeated."
Sources = Annotated[list[tuple[str, str]] | None, Option("--source", metavar="TREEBANK TEXT", help=_SOURCE)]
Target = Annotated[str | None, Option(metavar="TEXT", help="The same text in the new language.")]
Out = Annotated[Path, Option(metavar="DIR", help="The folder to write.")]
Aligner = Annotated[choices.Aligner, Option(help="The word aligner.")]
Weighting = Annotated[choices.Weighting, Option(help="How sources are weighed.")]
Scorer = Annotated[choices.Scorer, Option(help="neural adds a BiLSTM: better and slower. Needs PyTorch.")]
Letters = Annotated[str, Option(metavar="MARKS", help="Marks that are letters in the target.")]
Punctuation = Annotated[str, Option(metavar="MARKS", help="Marks that are never letters there.")]
CacheFolder = Annotated[Path | None, Option(metavar="DIR", help="Keep slow stages here for later runs.")]


def file_option(help: str, metavar: str = "FILE") -> Any:
    """An option whose value names a file."""
    return Option(metavar=metavar, help=help)


Lexicon = Annotated[list[str] | None, file_option("A word list: tags, glosses, banned labels.")]


def keywords(context: Context, *without: str) -> dict[str, Any]:
    """A command's parsed arguments, as keywords for the public function that has the same parameters.

    Options without a value are left out, and so are those named in `without`, which the command uses itself.
    """
    given = context.params.items()
    return {name: value for name, value in given if name not in without and value not in (None, (), [])}


def note(message: str) -> None:
    """Print a message on stderr, so that it stays apart from the results."""
    print(message, file=sys.stderr)
