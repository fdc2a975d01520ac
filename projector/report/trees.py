"""Dependency trees as SVG, alone or two with their links."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import bidirectional, combining, east_asian_width

import numpy as np
from markupsafe import Markup

from corpora.treebank import ROOT, Treebank
from projector.report.page import render

_LETTER, _SMALL_LETTER, _GAP = 8.6, 6.6, 12  # widths in pixels
_LEVEL, _WORD_ROWS, _LINKS = 21, 38, 46  # heights


class Word(NamedTuple):
    """A word and its place in the drawing."""

    x: float
    form: str
    upos: str


class Arc(NamedTuple):
    """An edge in the drawing, from the head's x to the dependent's."""

    start: float
    end: float
    height: int
    label: str


@dataclass(frozen=True)
class Layout:
    """The drawing of one sentence, in pixels."""

    words: list[Word]
    arcs: list[Arc]
    width: float
    height: int


def is_right_to_left(text: str) -> bool:
    """Whether most of the letters are written from right to left."""
    directions = list(map(bidirectional, text))
    return directions.count("R") + directions.count("AL") > directions.count("L")


def _letters(text: str) -> int:
    return sum(0 if combining(letter) else 1 + (east_asian_width(letter) in "WF") for letter in text)


def _layout(sentence: Treebank) -> Layout:
    forms, tags, labels = (column.strings() for column in (sentence.form, sentence.upos, sentence.deprel))
    label_widths = _SMALL_LETTER * np.maximum(list(map(len, tags)), list(map(len, labels)))
    widths = _GAP + np.maximum([_LETTER * _letters(form) for form in forms], label_widths)
    places = np.cumsum(widths) - widths / 2
    xs = (widths.sum() - places if is_right_to_left("".join(forms)) else places).round().tolist()
    edges = [(head, word) for word, head in enumerate(sentence.parents.tolist()) if head >= 0]
    levels, arcs = np.zeros(len(forms), int), []  # over each gap between words
    for head, word in sorted(edges, key=lambda edge: abs(edge[0] - edge[1])):
        gaps = slice(min(head, word), max(head, word))
        levels[gaps] = level = int(levels[gaps].max(initial=0)) + 1
        start = xs[head] + (5 if xs[word] > xs[head] else -5)  # clear of the arrow that comes in
        arcs.append(Arc(start, xs[word], level * _LEVEL, labels[word]))
    top = (int(levels.max()) + 1) * _LEVEL
    arcs += [Arc(xs[word], xs[word], top, labels[word]) for word in np.flatnonzero(sentence.head == ROOT)]
    return Layout(list(map(Word, xs, forms, tags)), arcs, round(widths.sum()), top + 14 + _WORD_ROWS)


def tree_svg(
    sentence: Treebank, below: Treebank | None = None, links: Sequence[tuple[int, int]] = ()
) -> Markup:
    """Draw a treebank of one sentence. A second one may hang `below` it, with `links` between their words."""
    upper, lower = _layout(sentence), None if below is None else _layout(below)
    width = max(upper.width, lower.width if lower else 0)
    height = upper.height + (lower.height + _LINKS if lower else 0)
    svg = render("tree.html", upper=upper, lower=lower, links=links, gap=_LINKS, width=width, height=height)
    return Markup(svg)
