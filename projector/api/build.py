"""The main job: from treebanks and a parallel text to a draft treebank and a model."""

import platform
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from corpora.document import Document
from corpora.errors import InputError
from corpora.files import PathLike, checksum
from corpora.folder import output_folder
from corpora.pairing import pair
from corpora.progress import stage
from corpora.verses import read_verses
from projector import __version__
from projector.api.inputs import TreebankLike, as_annotated, paths_in
from projector.evaluation.scores import score
from projector.models.model import Model
from projector.pipeline.bridge import bridge
from projector.pipeline.cache import Cache
from projector.pipeline.methods import transfer
from projector.pipeline.outputs import output_names, write_outputs
from projector.pipeline.settings import Run, Settings
from projector.pipeline.source import Source, source_names

RUN_FORMAT = 1


@dataclass(frozen=True)
class Built:
    folder: Path
    model: Model
    record: dict[str, Any]  # as in run.json


def build(
    sources: Sequence[tuple[TreebankLike, PathLike]],
    target: PathLike,
    out: PathLike,
    *,
    test: "TreebankLike | None" = None,
    cache: PathLike | None = None,
    jobs: int | None = None,
    **choices: Any,
) -> Built:
    """Write a draft treebank of `target` and its model to the folder `out`.

    Each source is a treebank and a text in its language. `choices` are the fields of `Settings`.
    """
    if not sources:
        raise InputError("no source; give a treebank and a text in its language")
    settings = Settings(**choices)
    run, encoding = Run(settings, Cache(cache), jobs), settings.encoding
    names = source_names([next(iter(paths_in(treebank)), "source") for treebank, _ in sources])
    inputs = paths_in(*(part for source in sources for part in source), target, test)
    with output_folder(out, output_names(names), inputs) as staging:
        with stage("read and pair", run.seconds):
            document = Document.of(
                read_verses(target, encoding, "target"), None, settings.letters, settings.punctuation
            )
            read = [
                Source.of(name, as_annotated(treebank, encoding), read_verses(text, encoding, "source"))
                for name, (treebank, text) in zip(names, sources, strict=True)
            ]
            pairings = [pair(source.document, document) for source in read]
            scored = None if test is None else as_annotated(test, encoding)
        bridges = [
            bridge(source, document, pairing, run) for source, pairing in zip(read, pairings, strict=True)
        ]
        result = transfer(bridges, document, run)
        staging.record.update(
            format=RUN_FORMAT,
            inputs=[{"path": str(path), "sha256": checksum(path)} for path in inputs],
            settings=asdict(settings),
            versions={"treebank-projector": __version__, "python": platform.python_version()}
            | {name: version(name) for name in ("numpy", "numba")},
            sources={b.source.name: b.pairing.report for b in bridges},
            seconds=run.seconds,
        )
        if scored is not None:
            staging.record["scores"] = score(
                scored, result.model.annotate(scored, jobs=jobs).treebank
            ).summary()
        write_outputs(staging, document, bridges, result, run, test=scored)
    return Built(Path(out), result.model, staging.record)
