"""Character classes, and the rules that say where a mark belongs to the word beside it.

Text between spaces (a chunk) falls into pieces: runs of letters and digits, single characters of scripts
without spaces, and marks. A rule's name is a mark between its two neighbours, as in "l ' A" for French "l'"
before any letters. Its value is CUT, LEFT, RIGHT or BOTH. Model files store these names and values.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import regex

from corpora.spelling import fold

# Line_Break=SA is Unicode's class for Thai, Lao, Khmer, Myanmar and their like.
_UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Yi}\p{Line_Break=SA}ーｰ]&&[\p{L}\p{Nl}]]"
# Invisible, but part of the character before them: joiners, variation selectors and the tags of flags.
_SHAPING = r"[\p{Default_Ignorable_Code_Point}&&[\p{Join_Control}\p{Grapheme_Extend}\p{Script=Mongolian}]]"
COMBINING = rf"[\p{{M}}{_SHAPING}]"
_LETTER = rf"[[\p{{L}}\p{{N}}{COMBINING}]--{_UNSPACED}]"

UNSPACED = regex.compile(_UNSPACED, regex.V1)
LETTER = regex.compile(_LETTER, regex.V1)

_URL = r"(?:https?://|www\.)[!-~]*[A-Za-z0-9/]|[A-Za-z0-9._-]{1,40}+@[A-Za-z0-9.-]*[A-Za-z]"
# A short last part in lower case tells a domain from two sentences with no space between them.
_DOMAIN = (
    r"[A-Za-z][A-Za-z0-9-]{1,62}+\.(?:[a-z0-9-]{1,63}+\.){0,4}(?:[a-z]{2,3}|info)"
    rf"(?!{_LETTER})(?:/[!-~]*[A-Za-z0-9/])?"
)
_PICTURE = r"\p{Extended_Pictographic}"
_EMOJI_PART = rf"\p{{Emoji_Modifier}}|{COMBINING}|(?<=\u200d){_PICTURE}"
_EMOJI = rf"\p{{Regional_Indicator}}{{2}}|{_PICTURE}(?:{_EMOJI_PART})*"
_REPEATED = r"\.+|-+|[!?]+|\*+|=+|_+|<<|>>|\|\|"
PIECE = regex.compile(
    rf"(?:{_URL}|{_DOMAIN}|{_LETTER}+|{_REPEATED}|{_EMOJI}|.){COMBINING}*", regex.V1 | regex.S
)

# Python takes U+001C to U+001F for spaces, as Unicode does the other controls that are left out here.
_INVISIBLE = r"[[\p{Default_Ignorable_Code_Point}\p{Cc}]--[\s\x1c-\x1f]]"
_ANY_INVISIBLE = regex.compile(_INVISIBLE, regex.V1)
_DROPPED = regex.compile(rf"[{_INVISIBLE}--[{_SHAPING}\u200b]]", regex.V1)
_WORD_GAP = regex.compile(
    rf"(?<=[{_LETTER}\p{{Terminal_Punctuation}}])\u200b++(?=[{_LETTER}--{COMBINING}])", regex.V1
)
_STRAY_SHAPING = regex.compile(rf"(?<![\p{{L}}\p{{N}}\p{{So}}\p{{Emoji}}{COMBINING}]){_SHAPING}+", regex.V1)

# Marks that Unicode's rules for breaking words and lines allow between letters, and between digits.
_MID_WORD = r"[\p{Word_Break=MidLetter}--\p{Terminal_Punctuation}]"
_MID_NUMBER = r"[[\p{Line_Break=IS}\p{Line_Break=NU}\p{Word_Break=MidNumLet}]--[\p{N}\p{Quotation_Mark};]]"

# What a rule says: a bit for each side on which the mark is attached to its neighbour.
CUT, LEFT, RIGHT, BOTH = 0, 1, 2, 3
# Kinds of piece. In a rule they stand for any neighbour of the kind; no folded word is in capitals.
LETTERS, DIGITS, OTHER = "A", "D", ""
HYPHENS = "-‐‑"


def clean(text: str) -> str:
    """Normalise text to NFC and drop its invisible characters.

    A zero-width space between two words of a script with spaces becomes a space.
    """
    if _ANY_INVISIBLE.search(text):
        text = _WORD_GAP.sub(" ", _DROPPED.sub("", text)).replace("\u200b", "")
        text = _STRAY_SHAPING.sub("", text)
    return unicodedata.normalize("NFC", text)


def piece_pattern(whole: Sequence[str]) -> regex.Pattern[str]:
    """`PIECE`, with each of these runs of marks as one piece."""
    runs = [regex.escape(run) for run in sorted(whole, key=len, reverse=True) if len(run) > 1]
    return regex.compile("|".join([*runs, PIECE.pattern]), PIECE.flags) if runs else PIECE


@lru_cache(maxsize=1 << 16)
def kind(character: str) -> str:
    """Classify a character as LETTERS, DIGITS or OTHER. Scripts without spaces count as OTHER."""
    return DIGITS if character.isdigit() else LETTERS if LETTER.match(character) else OTHER


@lru_cache(maxsize=1 << 16)
def is_mark(character: str) -> bool:
    """Whether a character is punctuation or a symbol, and so no letter or digit of any script."""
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
    """The rules before any learning: hyphens and apostrophes stay inside words, and numbers stay whole."""
    words = (LETTERS, DIGITS)
    inside = [f"{a} {mark} {b}" for mark in HYPHENS + "'_" + _marks(_MID_WORD) for a in words for b in words]
    return dict.fromkeys([*inside, *(f"{DIGITS} {mark} {DIGITS}" for mark in _marks(_MID_NUMBER))], BOTH)


@cache
def _marks(character_class: str) -> str:
    """The members of a class in Unicode's Basic Multilingual Plane."""
    return "".join(regex.findall(character_class, "".join(map(chr, range(1 << 16))), regex.V1))
