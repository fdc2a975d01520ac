from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from projector.cli.common import Encoding, Jobs, Output, Seed


def _file(help: str, metavar: str = "FILE") -> object:
    return Option(metavar=metavar, help=help)


def translate(
    input: Annotated[
        str | None, Argument(metavar="[INPUT]", help="CoNLL-U, or text line by line; - is stdin.")
    ] = None,
    output: Output = "-",
    parallel: Annotated[
        tuple[str, str] | None, _file("The parallel text to learn from.", "SOURCE TARGET")
    ] = None,
    monolingual: Annotated[str | None, _file("More target text. Alone, it serves a close language.")] = None,
    lm: Annotated[Path | None, _file("Your own ARPA or KenLM model of the target.")] = None,
    model: Annotated[Path | None, _file("Use a saved model instead of learning one.")] = None,
    save: Annotated[Path | None, _file("Save the model that is learnt.")] = None,
    held_out: Annotated[int, Option(min=0, metavar="N", help="Print BLEU and chrF on the last N pairs.")] = 0,
    sample: Annotated[bool, Option("--sample", help="Draw a translation instead of the best.")] = False,
    n_best: Annotated[int, Option(min=1, max=100, metavar="N", help="Translations of each sentence.")] = 1,
    phrases: Annotated[bool, Option("--phrases", help="Also learn phrases of two and three words.")] = False,
    back_translate: Annotated[
        bool, Option("--back-translate", help="Learn from --monolingual as parallel text too.")
    ] = False,
    order_from: Annotated[str | None, _file("Put dependents in this treebank's order.", "TREEBANK")] = None,
    without: Annotated[
        list[str] | None,
        Option(
            metavar="PART",
            help="Leave out context, guess, substitute, drop, insert or reorder. May be repeated.",
        ),
    ] = None,
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Translate a treebank, with its trees, or plain text."""
    from projector import translate

    translate(
        input,
        output,
        parallel=parallel,
        monolingual=monolingual,
        lm=lm,
        model=model,
        save=save,
        held_out=held_out,
        sample=sample,
        n_best=n_best,
        phrases=phrases,
        back_translate=back_translate,
        order_from=order_from,
        without=without or (),
        encoding=encoding,
        seed=seed,
        jobs=jobs,
    )
