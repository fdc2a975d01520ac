"""Tagging and parsing new text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from corpora.errors import InputError
from corpora.formats.conllu import to_tokenlists, write_treebank
from corpora.io.files import PathLike
from corpora.progress import stage
from corpora.tokenize.document import Document
from corpora.tokenize.sentences import read_input
from corpora.treebank import Treebank
from projector.api.inputs import TreebankLike, as_treebank, for_new_trees, path_of, paths_in
from projector.draft.references import reference, sentence_ids
from projector.evidence.word_list_files import read_word_lists
from projector.models.model import Model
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
    """Parse `input` (a file of CoNLL-U or text, or sentences in memory), or `text` (one or more paragraphs).

    Given words are kept, with every column and comment that does not describe their old trees.
    A sentence of a text with keys gets the `sent_id` that a draft would give it, such as GEN_3.7-s1.
    The sentences are written to `output` ("-" is stdout), or returned if there is none.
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
        sentences = _named_by_verse(content) if isinstance(content, Document) else content
    else:
        sentences = as_treebank(input, encoding)
    if not len(sentences):
        raise InputError("no words to parse; give CoNLL-U or text", path_of(input))
    sentences = _numbered(for_new_trees(sentences, input))
    with stage("parse") as advance:
        trees = model.annotate(sentences, keep_tags=keep_tags, jobs=jobs, advance=advance).treebank
    if output is None:
        return to_tokenlists(trees)
    write_treebank(output, trees)
    return None


def _named_by_verse(document: Document) -> Treebank:
    if not document.verses.keyed:
        return document.sentences
    references = [reference(document.keys[verse]) for verse in document.verse_of_sentence.tolist()]
    return document.sentences.with_comments(sent_id=sentence_ids(references))


def _numbered(sentences: Treebank) -> Treebank:
    """Sentences cut from raw text have a `# text` line but no id, which UD asks for."""
    if any(
        sentences.comment(i, "sent_id") or not sentences.comment(i, "text") for i in range(len(sentences))
    ):
        return sentences
    return sentences.with_comments(sent_id=[str(i + 1) for i in range(len(sentences))])
