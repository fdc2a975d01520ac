"""Ranking sources for a target."""

from collections.abc import Sequence

from corpora.errors import InputError
from corpora.io.files import PathLike
from corpora.treebank import Treebank
from projector.pipeline.alignment import align_sources
from projector.pipeline.cache import Cache
from projector.pipeline.inputs import TreebankLike, as_treebank, path_of
from projector.pipeline.ranking import projected_tags, similarities
from projector.pipeline.reading import Sources, names_of, read_sources, read_target
from projector.pipeline.settings import BuildSettings, Run


def similarity(
    sources: Sources = (),
    target: PathLike | None = None,
    *,
    treebanks: Sequence[TreebankLike] = (),
    tags: "TreebankLike | None" = None,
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
) -> dict[str, dict[str, float]]:
    """Rank source languages by how well they suit a target.

    Args:
        sources: Pairs of a treebank and a text in its language.
        target: The same text in the new language.
        treebanks: Treebanks to rank by KLcpos3 alone, in place of `sources` and `target`. This needs
            `tags`.
        tags: Tagged target sentences for KLcpos3. By default the tags are projected.
        cache: A folder that keeps slow stages for later runs.
        jobs: Threads to use; by default one per core. It never changes a result.
        method, combine, weighting, scorer, aligner, encoding, tokenized, letters, punctuation, seed:
            As in `build`. The first four do not change the ranking.

    Returns:
        The measures of each source by name, the best source first.

    Example:
        >>> ranking = projector.similarity(
        ...     treebanks=["demo/sample/en.conllu"], tags="demo/treebank.conllu"
        ... )
        >>> ranking["en"]["KLcpos3_weight"]
        1.0
    """
    settings = BuildSettings(
        method, combine, weighting, scorer, aligner, encoding, tokenized, letters, punctuation, seed
    )
    run = Run(settings, Cache(cache), jobs)
    if treebanks and tags is not None and not sources and target is None:
        names = names_of([(treebank, "") for treebank in treebanks])
        read = {name: _tagged(treebank, encoding) for name, treebank in zip(names, treebanks, strict=True)}
        return similarities(read, _tagged(tags, encoding))
    if treebanks or not sources or target is None:
        raise InputError("give either --source TREEBANK TEXT and --target TEXT, or treebanks and --tags FILE")
    given = None if tags is None else _tagged(tags, encoding)
    texts = read_sources(sources, run)
    _, aligned_sources = align_sources(texts, read_target(target, texts[0], run), run)
    read = {aligned.source.name: aligned.source.treebank for aligned in aligned_sources}
    return similarities(
        read, projected_tags(aligned_sources, run) if given is None else given, aligned_sources
    )


def _tagged(given: TreebankLike, encoding: str) -> Treebank:
    sentences = as_treebank(given, encoding)
    if sentences.upos.among("_").any():
        raise InputError("some words have no UPOS; give tagged CoNLL-U", path_of(given))
    return sentences
