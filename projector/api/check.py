"""Looking at the inputs of a build before any training."""

from collections.abc import Sequence
from typing import Any

from corpora.document import Document, read_document
from corpora.files import PathLike
from corpora.pairing import pair
from corpora.survey import survey, treebank_match
from corpora.verses import read_verses
from projector.api.inputs import TreebankLike, as_annotated
from projector.models.segmenter import learn_tokenizer


def check(
    sources: Sequence[tuple[TreebankLike, PathLike]],
    target: PathLike,
    *,
    letters: str = "",
    punctuation: str = "",
    encoding: str = "utf-8",
) -> dict[str, Any]:
    """How `build` would read, tokenise and pair these inputs, as JSON data. `sources` may be empty."""
    document = Document.of(read_verses(target, encoding, "target"), None, letters, punctuation)
    found: dict[str, Any] = {"target": survey(document), "sources": []}
    warnings = found["target"].pop("warnings")
    for given, path in sources:
        treebank = as_annotated(given, encoding)
        source = read_document(path, learn_tokenizer(treebank), encoding, "source")
        parts = {
            "text": survey(source),
            "treebank": treebank_match(source, treebank),
            "pairing": pair(source, document).report,
        }
        warnings += [warning for part in parts.values() for warning in part.pop("warnings")]
        found["sources"].append(parts)
    return found | {"warnings": warnings}
