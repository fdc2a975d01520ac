"""Ranking sources for a target."""

from collections.abc import Sequence
from typing import Any

from corpora.errors import InputError
from corpora.io.files import PathLike
from corpora.treebank import Treebank
from projector.api.inputs import TreebankLike, as_treebank, path_of
from projector.api.sources import Sources, names_of, read_sources, read_target
from projector.pipeline.alignment import align_sources
from projector.pipeline.cache import Cache
from projector.pipeline.ranking import projected_tags, similarities
from projector.pipeline.settings import BuildSettings, Run


def similarity(
    sources: Sources = (),
    target: PathLike | None = None,
    *,
    treebanks: Sequence[TreebankLike] = (),
    tags: "TreebankLike | None" = None,
    cache: PathLike | None = None,
    jobs: int | None = None,
    **choices: Any,
) -> dict[str, dict[str, float]]:
    """The measures of each source by name, the best source first.

    `sources` and `target` are as in `build`. KLcpos3 reads the target sentences `tags`, or else projected
    tags. With `tags`, bare `treebanks` can be ranked instead, by KLcpos3 alone.
    """
    run = Run(BuildSettings(**choices), Cache(cache), jobs)
    encoding = run.settings.encoding
    if treebanks and tags is not None and not sources and target is None:
        names = names_of([(treebank, "") for treebank in treebanks])
        read = {name: _tagged(treebank, encoding) for name, treebank in zip(names, treebanks, strict=True)}
        return similarities(read, _tagged(tags, encoding))
    if treebanks or not sources or target is None:
        raise InputError("give either --source TREEBANK TEXT and --target TEXT, or treebanks and --tags FILE")
    given = None if tags is None else _tagged(tags, encoding)
    texts = read_sources(sources, run)
    built = align_sources(texts, read_target(target, texts[0], run), run)
    read = {aligned.source.name: aligned.source.treebank for aligned in built}
    return similarities(read, projected_tags(built, run) if given is None else given, built)


def _tagged(given: TreebankLike, encoding: str) -> Treebank:
    sentences = as_treebank(given, encoding)
    if sentences.upos.among("_").any():
        raise InputError("some words have no UPOS; give tagged CoNLL-U", path_of(given))
    return sentences
