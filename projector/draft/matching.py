"""Finding corrected sentences in a draft by their characters, since their words may be cut anew."""

from collections.abc import Iterator
from difflib import SequenceMatcher

import numpy as np

from corpora.ragged import Array, offsets_of, ranges
from corpora.tokenize.marks import clean
from corpora.tokenize.spans import without_spaces
from corpora.treebank import Treebank

_DISTINCTIVE = 30  # characters; a shorter sentence could match part of another by chance
_ALIKE = 0.8  # how like its original a sentence still is, once its spelling has been mended

Span = tuple[int, int]  # among the draft's characters that are no spaces


def _surfaces(treebank: Treebank) -> list[str]:
    """Each sentence's characters, from its words: `# text` goes stale when a sentence is split."""
    tokens, multiwords = np.array(treebank.form.strings(), object), treebank.multiwords
    tokens[ranges(multiwords.starts, multiwords.ends - multiwords.starts)] = ""
    tokens[multiwords.starts] = multiwords.forms.strings()
    return [without_spaces(clean(text)) for text in np.add.reduceat(tokens, treebank.offsets[:-1])]


class DraftMatcher:
    """Searches a draft as one string without spaces. Only one sentence can claim each character."""

    def __init__(self, draft: Treebank):
        self.texts = [draft.comment(row, "text") or "" for row in range(len(draft))]
        rows = [without_spaces(text) for text in self.texts]
        self.characters, self.bounds = "".join(rows), offsets_of([len(row) for row in rows])
        self.rows = {draft.comment(row, "sent_id"): row for row in range(len(draft))}
        self.sentence_ends = set(self.bounds.tolist())
        self.claimed = np.zeros(len(self.characters), bool)
        self.match_ends: set[int] = set()  # where claimed spans start and end

    def find(self, gold: Treebank) -> dict[int, int]:
        """Where each gold sentence starts, if it is from this text. The surest ways to match go first."""
        rows = [self._row_of_id(gold.comment(i, "sent_id") or "") for i in range(len(gold))]
        waiting = dict(enumerate(zip(_surfaces(gold), rows, strict=True)))
        starts = {}
        # The last search runs twice: a split sentence's short half is found only after its long half.
        for search in (self._exact_near_id, self._similar_at_id, self._exact_anywhere, self._exact_anywhere):
            for sentence, (text, row) in list(waiting.items()):
                if text and (span := max(search(text, row), key=self._boundary_score, default=None)):
                    self.claimed[slice(*span)] = True
                    self.match_ends.update(span)
                    starts[sentence] = span[0]
                    del waiting[sentence]
            if not starts and search == self._exact_anywhere:
                break
        return starts

    def left_over(self) -> tuple[Array, dict[int, str]]:
        """The rows that no claim touches, and the unclaimed text of the others, by where it starts."""
        touched = np.diff(offsets_of(self.claimed)[self.bounds]) > 0
        rests = {}
        for row in np.flatnonzero(touched).tolist():
            text, base = self.texts[row], self.bounds[row]
            places = [i for i, character in enumerate(text) if not character.isspace()]
            for start, end in self._unclaimed(row):
                rests[start] = text[places[start - base] : places[end - base - 1] + 1]
        return np.flatnonzero(~touched), rests

    def _row_of_id(self, sent_id: str) -> int | None:
        """The row with this id, or with one that it extends, as the halves 12a and 12b extend 12."""
        stems = (sent_id[:n] for n in range(len(sent_id), 0, -1) if not sent_id[n : n + 1].isdigit())
        return next((self.rows[stem] for stem in stems if stem in self.rows), None)

    def _boundary_score(self, span: Span) -> int:
        """Score a span's ends: 2 for each at a sentence end, and 3 for each that meets a match inside one."""
        return sum(2 if end in self.sentence_ends else 3 * (end in self.match_ends) for end in span)

    def _unclaimed(self, row: int) -> list[Span]:
        start, end = self.bounds[row : row + 2]
        turns = start + np.flatnonzero(np.diff(self.claimed[start:end], prepend=True, append=True))
        return list(zip(turns[::2].tolist(), turns[1::2].tolist(), strict=True))

    def _matches(self, text: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
        while (start := self.characters.find(text, start, end)) >= 0:
            if not self.claimed[start : start + len(text)].any():
                yield start, start + len(text)
            start += 1

    def _exact_near_id(self, text: str, row: int | None) -> Iterator[Span]:
        if row is not None:
            start, end = self.bounds[row : row + 2].tolist()
            yield from self._matches(text, max(start - len(text) + 1, 0), end + len(text) - 1)

    def _similar_at_id(self, text: str, row: int | None) -> Iterator[Span]:
        for start, end in [] if row is None else self._unclaimed(row):
            if SequenceMatcher(None, text, self.characters[start:end], autojunk=False).ratio() > _ALIKE:
                yield start, end

    def _exact_anywhere(self, text: str, row: int | None) -> Iterator[Span]:
        return (
            span
            for span in self._matches(text)
            if self._boundary_score(span) >= 4 or len(text) >= _DISTINCTIVE
        )
