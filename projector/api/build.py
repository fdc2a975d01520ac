"""The main job: from treebanks and a parallel text to a draft treebank and a model."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from aligners.pharaoh import format_bitext, format_links
from corpora.errors import InputError
from corpora.io.files import PathLike, write_text
from corpora.progress import stage
from corpora.tokenize.sentences import read_sentences
from corpora.tokenize.spans import spellings
from corpora.treebank import Treebank
from mt.arpa import KenLM
from projector.api.inputs import TreebankLike, as_annotated, as_gold, path_of, paths_in
from projector.api.sources import Sources, names_of, read_sources, read_target
from projector.evaluation.scores import score
from projector.evidence.gold_files import warn_if_copied
from projector.evidence.remarks import unchanged
from projector.evidence.word_list_files import read_word_lists
from projector.models.model import Model
from projector.pipeline.alignment import align_sources
from projector.pipeline.cache import Cache
from projector.pipeline.methods import transfer
from projector.pipeline.outputs import output_names, write_outputs
from projector.pipeline.record import provenance
from projector.pipeline.run_folder import output_folder
from projector.pipeline.settings import BuildSettings, Run
from projector.standards.adapt import adapt

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Built:
    folder: Path
    record: dict[str, Any]  # as in run.json

    @cached_property
    def model(self) -> Model:
        return Model.load(self.folder / "parser.model")


def build(
    sources: Sources,
    target: PathLike,
    out: PathLike,
    *,
    gold: "TreebankLike | None" = None,
    lexicon: PathLike | Sequence[PathLike] = (),
    test: "TreebankLike | None" = None,
    monolingual: PathLike | None = None,
    lm: PathLike | None = None,
    links: Sequence[PathLike] = (),
    write_tokens: bool = False,
    cache: PathLike | None = None,
    jobs: int | None = None,
    **choices: Any,
) -> Built:
    """Write a draft treebank of `target` and its model to the folder `out`.

    Each source is a treebank and a text in its language. `choices` are the fields of `BuildSettings`.
    """
    return run_build(
        "build",
        sources,
        target,
        out,
        gold,
        lexicon,
        test,
        monolingual,
        lm,
        links,
        write_tokens,
        cache,
        jobs,
        BuildSettings(**choices),
    )


def run_build(
    command: str,
    sources: Sources,
    target: PathLike,
    out: PathLike,
    gold: "TreebankLike | None" = None,
    lexicon: PathLike | Sequence[PathLike] = (),
    test: "TreebankLike | None" = None,
    monolingual: PathLike | None = None,
    lm: PathLike | None = None,
    links: Sequence[PathLike] = (),
    write_tokens: bool = False,
    cache: PathLike | None = None,
    jobs: int | None = None,
    settings: BuildSettings = BuildSettings(),
) -> Built:
    """Do the work of `build`. The folder records `command`, and no other command may replace it."""
    names = names_of(sources)
    encoding, evidence = settings.encoding, (gold, test, lexicon, monolingual, lm, links)
    inputs = paths_in(*(part for source in sources for part in source), target, *evidence)
    token_files = [f"aligned/{name}.{kind}" for name in names for kind in ("txt", "links") if write_tokens]
    with output_folder(out, command, output_names(names) + token_files, inputs) as staging:
        run = Run(settings, Cache(cache), jobs, word_list=read_word_lists(lexicon, encoding))
        with stage("read", run.seconds):
            corrected = None if gold is None else as_gold(gold, encoding)
            scored = None if test is None else _read_test(test, encoding)
            _check_unseen(scored, corrected, path_of(test))
            language_model = None if lm is None else KenLM(lm)
            read = read_sources(sources, run)
            document = read_target(target, read[0], run, corrected)
            more = read_sentences(monolingual, document.tokenizer, encoding).text if monolingual else None
        aligned_sources = align_sources(read, document, run, links)
        result = transfer(aligned_sources, document, run, more, language_model)
        model = _adapt_to_gold(replace(result.model, word_list=run.word_list), corrected, run)
        staging.record.update(
            provenance(inputs),
            settings=asdict(settings),
            sources={aligned.source.name: aligned.pairing.report for aligned in aligned_sources},
            weights=result.weights,
            seconds=run.seconds,
        )
        if scored is not None:
            parsed = model.annotate(Treebank.of(scored.text), jobs=jobs).treebank
            staging.record["scores"] = score(scored, parsed).summary()
        write_outputs(
            staging, document, aligned_sources, replace(result, model=model), run, corrected, scored
        )
        for aligned in aligned_sources if write_tokens else ():
            write_text(staging / f"aligned/{aligned.source.name}.txt", format_bitext(aligned.pairing.bitext))
            write_text(staging / f"aligned/{aligned.source.name}.links", format_links(aligned.links))
    return Built(Path(out), staging.record)


def _read_test(test: TreebankLike, encoding: str) -> Treebank:
    trees = as_annotated(test, encoding)
    if count := int(unchanged(trees).sum()):
        _log.warning(
            f"{path_of(test) or 'test'}: {count:,} sentences are unchanged since the draft; "
            "unless a person has checked them, the scores are too high"
        )
    return trees


def _check_unseen(test: Treebank | None, gold: Treebank | None, path: PathLike | None) -> None:
    """A few short sentences may be alike by chance. More would make the scores a lie."""
    if test is None or gold is None:
        return
    learnt = set(spellings(gold.text))
    shared = np.array([sentence in learnt for sentence in spellings(test.text)])
    if test.lengths[shared].sum() > test.size / 10:
        raise InputError(
            f"{shared.sum():,} of its sentences are in --gold too; test on other sentences", path
        )


def _adapt_to_gold(model: Model, gold: Treebank | None, run: Run) -> Model:
    """With corrected sentences, the transferred model only guides."""
    if gold is None:
        return model
    with stage("learn from your sentences", run.seconds) as advance:
        warn_if_copied(gold, model.annotate(gold, jobs=run.jobs).treebank)
        return replace(adapt(model, gold, run.settings.seed, run.jobs, advance), word_list=model.word_list)
