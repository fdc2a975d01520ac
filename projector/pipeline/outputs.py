"""The files that a build writes."""

from collections.abc import Sequence

from aligners.lexicon import Lexicon, write_lexicon
from corpora.document import Document
from corpora.folder import Staging
from corpora.formats.conllu import write_treebank
from corpora.progress import stage
from corpora.treebank import Treebank
from projector.pipeline.bridge import Bridge
from projector.pipeline.methods import Transfer
from projector.pipeline.settings import Run


def output_names(sources: Sequence[str]) -> list[str]:
    return ["treebank.conllu", "parser.model", "lexicon.tsv", *(f"translated/{s}.conllu" for s in sources)]


def write_outputs(
    staging: Staging,
    target: Document,
    bridges: Sequence[Bridge],
    result: Transfer,
    run: Run,
    gold: Treebank | None = None,
    test: Treebank | None = None,
) -> None:
    """Parse the target text and write every file. `staging.record` is complete but for "counts"."""
    with stage("parse the target text", run.seconds) as advance:
        draft = result.model.annotate(target.sentences, jobs=run.jobs, advance=advance).treebank
    with stage("write", run.seconds):
        staging.record["counts"] = {"sentences": len(draft), "words": draft.size}
        write_treebank(
            staging / "treebank.conllu", draft.with_comments(sent_id=[str(i + 1) for i in range(len(draft))])
        )
        for name, translated in result.translated.items():
            write_treebank(staging / f"translated/{name}.conllu", translated)
        result.model.save(staging / "parser.model")
        first = max(bridges, key=lambda bridge: result.weights[bridge.source.name])
        write_lexicon(
            staging / "lexicon.tsv",
            Lexicon.of(first.pairing.bitext, first.parallel.links),
            first.pairing.labels,
        )
