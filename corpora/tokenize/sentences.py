"""Reading input that may be CoNLL-U or a text in any format."""

from pathlib import Path

from corpora.formats.conllu import is_conllu, parse_conllu, read_treebank
from corpora.formats.verses import Verses, read_content
from corpora.io.files import PathLike, is_folder_or_zip
from corpora.tokenize.document import Document
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank


def read_input(path: PathLike, tokenizer: Tokenizer, encoding: str = "utf-8") -> Document | Treebank:
    """A text with keys or markup as a document, and CoNLL-U or raw text as sentences."""
    if is_folder_or_zip(path) and any(Path(path).glob("*.conll*")):
        return read_treebank(path, encoding)
    content = read_content(path, encoding, "target")
    if isinstance(content, Verses):
        return Document.of(content, tokenizer)
    return parse_conllu(content, path) if is_conllu(content) else tokenizer.sentences(content)


def read_sentences(path: PathLike, tokenizer: Tokenizer, encoding: str = "utf-8") -> Treebank:
    """The sentences of a CoNLL-U file as they are, or those that `tokenizer` finds in a text."""
    content = read_input(path, tokenizer, encoding)
    return content.sentences if isinstance(content, Document) else content
