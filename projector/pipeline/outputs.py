"""The files that a build writes."""

from collections.abc import Sequence

from aligners.dictionary import Dictionary, write_dictionary
from corpora.formats.conllu import write_treebank
from corpora.io.files import write_text
from corpora.progress import stage
from corpora.tokenize.document import Document
from corpora.treebank import Treebank
from projector.draft.assembly import assemble_draft
from projector.draft.glosses import usual_glosses
from projector.draft.queue import choose_sentences
from projector.draft.words import words_to_check, write_words
from projector.evidence.grammar_files import format_grammar
from projector.pipeline.methods import Transfer
from projector.pipeline.run_folder import Staging
from projector.pipeline.settings import Run
from projector.projection.aligned import AlignedSource
from projector.report.build import build_page

FILES = (
    "treebank.conllu",
    "parser.model",
    "report.html",
    "words.tsv",
    "queue.conllu",
    "lexicon.tsv",
    "grammar.toml",
)


def output_names(sources: Sequence[str]) -> list[str]:
    """The files that a build from the sources of these names may write."""
    return [*FILES, *(f"translated/{source}.conllu" for source in sources)]


def write_outputs(
    staging: Staging,
    target: Document,
    sources: Sequence[AlignedSource],
    result: Transfer,
    run: Run,
    gold: Treebank | None = None,
    test: Treebank | None = None,
) -> None:
    """Parse the target text and write every file. `staging.record` is complete but for "counts".

    Glosses and translations come from the first source, so that the user can choose their language.
    """
    model, first = result.model, sources[0]
    with stage("parse the target text", run.seconds) as advance:
        parsed = model.annotate(target.sentences, jobs=run.jobs, advance=advance)
    with stage("write", run.seconds):
        lexicon = Dictionary.of(first.pairing.bitext, first.links)
        glosses = usual_glosses(lexicon, model.word_list)
        draft = assemble_draft(parsed, target, first, glosses, model, gold)
        projected = [(result.weights[s.source.name], s.projection.treebank.upos) for s in sources]
        words = words_to_check(parsed, projected, model.word_list)
        queued = choose_sentences(draft.treebank, draft.confidence, done=draft.is_gold)
        write_treebank(staging / "treebank.conllu", draft.treebank)
        write_treebank(staging / "queue.conllu", draft.excerpt(queued))
        write_words(staging / "words.tsv", words, glosses)
        write_dictionary(staging / "lexicon.tsv", lexicon, first.pairing.labels)
        for name, translated in result.translated.items():
            write_treebank(staging / f"translated/{name}.conllu", translated)
        write_text(staging / "grammar.toml", format_grammar(first.grammar))
        model.save(staging / "parser.model")
    staging.record["counts"] = {
        "sentences": len(draft.treebank),
        "words": draft.treebank.size,
        "corrected": int(draft.is_gold.sum()),
        "queued": len(queued),
        "words_to_check": len(words),
    }
    with stage("report", run.seconds):
        page = build_page(staging.record, target, sources, parsed.treebank, draft, lexicon, test)
        write_text(staging / "report.html", page)
