from typing import Annotated, Any

from typer import Exit, Option

from projector.cli.common import (
    Aligner,
    CacheFolder,
    Combine,
    Encoding,
    Jobs,
    Letters,
    Lexicon,
    Method,
    Out,
    Punctuation,
    Scorer,
    Seed,
    Sources,
    Weighting,
    note,
)
from projector.cli.summary import summarise


def _file(help: str) -> Any:
    return Option(metavar="FILE", help=help)


def build(
    source: Sources,
    target: Annotated[
        list[str], Option(metavar="TEXT", help="The same text in the new language. May be repeated.")
    ],
    out: Out,
    method: Annotated[Method, Option(help="How annotation is carried over.")] = "auto",
    test: Annotated[
        str | None, Option(metavar="FILE", help="A target treebank to score on, never to learn from.")
    ] = None,
    gold: Annotated[list[str] | None, _file("Your corrected sentences. May be repeated.")] = None,
    lexicon: Lexicon = None,
    monolingual: Annotated[str | None, _file("More text in the target language.")] = None,
    lm: Annotated[str | None, _file("Your own language model, ARPA or binary.")] = None,
    links: Annotated[list[str] | None, _file("Another aligner's links, a file for each source.")] = None,
    write_tokens: Annotated[
        bool, Option("--write-tokens", help="Also write the words and links to DIR/aligned.")
    ] = False,
    combine: Annotated[Combine, Option(help="How several sources are joined.")] = "vote",
    weighting: Weighting = "fit",
    scorer: Scorer = "linear",
    aligner: Aligner = "hmm",
    tokenized: Annotated[bool, Option("--tokenized", help="Cut the texts at spaces only.")] = False,
    letters: Letters = "",
    punctuation: Punctuation = "",
    cache: CacheFolder = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Make a draft treebank, a tagger and a parser for a new language."""
    import projector

    options: dict[str, Any] = {
        "method": method,
        "combine": combine,
        "weighting": weighting,
        "scorer": scorer,
        "aligner": aligner,
    }
    options |= {"test": test, "monolingual": monolingual, "lm": lm, "links": links or ()}
    options |= {"gold": gold, "lexicon": lexicon or (), "write_tokens": write_tokens, "tokenized": tokenized}
    options |= {"letters": letters, "punctuation": punctuation, "encoding": encoding}
    options |= {"cache": cache, "seed": seed, "jobs": jobs}
    if len(target) == 1 and scheduler is None:
        summarise(projector.build(source, target[0], out, **options))
        return
    results = projector.build_many(source, target, out, scheduler=scheduler, **options)
    for name, result in results.items():
        if isinstance(result, projector.InputError):
            note(f"projector: {name}: {result}")
        else:
            summarise(result)
    raise Exit(int(any(isinstance(result, projector.InputError) for result in results.values())))
