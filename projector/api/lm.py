"""Estimating a language model."""

from collections.abc import Sequence

from corpora.errors import InputError
from corpora.io.files import PathLike, write_text
from corpora.progress import stage
from corpora.text import Text
from corpora.tokenize.document import read_document
from corpora.tokenize.tokenizer import Tokenizer
from mt.arpa import format_arpa
from mt.kneser_ney import DEFAULT_ORDER, estimate
from mt.lm import Ngrams
from projector.api.inputs import paths_in
from projector.pipeline.overwriting import LANGUAGE_MODEL, check_outputs


def lm(
    texts: PathLike | Sequence[PathLike] | Text,
    output: PathLike | None = None,
    *,
    order: int = DEFAULT_ORDER,
    tokenized: bool = False,
    encoding: str = "utf-8",
) -> Ngrams:
    """A modified Kneser-Ney model of lower-cased text, written as ARPA to `output` ("-" is stdout) if given.

    Files are tokenised and cut into sentences, unless they are `tokenized` with a sentence on each line.
    """
    paths = paths_in(texts)
    check_outputs({LANGUAGE_MODEL: output}, paths)
    with stage("estimate the language model"):
        if not isinstance(texts, Text):
            if not paths:
                raise InputError("no text; give one or more files")
            tokenizer = Tokenizer(pretokenized=True) if tokenized else None
            documents = [read_document(path, tokenizer, encoding, "target") for path in paths]
            texts = Text.concat([d.text if tokenized else d.sentences.text for d in documents])
        model = estimate(texts, order)
        if output is not None:
            write_text(output, format_arpa(model))
    return model
