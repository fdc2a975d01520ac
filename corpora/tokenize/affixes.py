"""Cutting words into prefixes, a stem and suffixes, and splitting off the affixes that are clitics."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Self

import regex

from corpora.spelling import bare
from corpora.text import Text

SHORTEST_STEM, LONGEST_AFFIX = 2, 10  # letters
_MOST_AFFIXES = 4  # at one end of a word
_NEW_STEM = 5.0  # the cost of a stem that was never seen, besides that of its letters,
_NEW_STEM_LETTERS = 4  # of which at least so many are charged, since short stems are mostly known
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]{1,39}")
_LETTER = regex.compile(r".[\u0300-\u036f]*")  # what `bare` makes one character of

Costs = dict[str, float]  # negative log-probabilities


class Morphs(NamedTuple):
    """The parts of a word, from left to right."""

    prefixes: tuple[str, ...]
    stem: str
    suffixes: tuple[str, ...]


def is_divisible(word: str) -> bool:
    """Whether a word may have affixes: it has only letters, and is of a sane length."""
    return _WORD.fullmatch(word) is not None


def affix_chains(edge: str, affixes: Costs) -> list[tuple[int, float, tuple[str, ...]]]:
    """Each run of affixes that `edge` starts with, the empty one too: its length, its cost and its parts."""
    chains: list[tuple[int, float, tuple[str, ...]]] = [(0, 0.0, ())]
    for length, cost, parts in chains:
        for end in (
            range(length + 1, min(length + LONGEST_AFFIX, len(edge)) + 1)
            if len(parts) < _MOST_AFFIXES
            else ()
        ):
            if (affix := edge[length:end]) in affixes and affix not in parts[-1:]:
                chains.append((end, cost + affixes[affix], (*parts, affix)))
    return chains


def backwards(affixes: Costs) -> Costs:
    """Suffixes spelt from the right, so that all that is done to prefixes serves them too."""
    return {affix[::-1]: cost for affix, cost in affixes.items()}


@dataclass(frozen=True)
class Affixes:
    """A unigram model of a language's morphs, which are spelt as `bare` leaves them."""

    prefixes: Costs = field(default_factory=dict)
    suffixes: Costs = field(default_factory=dict)
    stems: Costs = field(default_factory=dict)
    letter_cost: float = 3.0

    @cached_property
    def _backward_suffixes(self) -> Costs:
        return backwards(self.suffixes)

    def split(self, word: str) -> Morphs:
        """The likeliest morphs of a bare word."""
        best, morphs = math.inf, Morphs((), word, ())
        if not is_divisible(word):
            return morphs
        reach = len(word) - SHORTEST_STEM
        endings = affix_chains(word[::-1][:reach], self._backward_suffixes)
        for start, prefix_cost, prefixes in affix_chains(word[:reach], self.prefixes):
            for length, suffix_cost, suffixes in endings:
                if start + length <= reach:
                    stem = word[start : len(word) - length]
                    new = _NEW_STEM + self.letter_cost * max(len(stem), _NEW_STEM_LETTERS)
                    if (cost := prefix_cost + suffix_cost + min(self.stems.get(stem, new), new)) < best:
                        best, morphs = cost, Morphs(prefixes, stem, suffixes)
        return morphs._replace(suffixes=tuple(suffix[::-1] for suffix in morphs.suffixes[::-1]))


def as_written(token: str, parts: Sequence[str]) -> list[str]:
    """The parts of a bare word, with the capitals and accents that they have in `token`."""
    letters = _LETTER.findall(token)
    return ["".join(letters[a:b]) for a, b in pairwise(accumulate(map(len, parts), initial=0))]


def morphs_of(token: str, affixes: Affixes) -> Morphs:
    """The bare morphs of a token. One whose letters do not match those of its bare form stays whole."""
    word = bare(token)
    return affixes.split(word) if len(_LETTER.findall(token)) == len(word) else Morphs((), word, ())


@dataclass(frozen=True)
class Clitics:
    """The affixes that are written joined, but are words of their own. The default splits nothing."""

    prefixes: list[str] = field(default_factory=list)
    suffixes: list[str] = field(default_factory=list)
    affixes: Affixes = field(default_factory=Affixes)

    def __bool__(self) -> bool:
        return bool(self.prefixes or self.suffixes)

    def words(self, token: str) -> Sequence[str]:
        """A token's clitics and their host. A clitic stands outside all other affixes."""
        prefixes, stem, suffixes = morphs_of(token, self.affixes)
        before = next((i for i, affix in enumerate(prefixes) if affix not in self.prefixes), len(prefixes))
        inner = max((i + 1 for i, affix in enumerate(suffixes) if affix not in self.suffixes), default=0)
        host = "".join((*prefixes[before:], stem, *suffixes[:inner]))
        parts = *prefixes[:before], host, *suffixes[inner:]
        return as_written(token, parts) if len(parts) > 1 else (token,)

    def split_off(self, text: Text) -> Text:
        """The text with its clitics as words."""
        if not self:
            return text
        types = Text.of(map(self.words, text.words.vocabulary))
        offsets, words = types.select(text.words.ids)
        return Text(offsets[text.offsets], types.words[words])

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(state["prefixes"], state["suffixes"], Affixes(**state["affixes"])) if state else cls()
