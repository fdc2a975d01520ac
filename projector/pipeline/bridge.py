"""From one source to the target: pair, align, project."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from aligners.align import align_bitext
from aligners.links import Links
from corpora.archive import State
from corpora.document import Document
from corpora.pairing import Pairing
from corpora.progress import stage
from corpora.threads import thread_map
from projector.models.model import Annotation
from projector.pipeline.settings import Run
from projector.pipeline.source import Source, content, parse_source
from projector.transfer.parallel import Parallel
from projector.transfer.project import project_edges


@dataclass(frozen=True, eq=False)
class Bridge:
    source: Source
    pairing: Pairing
    parallel: Parallel
    projection: Annotation


def _align(source: Source, pairing: Pairing, run: Run) -> Links:
    bitext, aligner = pairing.bitext, run.settings.aligner

    def make() -> State:
        links = align_bitext(bitext, aligner, jobs=run.jobs)
        return {name: getattr(links, name) for name in ("offsets", "source", "target", "probability")}

    with stage(f"align {source.name}", run.seconds):
        return Links(
            **run.cache.fetch("links", (content(bitext.source), content(bitext.target), aligner), make)
        )


def bridge(
    source: Source, target: Document, pairing: Pairing, run: Run, links: Links | None = None
) -> Bridge:
    """Parse the source text while it is aligned, unless `links` are given, and then project."""
    tasks: Sequence[Callable[[], Any]] = (
        partial(parse_source, source, run),
        partial(_align, source, pairing, run) if links is None else lambda: links,
    )
    parsed, aligned = thread_map(lambda task: task(), tasks, run.jobs)
    bitext = pairing.bitext
    bitext = replace(bitext, source=replace(bitext.source, words=parsed.treebank.form[pairing.source_words]))
    parallel = Parallel(
        bitext, aligned, parsed.treebank, target.sentences, pairing.source_words, pairing.target_words
    )
    sure = aligned.one_to_one(bitext)
    projection = project_edges(parsed, target.sentences, parallel.linked(sure), sure.probability)
    return Bridge(source, pairing, replace(parallel, target=projection.treebank), projection)
