"""Character classes, and the rules that say where a mark belongs to the word beside it.

Text between spaces (a chunk) falls into pieces: runs of letters and digits, single characters of
scripts without spaces, and marks. A rule is found under a mark and its two neighbours.
"""

import unicodedata
from functools import lru_cache

import regex

from corpora.spelling import fold

# Line_Break=SA is Unicode's class for Thai, Lao, Khmer, Myanmar and their like.
_UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Yi}\p{Line_Break=SA}ーｰ]&&[\p{L}\p{Nl}]]"
_COMBINING = r"[\p{M}\u200c\u200d]"
_LETTER = rf"[[\p{{L}}\p{{N}}{_COMBINING}]--{_UNSPACED}]"

UNSPACED = regex.compile(_UNSPACED, regex.V1)
_ADDRESS = r"(?:https?://|www\.)[!-~]*[A-Za-z0-9/]|[A-Za-z0-9._-]{1,40}+@[A-Za-z0-9.-]*[A-Za-z]"
_REPEATED = r"\.+|-+|[!?]+|\*+|=+|_+"
PIECE = regex.compile(rf"{_ADDRESS}|{_LETTER}+|{_REPEATED}|.{_COMBINING}*", regex.V1 | regex.S)
LETTER = regex.compile(_LETTER, regex.V1)
_INVISIBLE = regex.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)

# What a rule says: a bit for each side on which the mark holds on to its neighbour.
CUT, LEFT, RIGHT, BOTH = 0, 1, 2, 3
# Kinds of piece. In a rule they stand for any neighbour of the kind; no folded word is in capitals.
LETTERS, DIGITS, OTHER = "A", "D", ""
HYPHENS = "-‐‑"


def clean(text: str) -> str:
    """NFC, without control characters, soft hyphens, zero-width spaces and direction marks."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


@lru_cache(maxsize=1 << 16)
def kind(character: str) -> str:
    return DIGITS if character.isdigit() else LETTERS if LETTER.match(character) else OTHER


@lru_cache(maxsize=1 << 16)
def is_mark(character: str) -> bool:
    return not kind(character) and not UNSPACED.match(character)


def contexts(left: str, mark: str, right: str) -> tuple[str, ...]:
    """The names of the rules that fit a mark, most specific first. A neighbour is a word or ""."""
    before = left and (kind(left[-1]) or LETTERS)
    after = right and (kind(right[0]) or LETTERS)
    left, plain, right = fold(left), fold(mark), fold(right)
    return (
        f"{left} {plain} {right}",
        f"{left} {plain} {after}",
        f"{before} {plain} {right}",
        f"{before} {mark} {after}",
        f"{before} {plain} {after}",
    )


def default_rules() -> dict[str, int]:
    """What holds until a corpus says otherwise: hyphens and apostrophes inside words, and numbers."""
    words = (LETTERS, DIGITS)
    inside = [f"{a} {mark} {b}" for mark in HYPHENS + "'_·" for a in words for b in words]
    return dict.fromkeys([*inside, *(f"{DIGITS} {mark} {DIGITS}" for mark in ".,:")], BOTH)
