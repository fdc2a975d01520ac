"""Telling line ends that end a sentence from those that only wrap a paragraph."""

from collections.abc import Sequence
from itertools import pairwise

import regex

_BLANK_LINE = regex.compile(r"\n\s*\n")
_WRAP_WIDTHS = range(40, 121)  # characters; the widths at which editors wrap text


def paragraphs(text: str, stops: Sequence[str] = ()) -> list[str]:
    """The runs of text that no sentence crosses: lines, unless the text is wrapped at a fixed width.

    `stops` are the marks that end a sentence besides Unicode's own.
    """
    stop = "|".join([r"[\p{Sentence_Terminal}…:]", *map(regex.escape, stops)])
    ends_sentence = regex.compile(rf"(?:{stop})[\p{{Pe}}\p{{Quotation_Mark}}>\s]*$", regex.REVERSE).match
    blocks = [[line for line in block.split("\n") if line.strip()] for block in _BLANK_LINE.split(text)]
    lines = [line for block in blocks for line in block]
    width = max(map(len, lines), default=0)
    breaks = [pair for block in blocks for pair in pairwise(block)]
    if width not in _WRAP_WIDTHS:
        return lines
    # A wrapped line is nearly full and stops in mid-sentence.
    wrapped = sum(_is_full(line, after, width) and not ends_sentence(line) for line, after in breaks)
    punctuated = any(ends_sentence(block[-1]) for block in blocks if block)
    return [" ".join(block) for block in blocks] if punctuated and 2 * wrapped > len(breaks) else lines


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.split()[0]) > 0.85 * width
