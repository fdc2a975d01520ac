from typing import Annotated, Any

from typer import Argument, Option

from projector.cli.common import Encoding, Jobs, Output, note

_METHODS = (
    "attach (the HMM's default), posterior, forward, backward, intersection, union, grow-diag, "
    "grow-diag-final or grow-diag-final-and (the others' default)."
)


def _file(help: str) -> Any:
    return Option(metavar="FILE", help=help)


def align(
    source: Annotated[str, Argument(metavar="SOURCE", help="A text, by line or by verse.")],
    target: Annotated[str, Argument(metavar="TARGET", help="Its translation; the same file if it has both.")],
    output: Output = "-",
    tokenized: Annotated[bool, Option("--tokenized", help="Cut words at spaces only.")] = False,
    aligner: Annotated[str | None, Option(help="hmm, ibm1 or fast_align.", show_default="hmm")] = None,
    symmetrize: Annotated[str | None, Option(help=_METHODS)] = None,
    threshold: Annotated[
        float | None, Option(help="The posterior that a link must pass.", show_default="0.45")
    ] = None,
    glossary: Annotated[str | None, _file("Known translations: two columns, TSV or CSV.")] = None,
    model: Annotated[str | None, _file("Align with this saved model, without training.")] = None,
    save_model: Annotated[str | None, _file("Save the trained model.")] = None,
    probabilities: Annotated[bool, Option("--probabilities", help="Write links as 3-4:0.982.")] = False,
    write_tokens: Annotated[str | None, _file("Write the words that links index: source ||| target.")] = None,
    scores: Annotated[str | None, _file("Write a score per pair, low for mistranslations.")] = None,
    write_lexicon: Annotated[str | None, _file("Write the dictionary that the links imply.")] = None,
    encoding: Encoding = "utf-8",
    jobs: Jobs = None,
) -> None:
    """Link the words of two texts: Pharaoh format, 0-based, a line per pair."""
    from projector import align

    result = align(
        source,
        target,
        output,
        tokenized=tokenized,
        aligner=aligner,
        symmetrize=symmetrize,
        threshold=threshold,
        glossary=glossary,
        model=model,
        save_model=save_model,
        probabilities=probabilities,
        write_tokens=write_tokens,
        scores=scores,
        write_lexicon=write_lexicon,
        encoding=encoding,
        jobs=jobs,
    )
    for line in result.notes:
        note(line)
    if not tokenized and not write_tokens:
        note("Links index our tokens: see them with --write-tokens, or keep yours with --tokenized.")
