"""Tagging and parsing new text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from corpora.errors import InputError
from corpora.io.files import PathLike
from corpora.progress import stage
from corpora.tokenize.document import Document
from corpora.tokenize.sentences import read_input
from corpora.treebank import Treebank
from projector.draft.references import reference, sentence_ids
from projector.evidence.word_list_files import read_word_lists
from projector.models.model import Model
from projector.pipeline.inputs import (
    TreebankLike,
    as_treebank,
    for_new_trees,
    path_of,
    paths_in,
    write_or_return,
)
from projector.pipeline.overwriting import TREEBANK, check_outputs

if TYPE_CHECKING:
    from conllu import SentenceList


def parse(
    model: Model | PathLike,
    input: "TreebankLike | None" = None,
    output: PathLike | None = None,
    *,
    text: str | Sequence[str] | None = None,
    keep_tags: bool = False,
    morphology: bool = True,
    lexicon: PathLike | Sequence[PathLike] = (),
    encoding: str = "utf-8",
    jobs: int | None = None,
) -> "SentenceList | None":
    """Tag and parse raw text, or words that are already cut.

    Given words are kept, with every column and comment that does not describe their old trees. In a text
    with verse keys, a sentence gets the `sent_id` that a draft would give it, such as GEN_3.7-s1.

    Args:
        model: A model from `build` or `train`, or its file.
        input: A file of CoNLL-U or text, or sentences in memory.
        output: The file to write; "-" is stdout.
        text: One or more paragraphs, in place of `input`.
        keep_tags: Use the input's UPOS.
        morphology: Predict LEMMA and FEATS, if the model has learnt them.
        lexicon: Word lists, which give tags and glosses and ban labels.
        encoding: The encoding of input files that are not UTF-8.
        jobs: Threads to use; by default one per core. It never changes a result.

    Returns:
        The sentences, or None if they were written to `output`.

    Example:
        >>> (sentence,) = projector.parse("demo/parser.model", text="El perro duerme.")
        >>> sentence[1]["form"], sentence[1]["upos"]
        ('perro', 'NOUN')
    """
    if (input is None) == (text is None):
        raise TypeError("give either input or text")
    check_outputs({TREEBANK: output}, paths_in(model, input, lexicon))
    model = model if isinstance(model, Model) else Model.load(model)
    word_list = model.word_list | read_word_lists(lexicon, encoding)
    model = replace(model, word_list=word_list, morphology=model.morphology if morphology else None)
    paths = paths_in(input)
    if input is None:
        sentences = model.tokenizer.sentences(text if isinstance(text, str) else "\n\n".join(text or ()))
    elif len(paths) == 1:
        content = read_input(paths[0], model.tokenizer, encoding)
        sentences = _with_verse_ids(content) if isinstance(content, Document) else content
    else:
        sentences = as_treebank(input, encoding)
    if not len(sentences):
        raise InputError("no words to parse; give CoNLL-U or text", path_of(input))
    sentences = _with_numeric_ids(for_new_trees(sentences, input))
    with stage("parse") as advance:
        trees = model.annotate(sentences, keep_tags=keep_tags, jobs=jobs, advance=advance).treebank
    return write_or_return(trees, output)


def _with_verse_ids(document: Document) -> Treebank:
    if not document.verses.keyed:
        return document.sentences
    references = [reference(document.keys[verse]) for verse in document.verse_of_sentence.tolist()]
    return document.sentences.with_comments(sent_id=sentence_ids(references))


def _with_numeric_ids(sentences: Treebank) -> Treebank:
    """Sentences cut from raw text have a `# text` line but no id, which UD asks for."""
    rows = range(len(sentences))
    if any(sentences.comment(i, "sent_id") or not sentences.comment(i, "text") for i in rows):
        return sentences
    return sentences.with_comments(sent_id=[str(i + 1) for i in rows])
