from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from projector.cli.common import Encoding, Jobs, Lexicon, Scorer, Seed, note


def train(
    treebanks: Annotated[list[str], Argument(metavar="TREEBANK...", help="CoNLL-U files or a UD folder.")],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    scorer: Scorer = "linear",
    delex: Annotated[bool, Option("--delex", help="Parse from tags alone, and train no tagger.")] = False,
    guide: Annotated[
        Path | None, Option(metavar="MODEL", help="Build on a model of other annotation.")
    ] = None,
    morphology: Annotated[bool, Option("--morphology", help="Learn LEMMA and FEATS too.")] = False,
    lexicon: Lexicon = None,
    decoder: Annotated[
        Literal["eisner", "mst"], Option(help="mst (Chu-Liu-Edmonds) lets edges cross.")
    ] = "eisner",
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Train a tokeniser, a tagger and a parser on a treebank."""
    from projector import train

    train(
        treebanks,
        output,
        scorer=scorer,
        delex=delex,
        guide=guide,
        morphology=morphology,
        lexicon=lexicon or (),
        decoder=decoder,
        encoding=encoding,
        seed=seed,
        jobs=jobs,
    )
    note(f"Wrote {output}.")
