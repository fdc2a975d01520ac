"""Reading input that may be CoNLL-U or raw text."""

import re

from corpora.files import PathLike, read_text
from corpora.formats.conllu import parse_conllu
from corpora.tokenizer import Tokenizer
from corpora.treebank import Treebank

# A word line, even one that has lost columns or whose tabs became spaces, or a comment that UD asks for.
_CONLLU = re.compile(
    r"^(?:\d+(?:\t[^\t\n]*){3}|\d+(?: +\S+){7} +_ +\S+$|# ?(?:sent_id|text) ?=|1\t\S+\n2\t\S+$)", re.M
)


def is_conllu(text: str) -> bool:
    """Whether the text is meant as CoNLL-U, however broken."""
    return bool(_CONLLU.search(text, 0, 100_000))


def read_sentences(path: PathLike, tokenizer: Tokenizer, encoding: str = "utf-8") -> Treebank:
    """The sentences of a CoNLL-U file as they are, or those that `tokenizer` finds in raw text."""
    text = read_text(path, encoding)
    return parse_conllu(text, path) if is_conllu(text) else tokenizer.sentences(text)
