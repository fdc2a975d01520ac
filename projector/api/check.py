"""Looking at the inputs of a build before any training."""

from collections.abc import Sequence
from typing import Any

from corpora.bible.pairing import pair
from corpora.formats.reading import by_reason
from corpora.formats.verses import read_verses
from corpora.io.files import PathLike
from corpora.tokenize.document import Document
from corpora.tokenize.survey import survey, treebank_match
from projector.models.segmenter import learn_tokenizer
from projector.pipeline.inputs import TreebankLike, as_training


def check(
    sources: Sequence[tuple[TreebankLike, PathLike]],
    target: PathLike,
    *,
    letters: str = "",
    punctuation: str = "",
    encoding: str = "utf-8",
) -> dict[str, Any]:
    """Show how `build` would read, tokenise and pair these inputs, without training a parser.

    Args:
        sources: Pairs of a treebank and a text in its language. There may be none.
        target: The same text in the new language.
        letters: Marks that are letters in the target.
        punctuation: Marks that are never letters there.
        encoding: The encoding of input files that are not UTF-8.

    Returns:
        JSON data, under the keys "target", "sources" and "warnings".

    Example:
        >>> projector.check([], "demo/sample/es.tsv")["target"]["verses"]
        150
    """
    document = Document.of(read_verses(target, encoding, "target"), None, letters, punctuation)
    found: dict[str, Any] = {"target": _survey(document), "sources": []}
    warnings = found["target"].pop("warnings")
    for given, path in sources:
        treebank = as_training(given, encoding)
        verses = read_verses(path, encoding, "source")
        source = Document(verses, *learn_tokenizer(treebank).with_sentence_ends(verses.texts))
        parts = {
            "text": _survey(source),
            "treebank": treebank_match(source, treebank),
            "pairing": pair(source, document).report,
        }
        warnings += [warning for part in parts.values() for warning in part.pop("warnings")]
        found["sources"].append(parts)
    return found | {"warnings": warnings}


def _survey(document: Document) -> dict[str, Any]:
    """The survey of a text, and all that reading left out of it."""
    found, verses = survey(document), document.verses
    return found | {
        "reasons": {reason.value: len(group) for reason, group in by_reason(verses.left_out).items()},
        "left_out": [{"place": at, "text": text, "reason": why.value} for at, text, why in verses.left_out],
        "warnings": [f"{document.path}: {warning}" for warning in verses.warnings] + found["warnings"],
    }
