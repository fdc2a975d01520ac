"""The `projector align` command."""

from typing import Annotated

from typer import Argument, Context, Option

from projector.cli import common
from projector.cli.common import file_option, keywords, note

_METHODS = (
    "attach (the HMM's default), posterior, forward, backward, intersection, union, grow-diag, "
    "grow-diag-final or grow-diag-final-and (the others' default)."
)


def align(
    context: Context,
    source: Annotated[str, Argument(metavar="SOURCE", help="A text, by line or by verse.")],
    target: Annotated[str, Argument(metavar="TARGET", help="Its translation; the same file if it has both.")],
    output: common.Output = "-",
    tokenized: common.Tokenized = False,
    aligner: Annotated[str | None, Option(help="hmm, ibm1 or fast_align.", show_default="hmm")] = None,
    symmetrize: Annotated[str | None, Option(help=_METHODS)] = None,
    threshold: Annotated[
        float | None, Option(help="The posterior that a link must pass.", show_default="0.45")
    ] = None,
    glossary: Annotated[str | None, file_option("Known translations: two columns, TSV or CSV.")] = None,
    model: Annotated[str | None, file_option("Align with this saved model, without training.")] = None,
    save_model: Annotated[str | None, file_option("Save the trained model.")] = None,
    probabilities: Annotated[bool, Option("--probabilities", help="Write links as 3-4:0.982.")] = False,
    write_tokens: Annotated[
        str | None, file_option("Write the words that links index: source ||| target.")
    ] = None,
    scores: Annotated[str | None, file_option("Write a score per pair, low for mistranslations.")] = None,
    write_lexicon: Annotated[str | None, file_option("Write the dictionary that the links imply.")] = None,
    encoding: common.Encoding = "utf-8",
    jobs: common.Jobs = None,
) -> None:
    """Link the words of two texts: Pharaoh format, 0-based, a line per pair."""
    from projector import align

    result = align(**keywords(context))
    for line in result.notes:
        note(line)
    if not tokenized and not write_tokens:
        note("Links index our tokens: see them with --write-tokens, or keep yours with --tokenized.")
