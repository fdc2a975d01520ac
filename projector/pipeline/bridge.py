"""From one source to the target: pair, align, project."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import call
from typing import Any

import numpy as np

from aligners.align import align_bitext
from aligners.links import Links
from aligners.pharaoh import check_links, read_marked_links
from corpora.archive import State
from corpora.document import Document
from corpora.errors import InputError
from corpora.files import PathLike
from corpora.pairing import Pairing, pair
from corpora.progress import stage
from corpora.survey import treebank_match
from corpora.text import Bitext
from corpora.threads import thread_map
from corpora.treebank import UNKNOWN
from projector.evaluation.scores import same
from projector.models.model import Annotation
from projector.models.wordlist import WordList
from projector.pipeline.settings import Run
from projector.pipeline.source import Source, content, parse_source
from projector.transfer.parallel import Parallel
from projector.transfer.project import project_edges

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Bridge:
    source: Source
    pairing: Pairing
    parsed: Annotation  # the source text
    parallel: Parallel
    projection: Annotation

    @classmethod
    def of(
        cls,
        source: Source,
        target: Document,
        pairing: Pairing,
        parsed: Annotation,
        links: Links,
        word_list: WordList,
    ) -> "Bridge":
        respelt = replace(pairing.bitext.source, words=parsed.treebank.form[pairing.source_words])
        bitext = replace(pairing.bitext, source=respelt)
        parallel = Parallel(
            bitext, links, parsed.treebank, target.sentences, pairing.source_words, pairing.target_words
        )
        sure = links.one_to_one(bitext)
        projection = project_edges(parsed, target.sentences, parallel.linked(sure), sure.probability)
        projection = _bound(projection, word_list)
        return cls(source, pairing, parsed, replace(parallel, target=projection.treebank), projection)


def _bound(projection: Annotation, word_list: WordList) -> Annotation:
    """The linguist's tags are certain, and an edge that the list cut has no vote."""
    trees = word_list.bind_projected(projection.treebank)
    tag_confidence = np.where(
        same(trees.upos, projection.treebank.upos), projection.tag_confidence, ~trees.upos.among("_")
    )
    return Annotation(trees, tag_confidence, projection.edge_confidence * (trees.head != UNKNOWN))


def _align(name: str, bitext: Bitext, run: Run) -> Links:
    glossary = run.word_list.glossary()

    def make() -> State:
        links = align_bitext(bitext, run.settings.aligner, glossary=glossary, jobs=run.jobs, advance=advance)
        return {name: getattr(links, name) for name in ("offsets", "source", "target", "probability")}

    texts = [content(side) for part in (bitext, glossary) if part for side in (part.source, part.target)]
    with stage(f"align {name}", run.seconds) as advance:
        return Links(**run.cache.fetch("links", (texts, run.settings.aligner), make))


def _given(path: PathLike, pairing: Pairing, target: Document) -> Links:
    """Another tool's links. With line-parallel texts they may have a line for each line, paired or not."""
    links, _ = read_marked_links(path)
    if not target.verses.keyed and len(links) == len(target.keys):
        links = links.take(np.array([line for (line,) in pairing.target_verses]))
    check_links(links, pairing.bitext, path)
    return links


def bridges(
    sources: Sequence[Source],
    target: Document,
    run: Run,
    links: Sequence[PathLike] = (),
) -> list[Bridge]:
    """Parse the source texts while they are aligned, and then project. `links` are files, one per source."""
    if links and len(links) != len(sources):
        raise InputError(f"{len(links)} files of links for {len(sources)} sources; give one for each source")
    with stage("pair", run.seconds):
        pairings = thread_map(lambda source: pair(source.document, target), sources, run.jobs)
    for source, pairing in zip(sources, pairings, strict=True):
        counts, *warnings = pairing.summary()
        _log.info("%s: %s", source.name, counts)
        for warning in warnings + treebank_match(source.document, source.treebank)["warnings"]:
            _log.warning("%s: %s", source.name, warning)
    given = [_given(path, pairing, target) for path, pairing in zip(links, pairings, strict=False)]
    inner = run if len(sources) == 1 else replace(run, jobs=1)  # many sources keep the cores busy themselves
    tasks: list[Callable[[], Any]] = [partial(parse_source, source, inner) for source in sources]
    if not given:
        tasks += [partial(_align, s.name, p.bitext, inner) for s, p in zip(sources, pairings, strict=True)]
    done = thread_map(call, tasks, run.jobs)
    parts = zip(sources, pairings, done[: len(sources)], given or done[len(sources) :], strict=True)
    with stage("project", run.seconds):
        return thread_map(lambda part: Bridge.of(part[0], target, *part[1:], run.word_list), parts, run.jobs)
