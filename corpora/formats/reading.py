"""What every reader of texts gives: the verses, and an account of the text that is in none of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Self

_EXAMPLES = 3


class Reason(StrEnum):
    """Why some text is in no verse. The order matters: see `ROUTINE`."""

    HEADING = "heading"
    INTRODUCTION = "introduction"
    NOTE = "note"
    COMMENT = "comment"
    MARKUP = "markup"
    VARIANT = "variant reading"
    COPY = "exact copy"
    PLACEHOLDER = "placeholder"

    UNCLOSED = "unclosed note or marker"
    UNKNOWN_MARKER = "unknown marker"
    AFTER_HEADING = "unmarked line after a heading"
    OUTSIDE = "outside any verse"
    BAD_KEY = "unreadable key"
    IN_NUMBER = "letters in a verse number"
    BARE_KEY = "id without text"
    REPEATED = "repeated key"
    REPEATED_LANGUAGE = "repeated language"
    HEADER = "title or header row"


# The file itself says that these are no running text. All the others may be, so the user is warned.
ROUTINE = frozenset(list(Reason)[: list(Reason).index(Reason.UNCLOSED)])


class Omission(NamedTuple):
    """A piece of a file's text that is in no verse, with its place and the reason."""

    place: str  # a verse or a line
    text: str
    reason: Reason


@dataclass
class Passage:
    """A verse under the key `place`, or text to leave out for a `reason`, as it is gathered from markup."""

    place: str
    reason: Reason | None = None
    part: str = ""  # the "b" of verse 4b
    pieces: list[str] = field(default_factory=list)


@dataclass
class Reading:
    """The content of a file, before verses with the same key are joined."""

    rows: list[tuple[str, str, str]] = field(default_factory=list)  # key, part and text
    left_out: list[Omission] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was assumed in order to keep some text

    @classmethod
    def of(cls, passages: Iterable[Passage], notes: Iterable[str] = ()) -> Self:
        """Sort passages into verses and omissions, with each run of spaces made one space."""
        reading = cls(notes=list(notes))
        for passage in passages:
            text = " ".join("".join(passage.pieces).split())
            if passage.reason is None:
                reading.rows.append((passage.place, passage.part, text))
            elif text:
                reading.left_out.append(Omission(passage.place, text, passage.reason))
        return reading

    def extend(self, other: "Reading") -> None:
        """Add the content of another file or book."""
        self.rows += other.rows
        self.left_out += other.left_out
        self.notes += other.notes


def by_reason(left_out: Iterable[Omission]) -> dict[Reason, list[Omission]]:
    """Group omissions by their reason, keeping their order."""
    groups: dict[Reason, list[Omission]] = {}
    for omission in left_out:
        groups.setdefault(omission.reason, []).append(omission)
    return groups


def excerpt(text: str, length: int = 40) -> str:
    """The start of a text on one line, for a message."""
    return " ".join(text[:length].split()) + "…" * (len(text) > length)


def describe(omissions: Sequence[Omission]) -> str:
    """One line on omissions that share a reason, with the first few of them."""
    examples = ", ".join(f'{place} "{excerpt(text)}"' for place, text, _ in omissions[:_EXAMPLES])
    rest = len(omissions) - _EXAMPLES
    more = f" and {rest:,} more, which `projector check --all` lists" if rest > 0 else ""
    return f"left out, {omissions[0].reason}: {examples}{more}"
