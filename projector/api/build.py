"""The main job: from treebanks and a parallel text to a draft treebank and a model."""

from collections.abc import Sequence

from corpora.io.files import PathLike
from projector.pipeline.build import BuildInputs, Built, run_build
from projector.pipeline.cache import Cache
from projector.pipeline.inputs import TreebankLike
from projector.pipeline.reading import Sources
from projector.pipeline.settings import BuildSettings, Run


def build(
    sources: Sources,
    target: PathLike,
    out: PathLike,
    *,
    gold: "TreebankLike | None" = None,
    lexicon: PathLike | Sequence[PathLike] = (),
    grammar: PathLike | None = None,
    test: "TreebankLike | None" = None,
    monolingual: PathLike | None = None,
    lm: PathLike | None = None,
    links: Sequence[PathLike] = (),
    write_tokens: bool = False,
    cache: PathLike | None = None,
    jobs: int | None = None,
    method: str = "auto",
    combine: str = "vote",
    weighting: str = "fit",
    scorer: str = "linear",
    aligner: str = "hmm",
    encoding: str = "utf-8",
    tokenized: bool = False,
    letters: str = "",
    punctuation: str = "",
    seed: int = 0,
) -> Built:
    """Make a draft treebank, a tagger and a parser for a new language.

    Args:
        sources: Pairs of a treebank and a text in its language.
        target: The same text in the new language.
        out: The folder to write.
        gold: Your corrected sentences, which the model learns from and the draft keeps.
        lexicon: Word lists, which give tags and glosses and ban labels.
        grammar: What you know of the language, written like the grammar.toml of a build.
        test: A target treebank to score on, never to learn from.
        monolingual: More text in the target language.
        lm: Your own language model of the target, ARPA or binary.
        links: Another aligner's links, a file for each source.
        write_tokens: Also write the words and links to the subfolder `aligned`.
        cache: A folder that keeps slow stages for later runs.
        jobs: Threads to use; by default one per core. It never changes a result.
        method: How annotation is carried over: "auto", "delex", "translate", "project" or "decomposed".
        combine: How sources are joined: "vote", "select", "concatenate", "trees" or "interpolate".
        weighting: How sources are weighed: "fit", "klcpos3" or "equal".
        scorer: "linear", or "neural" to add a BiLSTM, which needs PyTorch.
        aligner: "hmm", "ibm1" or "fast_align".
        encoding: The encoding of input files that are not UTF-8.
        tokenized: Cut words at spaces only.
        letters: Marks that are letters in the target.
        punctuation: Marks that are never letters there.
        seed: The seed of all random choices.

    Returns:
        A `Built`, with the `folder`, the `model`, and the `record` that run.json holds.

    Example:
        >>> sources = [("demo/sample/en.conllu", "demo/sample/en.tsv")]
        >>> built = projector.build(sources, "demo/sample/es.tsv", "spanish")
        >>> (built.folder / "treebank.conllu").exists()
        True
    """
    settings = BuildSettings(
        method, combine, weighting, scorer, aligner, encoding, tokenized, letters, punctuation, seed
    )
    inputs = BuildInputs(sources, target, gold, lexicon, test, monolingual, lm, links, grammar)
    return run_build(inputs, out, Run(settings, Cache(cache), jobs), write_tokens)
