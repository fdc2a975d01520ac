"""The main job: from treebanks and a parallel text to a draft treebank and a model."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from corpora.files import PathLike
from corpora.folder import output_folder
from corpora.progress import stage
from corpora.sentences import read_sentences
from mt.arpa import KenLM
from projector.api.inputs import TreebankLike, as_annotated, paths_in
from projector.api.sources import Sources, names_of, read_sources, read_target
from projector.evaluation.scores import score
from projector.models.model import Model
from projector.pipeline.bridge import bridges
from projector.pipeline.cache import Cache
from projector.pipeline.methods import transfer
from projector.pipeline.outputs import output_names, write_outputs
from projector.pipeline.record import provenance
from projector.pipeline.settings import Run, Settings
from projector.review.lexicon import read_word_lists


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
    cache: PathLike | None = None,
    jobs: int | None = None,
    **choices: Any,
) -> Built:
    """Write a draft treebank of `target` and its model to the folder `out`.

    Each source is a treebank and a text in its language. `choices` are the fields of `Settings`.
    """
    settings = Settings(**choices)
    encoding, evidence = settings.encoding, (gold, test, lexicon, monolingual, lm, links)
    inputs = paths_in(*(part for source in sources for part in source), target, *evidence)
    with output_folder(out, output_names(names_of(sources)), inputs) as staging:
        run = Run(settings, Cache(cache), jobs, word_list=read_word_lists(lexicon, encoding))
        with stage("read", run.seconds):
            corrected, scored = (None if t is None else as_annotated(t, encoding) for t in (gold, test))
            language_model = None if lm is None else KenLM(lm)
            read = read_sources(sources, encoding)
            document = read_target(target, read[0], run, corrected)
            more = (
                None
                if monolingual is None
                else read_sentences(monolingual, document.tokenizer, encoding).text
            )
        crossed = bridges(read, document, run, links)
        result = transfer(crossed, document, run, more, language_model)
        model = replace(result.model, word_list=run.word_list)
        if corrected is not None:
            from projector.pipeline.gold import with_gold

            with stage("learn from your sentences", run.seconds) as advance:
                model = replace(with_gold(model, corrected, settings.seed, advance), word_list=run.word_list)
        staging.record.update(
            provenance(inputs),
            settings=asdict(settings),
            sources={bridge.source.name: bridge.pairing.report for bridge in crossed},
            weights=result.weights,
            seconds=run.seconds,
        )
        if scored is not None:
            staging.record["scores"] = score(scored, model.annotate(scored, jobs=jobs).treebank).summary()
        write_outputs(staging, document, crossed, replace(result, model=model), run, corrected, scored)
    return Built(Path(out), staging.record)
