"""The `projector build` command."""

from typing import Annotated

from typer import Context, Exit, Option

from projector.cli import common
from projector.cli.common import file_option, keywords, note
from projector.cli.summary import summarise
from projector.pipeline.choices import Combination, Method


def build(
    context: Context,
    sources: common.Sources,
    target: Annotated[
        list[str], Option(metavar="TEXT", help="The same text in the new language. May be repeated.")
    ],
    out: common.Out,
    method: Annotated[Method, Option(help="How annotation is carried over.")] = "auto",
    test: Annotated[str | None, file_option("A target treebank to score on, never to learn from.")] = None,
    gold: Annotated[list[str] | None, file_option("Your corrected sentences. May be repeated.")] = None,
    lexicon: common.Lexicon = None,
    grammar: Annotated[str | None, file_option("What you know of its word order and clitics.")] = None,
    monolingual: Annotated[str | None, file_option("More text in the target language.")] = None,
    lm: Annotated[str | None, file_option("Your own language model, ARPA or binary.")] = None,
    links: Annotated[
        list[str] | None, file_option("Another aligner's links, a file for each source.")
    ] = None,
    write_tokens: Annotated[
        bool, Option("--write-tokens", help="Also write the words and links to DIR/aligned.")
    ] = False,
    combine: Annotated[Combination, Option(help="How several sources are joined.")] = "vote",
    weighting: common.Weighting = "fit",
    scorer: common.Scorer = "linear",
    aligner: common.Aligner = "hmm",
    tokenized: common.Tokenized = False,
    letters: common.Letters = "",
    punctuation: common.Punctuation = "",
    cache: common.CacheFolder = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    encoding: common.Encoding = "utf-8",
    seed: common.Seed = 0,
    jobs: common.Jobs = None,
) -> None:
    """Make a draft treebank, a tagger and a parser for a new language."""
    import projector

    options = keywords(context, "target", "scheduler")
    if len(target) == 1 and scheduler is None:
        summarise(projector.build(target=target[0], **options))
        return
    results = projector.build_many(targets=target, scheduler=scheduler, **options)
    for name, result in results.items():
        if isinstance(result, projector.InputError):
            note(f"projector: {name}: {result}")
        else:
            summarise(result)
    raise Exit(int(any(isinstance(result, projector.InputError) for result in results.values())))
