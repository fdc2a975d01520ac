"""The draft treebank: parsed sentences, with all that helps to check them."""

from dataclasses import dataclass, replace

import numpy as np

from corpora.ragged import Array
from corpora.text import Column
from corpora.tokenize.document import Document
from corpora.treebank import Treebank
from projector.draft.confidence import confidence
from projector.draft.corrections import insert_corrections
from projector.draft.glosses import verse_translations, word_glosses
from projector.draft.references import parallel_ids, reference, sentence_ids
from projector.evidence.annotation import Annotation
from projector.evidence.remarks import CHECKSUM, checksums, without_remarks
from projector.models.model import Model
from projector.projection.aligned import AlignedSource

# What every build writes afresh, and so takes off the corrected sentences of an earlier draft.
_OUR_COMMENT = r"#\s*(?:parallel_id|translation|status)\s*="
_CONFIDENCES = [f"Confidence={percent / 100:.2f}" for percent in range(101)]


@dataclass(frozen=True, eq=False)
class Draft:
    """The draft treebank, with each word's confidence and which sentences were corrected in full."""

    treebank: Treebank
    confidence: Array  # for each word
    is_gold: Array  # for each sentence

    def excerpt(self, sentences: Array) -> Treebank:
        """Some sentences as a treebank. They lose `parallel_id`: UD allows no gaps in its numbering."""
        return self.treebank.take(sentences).without_lines("# parallel_id")


def assemble_draft(
    parsed: Annotation,
    target: Document,
    aligned: AlignedSource,
    glosses: dict[str, str],
    model: Model,
    gold: Treebank | None = None,
) -> Draft:
    """Add ids, references, the source's translations and glosses, confidence and the corrected sentences."""
    references = Column.of([reference(key) for key in target.keys])
    ids = sentence_ids(references[target.verse_of_sentence].strings())
    parsed = replace(parsed, treebank=parsed.treebank.with_comments(sent_id=ids))
    origin, given = np.arange(len(ids)), np.zeros(parsed.treebank.size, bool)
    is_gold = from_gold = np.zeros(len(ids), bool)
    if gold is not None:
        result = insert_corrections(parsed, without_remarks(gold.without_lines(_OUR_COMMENT)), model)
        parsed, origin, from_gold, given = result.annotation, result.origin, result.is_gold, result.given
        is_gold = from_gold & (parsed.treebank.sums(~given) == 0)
    trees, verses = parsed.treebank, target.verse_of_sentence[origin]
    from_user = from_gold[trees.rows]
    chances = np.where(given, 1, confidence(parsed))
    places = _original_indices(trees, target.sentences, origin)
    attributes = [
        Column((100 * chances).round().astype(np.int32), _CONFIDENCES),
        word_glosses(trees.form, places, aligned, glosses, model.word_list).map(_gloss_attribute),
        references[verses[trees.rows]].map(lambda name: f"|Ref={name}" if target.verses.keyed else ""),
        trees.misc.map(lambda cell: "" if cell == "_" else f"|{cell}"),
    ]
    translations, means = verse_translations(aligned, target), trees.sums(chances) / trees.lengths
    comments = {
        "parallel_id": parallel_ids([target.keys[verse] for verse in verses.tolist()]),
        "translation": [translations[verse] for verse in verses.tolist()],
        "confidence": ["" if done else f"{mean:.2f}" for mean, done in zip(means, is_gold, strict=True)],
        "status": np.select([is_gold, from_gold], ["corrected", "partly corrected"], "").tolist(),
        CHECKSUM: ["" if done else value for value, done in zip(checksums(trees), is_gold, strict=True)],
    }
    pieces = zip(*(column.strings() for column in attributes), strict=True)
    cells = np.array(list(map("".join, pieces)), object)
    cells[from_user] = trees.misc[from_user].strings()
    misc = Column.of(cells.tolist())
    return Draft(_with_comments(replace(trees, misc=misc), comments), chances, is_gold)


def _original_indices(trees: Treebank, text: Treebank, origin: Array) -> Array:
    """Each word's index in the text as it was first cut, or -1 where corrections have moved it."""
    places = np.minimum(text.offsets[origin][trees.rows] + trees.positions, text.size - 1)
    return np.where(trees.form.equals(text.form[places]), places, -1)


def _gloss_attribute(gloss: str) -> str:
    return f"|Gloss={gloss.replace('|', '/').strip()}" if gloss.strip() else ""


def _with_comments(trees: Treebank, comments: dict[str, list[str]]) -> Treebank:
    """Put the comments that have a value after each sentence's own."""
    extras = []
    for lines, *values in zip(trees.extras, *comments.values(), strict=True):
        end = next((i for i, (before, line) in enumerate(lines) if before or line[0] != "#"), len(lines))
        added = [(0, f"# {key} = {value}") for key, value in zip(comments, values, strict=True) if value]
        extras.append((*lines[:end], *added, *lines[end:]))
    return replace(trees, extras=extras)
