"""The stages of a build, in order: read, align, transfer, adapt to corrected sentences, and write."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import chain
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
from projector.evaluation.scores import score
from projector.evidence.gold_files import warn_if_copied
from projector.evidence.grammar import NO_CLITICS, Grammar
from projector.evidence.grammar_files import read_grammar
from projector.evidence.remarks import is_unchanged
from projector.evidence.word_list_files import read_word_lists
from projector.models.model import Model
from projector.pipeline.alignment import align_sources
from projector.pipeline.inputs import TreebankLike, as_annotated, as_gold, path_of, paths_in
from projector.pipeline.methods import transfer
from projector.pipeline.outputs import output_names, write_outputs
from projector.pipeline.reading import Sources, names_of, read_sources, read_target
from projector.pipeline.run_folder import output_folder, provenance
from projector.pipeline.settings import Run
from projector.standards.adapt import adapt

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Built:
    """A finished build: its folder, and the record of its run."""

    folder: Path
    record: dict[str, Any]  # as in run.json

    @cached_property
    def model(self) -> Model:
        """The tokeniser, tagger and parser, loaded on first use."""
        return Model.load(self.folder / "parser.model")


@dataclass(frozen=True)
class BuildInputs:
    """What a build reads, as the user names it. `projector.build` describes each field."""

    sources: Sources
    target: PathLike
    gold: "TreebankLike | None" = None
    lexicon: PathLike | Sequence[PathLike] = ()
    test: "TreebankLike | None" = None
    monolingual: PathLike | None = None
    lm: PathLike | None = None
    links: Sequence[PathLike] = ()
    grammar: PathLike | None = None

    def paths(self) -> list[PathLike]:
        """Every file that is read."""
        optional = self.gold, self.test, self.lexicon, self.monolingual, self.lm, self.links, self.grammar
        return paths_in(*chain(*self.sources), self.target, *optional)


def run_build(
    inputs: BuildInputs, out: PathLike, run: Run, write_tokens: bool = False, command: str = "build"
) -> Built:
    """Run the stages of a build, and write their results to the folder `out`.

    The folder records `command`, and no other command may replace its files.
    """
    names, paths, encoding = names_of(inputs.sources), inputs.paths(), run.settings.encoding
    token_files = [f"aligned/{name}.{kind}" for name in names for kind in ("txt", "links") if write_tokens]
    with output_folder(out, command, output_names(names) + token_files, paths) as staging:
        stated = Grammar() if inputs.grammar is None else read_grammar(inputs.grammar, encoding)
        run = replace(
            run, word_list=stated.word_list() | read_word_lists(inputs.lexicon, encoding), grammar=stated
        )
        with stage("read", run.seconds):
            gold = None if inputs.gold is None else as_gold(inputs.gold, encoding)
            test = None if inputs.test is None else _read_test(inputs.test, encoding)
            _check_overlap(test, gold, path_of(inputs.test))
            lm = None if inputs.lm is None else KenLM(inputs.lm)
            unaligned = read_sources(inputs.sources, run)
            target = read_target(inputs.target, unaligned[0], run, gold)
            more = inputs.monolingual
            monolingual = read_sentences(more, target.tokenizer, encoding).text if more else None
        if gold is not None and not len(gold.multiwords.starts):  # the linguist splits nothing
            run = replace(run, grammar=NO_CLITICS.overruled(stated))
        target, sources = align_sources(unaligned, target, run, inputs.links)
        monolingual = monolingual and target.tokenizer.clitics.split_off(monolingual)
        result = transfer(sources, target, run, monolingual, lm)
        model = _adapt_to_gold(replace(result.model, word_list=run.word_list, grammar=stated), gold, run)
        staging.record.update(
            provenance(paths),
            settings=asdict(run.settings),
            sources={aligned.source.name: aligned.pairing.report for aligned in sources},
            weights=result.weights,
            seconds=run.seconds,
        )
        if test is not None:
            parsed = model.annotate(Treebank.of(test.text), jobs=run.jobs).treebank
            staging.record["scores"] = score(test, parsed).summary()
        write_outputs(staging, target, sources, replace(result, model=model), run, gold, test)
        for aligned in sources if write_tokens else ():
            write_text(staging / f"aligned/{aligned.source.name}.txt", format_bitext(aligned.pairing.bitext))
            write_text(staging / f"aligned/{aligned.source.name}.links", format_links(aligned.links))
    return Built(Path(out), staging.record)


def _read_test(test: TreebankLike, encoding: str) -> Treebank:
    trees = as_annotated(test, encoding)
    if count := int(is_unchanged(trees).sum()):
        _log.warning(
            f"{path_of(test) or 'test'}: {count:,} sentences are unchanged since the draft; "
            "unless a person has checked them, the scores are too high"
        )
    return trees


def _check_overlap(test: Treebank | None, gold: Treebank | None, path: PathLike | None) -> None:
    """Refuse a test set that overlaps the gold sentences by more than a tenth.

    A few short sentences may be alike by chance, but more would inflate the scores.
    """
    if test is None or gold is None:
        return
    learnt = set(spellings(gold.text))
    shared = np.array([sentence in learnt for sentence in spellings(test.text)])
    if test.lengths[shared].sum() > test.size / 10:
        problem = f"{shared.sum():,} of its sentences are in --gold too; test on other sentences"
        raise InputError(problem, path)


def _adapt_to_gold(model: Model, gold: Treebank | None, run: Run) -> Model:
    """Train on the corrected sentences, if any, with the transferred model's answers as features."""
    if gold is None:
        return model
    with stage("learn from your sentences", run.seconds) as advance:
        warn_if_copied(gold, model.annotate(gold, jobs=run.jobs).treebank)
        return replace(
            adapt(model, gold, run.settings.seed, run.jobs, advance),
            word_list=model.word_list,
            grammar=model.grammar,
        )
