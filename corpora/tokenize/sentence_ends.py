"""Cutting tokens into sentences, and learning from a text's verses where its sentences end.

The end of a verse is mostly the end of a sentence. So a mark that ends many verses is a stop, a word whose
full stop never ends one is an abbreviation, and a word that never opens one opens no sentence either.
These rules stand in for Punkt, which cuts less accurately when it is trained on the text itself.
"""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
import regex

from corpora.limits import LONG_SENTENCE
from corpora.ragged import Array
from corpora.text import Text
from corpora.tokenize.marks import UNSPACED

_WORD, _STOP, _WIDE_STOP, _PAUSE, _BRACKET, _FINAL_QUOTE, _QUOTE, _MARK = range(8)
# In the order of the classes above. A wide stop needs no space after it.
_CLASSES = regex.compile(
    r"(?=.*[\p{L}\p{N}])()"
    r"|[.!?…]+$()|[\p{Sentence_Terminal}།]+$()|\p{Terminal_Punctuation}()"
    r"|\p{Pe}()|(?:\p{Pf}|>>)()|[\p{Pi}\"'>]()|()"
)
_LOWER = regex.compile(r"[^\p{L}\p{N}]*+(\p{Ll})")
_CLOSERS = regex.compile(r"[\p{Pe}\p{Quotation_Mark}>`´]*$", regex.REVERSE)
_SAMPLE = 2000  # verses are plenty to show which mark ends them
_MIN_VERSES = 10  # that a mark must end to be a stop,
_STOP_SHARE = 1 / 3  # and their share. In the Bibles measured, stops end 45% or more and pauses 13% or less.
_MIN_COUNT = 5  # of a word, before it is an abbreviation or a quotative
_RARELY = 0.1  # the share of exceptions that such a word may have
_ABBREVIATION = 4  # the most letters in one


class _Breaks(NamedTuple):
    """The places where a sentence could end, as indices of tokens."""

    stop: Array
    end: Array  # after the stop's closing quotes and brackets
    final: Array  # whether no word of the row follows
    likely: Array  # whether spaces and marks allow a new sentence to follow in the row


@dataclass(frozen=True)
class SentenceEnds:
    """The learnt rules for where sentences end. `SentenceEnds()` knows only Unicode's final punctuation."""

    stops: list[str] = field(default_factory=list)  # further marks that end a sentence, such as "|"
    abbreviations: list[str] = field(default_factory=list)  # "00" stands for any number of two digits
    quotatives: list[str] = field(default_factory=list)  # words that go on after a quotation or question

    def __or__(self, other: Self) -> Self:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*(sorted({*ours, *theirs}) for ours, theirs in pairs))

    def learn(self, text: Text, spaced: Array) -> Self:
        """Add the abbreviations and quotatives of tokenised verses, or of a treebank's sentences."""
        breaks = _breaks(text, spaced, self._classes(text))
        return self | type(self)([], _abbreviations(text, spaced, breaks), _quotatives(text, breaks))

    def offsets(self, text: Text, spaced: Array, initials: bool = False) -> Array:
        """Offsets of sentences among the tokens. With `initials`, "J." ends no sentence."""
        classes = self._classes(text)
        breaks = _breaks(text, spaced, classes)
        stops, ends = breaks.stop[breaks.likely], breaks.end[breaks.likely]
        abbreviations = set(self.abbreviations)

        def is_short(word: str) -> bool:
            return _shape(word) in abbreviations or initials and len(word) == 1 and word.isupper()

        goes_on = _is_attached_dot(text, spaced, stops) & text.words[stops - 1].compact().apply(is_short)
        next_words = text.words[ends].compact().map(_quotative_key)
        goes_on |= _may_end_quote(text, stops, ends) & next_words.among(*self.quotatives)
        ends = ends[~goes_on]
        following = np.searchsorted(np.flatnonzero(classes == _WORD), ends)
        ends = ends[np.diff(following, append=-1) != 0]  # of ". . ." only the last
        return _split_long(np.union1d(text.offsets, ends), classes == _PAUSE)

    def _classes(self, text: Text) -> Array:
        vocabulary = text.words.vocabulary
        classes = np.full(len(vocabulary), _WORD, np.int8)
        for i, token in enumerate(vocabulary):
            if not token[0].isalpha():  # classifying is slow, and most tokens are plainly words
                classes[i] = _WIDE_STOP if token in self.stops else _classify(token)
        return classes[text.words.ids]


def learn_stops(text: Text) -> list[str]:
    """The marks, single or doubled, that end many rows and that Unicode does not call final punctuation."""
    rows = np.flatnonzero(text.lengths)
    rows = rows[:: len(rows) // _SAMPLE + 1]
    endings = Counter(_final_mark("".join(text[row][-4:])) for row in rows.tolist())
    least = max(_MIN_VERSES, _STOP_SHARE * len(rows))
    return sorted(m for m, count in endings.items() if m and count >= least and _classify(m) > _WIDE_STOP)


def _final_mark(verse: str) -> str:
    """The run of one mark that stands last, closing quotes and brackets aside; or ""."""
    verse = _CLOSERS.sub("", verse, count=1)
    is_sign = verse and unicodedata.category(verse[-1])[0] in "PS"
    return verse[len(verse.rstrip(verse[-1])) :] if is_sign else ""


def _classify(token: str) -> int:
    match = _CLASSES.match(token)
    assert match and match.lastindex
    return match.lastindex - 1


def _is_lower(token: str) -> bool:
    """Whether a word lacks a capital that it could have. Georgian is lower case to Unicode, but has none."""
    match = _LOWER.match(token)
    return bool(match and match[1].title() != match[1])


def _breaks(text: Text, spaced: Array, classes: Array) -> _Breaks:
    """Every stop that has a word before it in its row."""
    words = np.flatnonzero(classes == _WORD)
    stops = np.flatnonzero((classes == _STOP) | (classes == _WIDE_STOP))
    rows = text.rows_of(stops)
    preceded = np.append(words, -1)[np.searchsorted(words, stops) - 1] >= text.offsets[rows]
    stops, rows = stops[preceded], rows[preceded]
    ends = _after_closers(text, spaced, classes, stops)
    following = np.append(words, text.size)[np.searchsorted(words, ends)]
    final = following >= text.offsets[rows + 1]
    cased = any(token != token.lower() for token in text.words.vocabulary)
    lower = text.words[np.minimum(following, text.size - 1)].compact().apply(_is_lower)
    goes_on = lower & cased | (classes.take(ends, mode="clip") == _PAUSE)
    has_gap = spaced[ends - 1] | (classes[stops] == _WIDE_STOP)
    return _Breaks(stops, ends, final, ~final & ~goes_on & has_gap)


def _after_closers(text: Text, spaced: Array, classes: Array, stops: Array) -> Array:
    """Where each sentence ends once it has its further stops, closing quotes and brackets."""
    touches_left = ~np.roll(spaced, 1)
    touches_right = ~spaced & (np.roll(classes, -1) == _WORD)
    straight = np.flatnonzero(text.words.among('"'))
    starts = text.offsets[text.rows_of(straight)]
    second = np.zeros(text.size, bool)
    second[straight] = (np.arange(len(straight)) - np.searchsorted(straight, starts)) % 2
    closes = (classes == _BRACKET) | touches_left & ((classes == _STOP) | (classes == _WIDE_STOP))
    closes |= (classes == _FINAL_QUOTE) & (touches_left | spaced)
    closes |= (classes == _QUOTE) & ~touches_right & (touches_left | second)
    closes[text.offsets[:-1][text.lengths > 0]] = False
    others = np.flatnonzero(np.append(~closes, True))
    return others[np.searchsorted(others, stops, "right")]


def _split_long(offsets: Array, pauses: Array) -> Array:
    """Cut text that has no full stops at the last pause that keeps a sentence within bounds."""
    added = []
    for i in np.flatnonzero(np.diff(offsets) > LONG_SENTENCE).tolist():
        start, end = offsets[i : i + 2].tolist()
        while end - start > LONG_SENTENCE:
            places = np.flatnonzero(pauses[start : start + LONG_SENTENCE])
            start += int(places[-1]) + 1 if len(places) else LONG_SENTENCE
            added.append(start)
    return np.sort(np.concatenate((offsets, np.array(added, np.int64))))


def _is_attached_dot(text: Text, spaced: Array, stops: Array) -> Array:
    """Which stops are a full stop that touches the token before it."""
    return text.words[stops].compact().among(".") & ~spaced[stops - 1]


def _shape(word: str) -> str:
    """A number's count of digits, which tells a day from a year; or the word itself."""
    return "0" * len(word) if word.isdecimal() else word


def _abbreviations(text: Text, spaced: Array, breaks: _Breaks) -> list[str]:
    """Numbers, and short words that always have a full stop, whose stop is hardly ever the last of a row."""
    dotted = _is_attached_dot(text, spaced, breaks.stop)
    words, final = text.words[breaks.stop[dotted] - 1], breaks.final[dotted]
    totals = dict(zip(words.strings(), text.words.counts()[words.ids].tolist(), strict=True))
    shapes = words.compact().map(_shape)
    counts = shapes.counts()
    expected = counts * final.sum() / max(len(final), 1)
    inner = (expected >= _MIN_COUNT) & (shapes[final].counts() <= _RARELY * expected)

    def is_abbreviation(word: str, count: int) -> bool:
        short = word[0].isalpha() and len(word) <= _ABBREVIATION
        return word.isdecimal() or short and count >= (1 - _RARELY) * totals[word]

    found = ((shapes.vocabulary[i], counts[i]) for i in np.flatnonzero(inner).tolist())
    return [word for word, count in found if is_abbreviation(word, count)]


def _may_end_quote(text: Text, stops: Array, ends: Array) -> Array:
    """Which stops may end a quotation: those before a closing mark, and question and exclamation marks."""
    names = text.words[stops].compact().map(lambda stop: unicodedata.name(stop[0], ""))
    return (ends > stops + 1) | names.apply(lambda name: "QUESTION" in name or "EXCLAMATION" in name)


def _quotative_key(word: str) -> str:
    """A word; or without spaces its first character, which stays the same once a segmenter is learnt."""
    return word[0] if UNSPACED.match(word) else word


def _quotatives(text: Text, breaks: _Breaks) -> list[str]:
    """Words that often follow a quotation, and hardly ever open a row. A capital, if any, rules one out."""
    stops, ends = breaks.stop[breaks.likely], breaks.end[breaks.likely]
    after = _key_counts(text, np.unique(ends[_may_end_quote(text, stops, ends)]))
    starts, lasts = text.offsets[:-1][text.lengths > 0], text.offsets[1:][text.lengths > 0] - 1
    marked = ~text.words[starts].compact().apply(lambda token: token[0].isalnum())
    first = _key_counts(text, np.minimum(starts + marked, lasts))
    common = (word for word, n in after.items() if n >= _MIN_COUNT and first[word] <= _RARELY * n)
    return [word for word in common if word[0].isalpha() and not word[0].istitle()]


def _key_counts(text: Text, places: Array) -> Counter[str]:
    return text.words[places].compact().map(_quotative_key).counter()
