"""What a build says when it is done."""

from shlex import quote
from typing import TYPE_CHECKING

from projector.cli.common import note

if TYPE_CHECKING:
    from projector.pipeline.build import Built


def summarise(built: "Built") -> None:
    """Tell the user what a build wrote, and what to do next."""
    record = built.record
    counts = record["counts"]
    corrected = f"; {counts['corrected']:,} sentences are yours" if counts["corrected"] else ""
    files = {
        "report.html": "start here: sources, word order, dictionary and trees",
        "treebank.conllu": f"{counts['sentences']:,} draft trees, {counts['words']:,} words{corrected}",
        "parser.model": "the tokeniser, tagger and parser",
        "grammar.toml": "word order and clitics; pass a corrected copy as --grammar",
        "words.tsv": f"{counts['words_to_check']} words to check; pass a corrected copy as --lexicon",
        "queue.conllu": f"{counts['queued']} sentences to correct first; pass a corrected copy as --gold",
    }
    note(f"Wrote {built.folder}")
    for name, content in files.items():
        note(f"  {name:<17}{content}")
    if "scores" in record:
        note("On the test treebank: " + ", ".join(f"{k} {v:.2f}" for k, v in record["scores"].items()))
    note(f"Next: projector parse {quote(str(built.folder / 'parser.model'))} YOUR-TEXT.txt")
