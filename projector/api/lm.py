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
from projector.pipeline.inputs import paths_in
from projector.pipeline.overwriting import LANGUAGE_MODEL, check_outputs


def lm(
    texts: PathLike | Sequence[PathLike] | Text,
    output: PathLike | None = None,
    *,
    order: int = DEFAULT_ORDER,
    tokenized: bool = False,
    encoding: str = "utf-8",
) -> Ngrams:
    """Estimate a modified Kneser-Ney language model of lower-cased text.

    Args:
        texts: One or more texts in the same language.
        output: The ARPA file to write; "-" is stdout.
        order: The length of the longest n-grams.
        tokenized: Take each line as a sentence, and cut words at spaces only.
        encoding: The encoding of input files that are not UTF-8.

    Returns:
        The model.

    Example:
        >>> model = projector.lm("demo/sample/es.tsv", "es.arpa")
        >>> "pueblo" in model.vocabulary
        True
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
