"""The user's corrected sentences: they teach the tokeniser, and stand in the draft as they were corrected."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

import numpy as np

from corpora.formats.verses import Verses
from corpora.ragged import Array
from corpora.tokenize.document import Document
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.draft.matching import DraftMatcher
from projector.evidence.annotation import Annotation
from projector.models.completion import complete, is_incomplete
from projector.models.model import Model

_SENT_ID = re.compile(r"#\s*sent_id\s*=")


def tokenize_like_gold(verses: Verses, gold: Treebank, letters: str = "", punctuation: str = "") -> Document:
    """Tokenise the target text as the gold is. Where the gold shows nothing, the text itself decides."""
    tokenizer = Tokenizer.from_text(verses.texts).with_treebank(gold)
    return Document.of(verses, tokenizer.with_overrides(letters, punctuation))


@dataclass(frozen=True, eq=False)
class CorrectedDraft:
    """A draft with corrected sentences in it, and where each of its sentences came from."""

    annotation: Annotation  # corrected words have a confidence of 1
    origin: Array  # for each sentence, the row of the draft in which it starts
    is_gold: Array  # for each sentence, whether it comes from the gold
    given: Array  # for each word, whether the gold gives its tag, head and relation


def insert_corrections(draft: Annotation, gold: Treebank, model: Model) -> CorrectedDraft:
    """Put each gold sentence that comes from the draft's text in the place of the same characters.

    What is left of a sentence that the gold covers only in part is parsed again by `model`, which also
    fills in what the gold leaves open.
    """
    places = DraftMatcher(draft.treebank)
    starts = places.find(gold)
    if not starts:
        rows = np.arange(len(draft.treebank))
        return CorrectedDraft(draft, rows, np.zeros(len(rows), bool), np.zeros(draft.treebank.size, bool))
    untouched, rests = places.left_over()
    found = gold.take(list(starts))
    parts = [draft, complete(found, model)]
    if rests:
        tokens = model.tokenizer.tokens(list(rests.values()))
        parts.append(model.annotate(tokens.treebank(tokens.offsets), jobs=1))
    whole, size = Annotation.concat(parts), len(draft.treebank)
    begins = np.array([*places.bounds[:-1], *starts.values(), *rests])
    rows = np.concatenate((untouched, np.arange(size, len(begins))))
    rows = rows[np.argsort(begins[rows])]
    origin = np.searchsorted(places.bounds, begins[rows], "right") - 1
    names = [draft.treebank.comment(row, "sent_id") or str(row + 1) for row in origin.tolist()]
    annotation, words = whole.take(rows), whole.treebank.select(rows)[1]
    annotation = replace(annotation, treebank=_with_ids(annotation.treebank, names, rows >= size))
    given = np.isin(words, draft.treebank.size + np.flatnonzero(~is_incomplete(found)))
    return CorrectedDraft(annotation, origin, (rows >= size) & (rows < size + len(found)), given)


def _with_ids(treebank: Treebank, names: Sequence[str], new: Array) -> Treebank:
    """A new sentence whose id is missing or in use gets the name of its origin, with a number if need be."""
    used, extras = {names[row] for row in np.flatnonzero(~new).tolist()}, list(treebank.extras)
    for row in np.flatnonzero(new).tolist():
        own = treebank.comment(row, "sent_id")
        choices = chain((own, names[row]), (f"{names[row]}.{n}" for n in count(2)))
        name = next(name for name in choices if name and name not in used)
        used.add(name)
        if name != own:
            others = (extra for extra in extras[row] if not _SENT_ID.match(extra[1]))
            extras[row] = ((0, f"# sent_id = {name}"), *others)
    return replace(treebank, extras=extras)
