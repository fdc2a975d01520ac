"""From one source to the target: pair, align, project."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import call
from typing import Any

import numpy as np

from aligners.align import align_bitext
from aligners.links import Links
from aligners.pharaoh import check_links, read_marked_links
from corpora.bible.pairing import Pairing, pair
from corpora.errors import InputError
from corpora.io.archive import State
from corpora.io.files import PathLike
from corpora.progress import stage
from corpora.text import Bitext
from corpora.threads import thread_map
from corpora.tokenize.document import Document
from corpora.tokenize.survey import treebank_match
from projector.pipeline.settings import Run
from projector.pipeline.source import parse_source, text_key
from projector.projection.aligned import AlignedSource, Source

_log = logging.getLogger(__name__)


def _align(name: str, bitext: Bitext, run: Run) -> Links:
    glossary = run.word_list.glossary()

    def make() -> State:
        links = align_bitext(bitext, run.settings.aligner, glossary=glossary, jobs=run.jobs, advance=advance)
        return {name: getattr(links, name) for name in ("offsets", "source", "target", "probability")}

    texts = [text_key(side) for part in (bitext, glossary) if part for side in (part.source, part.target)]
    with stage(f"align {name}", run.seconds) as advance:
        return Links(**run.cache.fetch("links", (texts, run.settings.aligner), make))


def _read_links(path: PathLike, pairing: Pairing, target: Document) -> Links:
    """Another tool's links. With line-parallel texts they may have a line for each line, paired or not."""
    links, _ = read_marked_links(path)
    if not target.verses.keyed and len(links) == len(target.keys):
        links = links.take(np.array([line for (line,) in pairing.target_verses]))
    check_links(links, pairing.bitext, path)
    return links


def align_sources(
    sources: Sequence[Source], target: Document, run: Run, links: Sequence[PathLike] = ()
) -> list[AlignedSource]:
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
    given = [_read_links(path, pairing, target) for path, pairing in zip(links, pairings, strict=False)]
    inner = run if len(sources) == 1 else replace(run, jobs=1)  # many sources keep the cores busy themselves
    tasks: list[Callable[[], Any]] = [partial(parse_source, source, inner) for source in sources]
    if not given:
        tasks += [partial(_align, s.name, p.bitext, inner) for s, p in zip(sources, pairings, strict=True)]
    done = thread_map(call, tasks, run.jobs)
    parts = zip(sources, pairings, given or done[len(sources) :], done[: len(sources)], strict=True)
    with stage("project", run.seconds):
        return thread_map(
            lambda part: AlignedSource.project(*part, target.sentences, run.word_list), parts, run.jobs
        )
