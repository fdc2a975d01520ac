"""What the commands share: options and the stream for notes.

Command modules import the library inside their functions, so that `--help` answers at once.
"""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

Jobs = Annotated[int | None, Option(min=1, help="Threads to use.", show_default="one per core")]
Seed = Annotated[int, Option(min=0, help="Seed of all random choices.")]
Encoding = Annotated[str, Option(help="Encoding of the input files that are not UTF-8.")]
Output = Annotated[str, Option("--output", "-o", metavar="FILE", help="Where to write; - is stdout.")]

Method = Literal["auto", "delex", "translate", "project", "decomposed"]
Combine = Literal["vote", "select", "concatenate", "trees", "interpolate"]
Sources = Annotated[
    list[tuple[str, str]],
    Option(metavar="TREEBANK TEXT", help="A treebank and a text in its language. May be repeated."),
]
Target = Annotated[str, Option(metavar="TEXT", help="The same text in the new language.")]
Out = Annotated[Path, Option(metavar="DIR", help="The folder to write.")]
Aligner = Annotated[Literal["hmm", "ibm1", "fast_align"], Option(help="The word aligner.")]
Weighting = Annotated[Literal["fit", "klcpos3", "equal"], Option(help="How sources are weighed.")]
Scorer = Annotated[
    Literal["linear", "neural"], Option(help="neural adds a BiLSTM: better and slower. Needs PyTorch.")
]
Letters = Annotated[str, Option(metavar="MARKS", help="Marks that are letters in the target.")]
Punctuation = Annotated[str, Option(metavar="MARKS", help="Marks that are never letters there.")]
Lexicon = Annotated[
    list[str] | None, Option(metavar="FILE", help="A word list: tags, glosses, banned labels.")
]
CacheFolder = Annotated[Path | None, Option(metavar="DIR", help="Keep slow stages here for later runs.")]


def note(message: str) -> None:
    """Tell the user something that is no result."""
    print(message, file=sys.stderr)
