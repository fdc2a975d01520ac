"""The `projector translate` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from projector.cli import common
from projector.cli.common import file_option, keywords


def translate(
    context: Context,
    input: Annotated[
        str | None, Argument(metavar="[INPUT]", help="CoNLL-U, or text line by line; - is stdin.")
    ] = None,
    output: common.Output = "-",
    parallel: Annotated[
        tuple[str, str] | None, file_option("The parallel text to learn from.", "SOURCE TARGET")
    ] = None,
    monolingual: Annotated[
        str | None, file_option("More target text. Alone, it serves a close language.")
    ] = None,
    lm: Annotated[Path | None, file_option("Your own ARPA or KenLM model of the target.")] = None,
    model: Annotated[Path | None, file_option("Use a saved model instead of learning one.")] = None,
    save: Annotated[Path | None, file_option("Save the model that is learnt.")] = None,
    held_out: Annotated[int, Option(min=0, metavar="N", help="Print BLEU and chrF on the last N pairs.")] = 0,
    sample: Annotated[bool, Option("--sample", help="Draw a translation instead of the best.")] = False,
    n_best: Annotated[int, Option(min=1, max=100, metavar="N", help="Translations of each sentence.")] = 1,
    phrases: Annotated[bool, Option("--phrases", help="Also learn phrases of two and three words.")] = False,
    back_translate: Annotated[
        bool, Option("--back-translate", help="Learn from --monolingual as parallel text too.")
    ] = False,
    order_from: Annotated[
        str | None, file_option("Put dependents in this treebank's order.", "TREEBANK")
    ] = None,
    without: Annotated[
        list[str] | None,
        Option(
            metavar="PART",
            help="Leave out context, guess, substitute, drop, insert or reorder. May be repeated.",
        ),
    ] = None,
    encoding: common.Encoding = "utf-8",
    seed: common.Seed = 0,
    jobs: common.Jobs = None,
) -> None:
    """Translate a treebank, with its trees, or plain text."""
    from projector import translate

    translate(**keywords(context))
