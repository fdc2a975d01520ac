"""From one source to the target: pair, align, project."""

import logging
from collections.abc import Callable, Iterable, Sequence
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
from corpora.tokenize.affixes import Affixes, Clitics
from corpora.tokenize.document import Document
from corpora.tokenize.survey import treebank_match
from projector.evidence.annotation import Annotation
from projector.evidence.grammar import NO_CLITICS, Grammar
from projector.pipeline.grammar import align_by_grammar, obey_grammar
from projector.pipeline.settings import Run
from projector.pipeline.source import parse_source, text_key
from projector.projection.aligned import AlignedSource, Source
from projector.projection.morphology import learn_affixes
from projector.projection.similarity import fit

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
) -> tuple[Document, list[AlignedSource]]:
    """Align and project each source. Also returns the target, with any clitics split off.

    `links` are files that take the place of our own links, one per source.
    """
    if links and len(links) != len(sources):
        raise InputError(f"{len(links)} files of links for {len(sources)} sources; give one for each source")
    if target.tokenizer.pretokenized:
        if run.grammar.has_clitics:
            raise InputError("--tokenized keeps your words as they are; drop it, or the clitics of --grammar")
        run = replace(run, grammar=run.grammar.overruled(NO_CLITICS))
    inner = run if len(sources) == 1 else replace(run, jobs=1)  # many sources keep the cores busy themselves
    align, pairings = partial(_align, run=inner), _pair(sources, target, run)
    for source, pairing in zip(sources, pairings, strict=True):
        counts, *warnings = pairing.summary()
        _log.info("%s: %s", source.name, counts)
        for warning in warnings + treebank_match(source.document, source.treebank)["warnings"]:
            _log.warning("%s: %s", source.name, warning)
    # The source texts are parsed while their words are aligned as they stand.
    tasks: list[Callable[[], Any]] = [partial(parse_source, source, inner) for source in sources]
    tasks += [partial(align, s.name, p.bitext) for s, p in zip(sources, pairings, strict=True)]
    done = thread_map(call, tasks, run.jobs)
    parses = done[: len(sources)]
    first = _project(zip(sources, pairings, done[len(sources) :], parses, strict=True), target, run)

    known = run.grammar
    if not known.has_clitics or None in (known.prefixes, known.suffixes):
        aligned = align_by_grammar(first, target.sentences, _learn_affixes(first, known, run), align, run)
        known = aligned[0].grammar.only_clitics().overruled(known)
    if known.has_clitics:  # they change the words, so all starts again
        affixes = _learn_affixes(first, known, run)
        clitics = Clitics(known.prefixes or [], known.suffixes or [], affixes)
        target = Document.of(target.verses, replace(target.tokenizer, clitics=clitics))
        pairings = _pair(sources, target, run)
        anew = thread_map(lambda i: align(sources[i].name, pairings[i].bitext), range(len(sources)), run.jobs)
        first = _project(zip(sources, pairings, anew, parses, strict=True), target, run)
        aligned = align_by_grammar(first, target.sentences, affixes, align, replace(run, grammar=known))
    for i, path in enumerate(links):
        given = aligned[i].relinked(_read_links(path, pairings[i], target), target.sentences, run.word_list)
        aligned[i] = obey_grammar(given, aligned[i].grammar, target.sentences, run)
    return target, aligned


def _pair(sources: Sequence[Source], target: Document, run: Run) -> list[Pairing]:
    with stage("pair", run.seconds):
        return thread_map(lambda source: pair(source.document, target), sources, run.jobs)


def _project(
    parts: Iterable[tuple[Source, Pairing, Links, Annotation]], target: Document, run: Run
) -> list[AlignedSource]:
    with stage("project", run.seconds):
        return thread_map(
            lambda part: AlignedSource.project(*part, target.sentences, run.word_list), parts, run.jobs
        )


def _learn_affixes(sources: Sequence[AlignedSource], known: Grammar, run: Run) -> Affixes:
    with stage("learn the affixes", run.seconds):
        return learn_affixes(max(sources, key=fit), known.prefixes or (), known.suffixes or ())
