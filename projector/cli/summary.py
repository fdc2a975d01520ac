"""What a build says when it is done."""

from shlex import quote
from typing import TYPE_CHECKING

from projector.cli.common import note

if TYPE_CHECKING:
    from projector.api.build import Built


def summarise(built: "Built") -> None:
    record = built.record
    counts = record["counts"]
    note(f"Wrote {built.folder}")
    note(f"  treebank.conllu  a draft of {counts['sentences']:,} sentences, {counts['words']:,} words")
    note("  parser.model     the tokeniser, tagger and parser")
    if "scores" in record:
        note("On the test treebank: " + ", ".join(f"{k} {v:.2f}" for k, v in record["scores"].items()))
    note(f"Next: projector parse {quote(str(built.folder / 'parser.model'))} YOUR-TEXT.txt")
