"""Aligning the words of two texts."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aligners.align import AlignmentModel, Settings, train_and_align
from aligners.lexicon import Lexicon, read_glossary, write_lexicon, write_scores
from aligners.links import Links
from aligners.pharaoh import format_bitext, format_links
from corpora.archive import load_archive, save_archive
from corpora.document import Document
from corpora.errors import InputError
from corpora.files import PathLike, check_outputs, write_text
from corpora.pairing import Pairing, pair
from corpora.progress import stage
from corpora.text import Bitext
from corpora.threads import thread_map
from corpora.tokenizer import Tokenizer
from corpora.verses import Side, Verses, read_verses

TextLike = PathLike | Verses | Sequence[str]  # a file, or its verses or lines
_SIDES: tuple[Side, Side] = "source", "target"
_KIND = "word alignment model"


@dataclass(frozen=True)
class Alignment:
    """A row per input line, or per pair of verses: `links[0]` indexes `bitext.source[0]` and `.target[0]`."""

    links: Links
    bitext: Bitext
    labels: Sequence[str]
    notes: list[str]  # how the texts were paired


def align(
    source: TextLike,
    target: TextLike,
    output: PathLike | None = None,
    *,
    tokenized: bool = False,
    aligner: str | None = None,
    symmetrize: str | None = None,
    threshold: float | None = None,
    glossary: PathLike | None = None,
    model: PathLike | None = None,
    save_model: PathLike | None = None,
    probabilities: bool = False,
    write_tokens: PathLike | None = None,
    scores: PathLike | None = None,
    lexicon: PathLike | None = None,
    encoding: str = "utf-8",
    jobs: int | None = None,
) -> Alignment:
    """Link the words of two texts, and write the files that are named. docs/alignment.md has the options."""
    paths = [text for text in (source, target) if isinstance(text, str | os.PathLike)]
    check_outputs([output, save_model, write_tokens, scores, lexicon], [*paths, glossary, model])
    saved = load_archive(model, _KIND) if model else None
    known = AlignmentModel.from_state(saved["model"]) if saved else None
    if known and (glossary or save_model or aligner not in (None, known.aligner)):
        raise InputError("is trained already; drop --aligner, --glossary and --save-model", model)
    if aligner == "fast_align" and save_model:
        raise InputError("fast_align leaves no model to save; use --aligner hmm or ibm1")
    settings = Settings(known.aligner if known else aligner or "hmm", symmetrize, threshold)
    entries = read_glossary(glossary, encoding) if glossary else None
    tokenizers: Sequence[Tokenizer | None] = [None, None]
    if tokenized:
        tokenizers = [Tokenizer(pretokenized=True)] * 2
    elif saved:
        tokenizers = [Tokenizer.from_state(state) for state in saved["tokenizers"]]
    with stage("read"):
        texts = source, target
        documents = thread_map(
            lambda i: _document(texts[i], _SIDES[i], tokenizers[i], encoding), (0, 1), jobs
        )
        pairing = pair(documents[0], documents[1], repair=documents[0].verses.keyed)
    with stage("align") as advance:
        if known:
            links = known.align(pairing.bitext, settings, jobs)
        else:
            links, known = train_and_align(pairing.bitext, settings, entries, jobs, advance)
    result = _by_line(links, pairing, documents)
    if save_model and known:
        cutters = [document.tokenizer.state() for document in documents]
        save_archive(save_model, _KIND, {"model": known.state(), "tokenizers": cutters})
    if write_tokens:
        write_text(write_tokens, format_bitext(result.bitext))
    if scores:
        write_scores(scores, result.labels, result.links.pair_scores(result.bitext))
    if lexicon:
        write_lexicon(lexicon, Lexicon.of(result.bitext, result.links), result.labels)
    if output:
        write_text(output, format_links(result.links, probabilities))
    return result


def _document(text: TextLike, side: Side, tokenizer: Tokenizer | None, encoding: str) -> Document:
    if isinstance(text, str | os.PathLike):
        return Document.of(read_verses(text, encoding, side), tokenizer)
    return Document.of(text if isinstance(text, Verses) else Verses.of_lines(text), tokenizer)


def _by_line(links: Links, pairing: Pairing, documents: Sequence[Document]) -> Alignment:
    """Lines that made no pair get their rows back, so that output and input match line for line."""
    if all(document.verses.keyed for document in documents):
        return Alignment(links, pairing.bitext, pairing.labels, pairing.summary())
    lines = np.arange(min(len(document.keys) for document in documents))
    links = links.spread(np.array([line for (line,) in pairing.target_verses]), len(lines))
    bitext = Bitext(*(document.text.take(lines) for document in documents))
    return Alignment(links, bitext, documents[1].keys[: len(lines)], pairing.summary())
