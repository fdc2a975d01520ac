"""Aligning the words of two texts."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aligners.align import AlignerSettings, AlignmentModel, train_and_align
from aligners.dictionary import Dictionary, read_glossary, write_dictionary, write_scores
from aligners.links import Links, spread_offsets
from aligners.pharaoh import format_bitext, format_links
from corpora.bible.pairing import pair
from corpora.errors import InputError
from corpora.formats.verses import Side, Verses, read_verses
from corpora.io.archive import load_archive, save_archive
from corpora.io.files import PathLike, write_text
from corpora.progress import stage
from corpora.text import Bitext, Text
from corpora.threads import thread_map
from corpora.tokenize.document import Document
from corpora.tokenize.tokenizer import Tokenizer
from projector.pipeline.overwriting import DICTIONARY, LINKS, PAIR_SCORES, TOKEN_PAIRS, check_outputs

TextLike = PathLike | Verses | Sequence[str]  # a file, or its verses or lines
_SIDES: tuple[Side, Side] = "source", "target"
_KIND = "word alignment model"


@dataclass(frozen=True)
class Alignment:
    """Word links, with a row for each input line or pair of verses.

    `links[0]` indexes `bitext.source[0]` and `bitext.target[0]`.
    """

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
    write_lexicon: PathLike | None = None,
    encoding: str = "utf-8",
    jobs: int | None = None,
) -> Alignment:
    """Link the words of two texts, and write the files that are named.

    Args:
        source: A text by line or by verse: a file, or its lines.
        target: Its translation.
        output: The file for the links, in Pharaoh format; "-" is stdout.
        tokenized: Cut words at spaces only.
        aligner: "hmm" (the default), "ibm1" or "fast_align".
        symmetrize: How the two directions are joined. docs/alignment.md lists the ways.
        threshold: The posterior probability that a link must pass.
        glossary: A file of known translations, in two columns.
        model: A saved model to align with, in place of training one.
        save_model: A file for the trained model.
        probabilities: Write each link with its probability, as in 3-4:0.982.
        write_tokens: A file for the words that the links index.
        scores: A file for the score of each pair, which is low for a mistranslation.
        write_lexicon: A file for the dictionary that the links imply.
        encoding: The encoding of input files that are not UTF-8.
        jobs: Threads to use; by default one per core. It never changes a result.

    Returns:
        An `Alignment`.

    Example:
        >>> projector.align(["Hi, Anna!"], ["Hei, Anna!"]).links[0]
        [(0, 0), (1, 1), (2, 2), (3, 3)]
    """
    paths = [text for text in (source, target) if isinstance(text, str | os.PathLike)]
    outputs = {LINKS: output, _KIND: save_model, TOKEN_PAIRS: write_tokens, PAIR_SCORES: scores}
    check_outputs(outputs | {DICTIONARY: write_lexicon}, [*paths, glossary, model])
    known, tokenizers = _load(model) if model else (None, [None, None])
    if known and (glossary or save_model or aligner not in (None, known.aligner)):
        raise InputError("is trained already; drop --aligner, --glossary and --save-model", model)
    if aligner == "fast_align" and save_model:
        raise InputError("fast_align leaves no model to save; use --aligner hmm or ibm1")
    settings = AlignerSettings(known.aligner if known else aligner or "hmm", symmetrize, threshold)
    entries = read_glossary(glossary, encoding) if glossary else None
    if tokenized:
        tokenizers = [Tokenizer(pretokenized=True)] * 2
    with stage("read"):
        bitext, labels, notes, used = _read((source, target), tokenizers, encoding, jobs)
    with stage("align") as advance:
        if known:
            links = known.align(bitext, settings, jobs)
        else:
            links, known = train_and_align(bitext, settings, entries, jobs, advance)
    if save_model and known:
        save_archive(save_model, _KIND, {"model": known.state(), "tokenizers": [t.state() for t in used]})
    if write_tokens:
        write_text(write_tokens, format_bitext(bitext))
    if scores:
        write_scores(scores, labels, links.pair_scores(bitext))
    if write_lexicon:
        write_dictionary(write_lexicon, Dictionary.of(bitext, links), labels)
    if output:
        write_text(output, format_links(links, probabilities))
    return Alignment(links, bitext, labels, notes)


def _load(path: PathLike) -> tuple[AlignmentModel, Sequence[Tokenizer | None]]:
    state = load_archive(path, _KIND)
    try:
        source, target = map(Tokenizer.from_state, state["tokenizers"])
        return AlignmentModel.from_state(state["model"]), [source, target]
    except (ValueError, LookupError, TypeError):
        raise InputError(f"is a damaged {_KIND}; make it again with --save-model", path) from None


def _read(
    texts: Sequence[TextLike], tokenizers: Sequence[Tokenizer | None], encoding: str, jobs: int | None
) -> tuple[Bitext, Sequence[str], list[str], list[Tokenizer]]:
    """The pairs, their labels, notes and the tokenizers. The raw texts go, to leave room for training."""
    source, target = thread_map(
        lambda i: _document(texts[i], _SIDES[i], tokenizers[i], encoding), (0, 1), jobs
    )
    keyed = source.verses.keyed and target.verses.keyed
    pairing = pair(source, target, keep_unrelated=not keyed)
    bitext, labels = pairing.bitext, pairing.labels
    if not keyed:  # lines that made no pair get empty rows, so that output and input match line for line
        labels = list(target.keys[: len(source.keys)])
        lines = np.array([line for (line,) in pairing.target_verses])
        sides = bitext.source, bitext.target
        bitext = Bitext(*(Text(spread_offsets(side, lines, len(labels)), side.words) for side in sides))
    return bitext, labels, pairing.summary(), [source.tokenizer, target.tokenizer]


def _document(text: TextLike, side: Side, tokenizer: Tokenizer | None, encoding: str) -> Document:
    if isinstance(text, str | os.PathLike):
        return Document.of(read_verses(text, encoding, side), tokenizer)
    return Document.of(text if isinstance(text, Verses) else Verses.of_lines(text), tokenizer)
