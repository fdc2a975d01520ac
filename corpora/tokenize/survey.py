"""What a text is made of, and how well it matches a treebank. All results are JSON data."""

import shlex
import unicodedata
from collections import Counter, defaultdict
from typing import Any

import numpy as np

from corpora.spelling import fold
from corpora.tokenize.document import Document
from corpora.tokenize.marks import HYPHENS, LETTERS, is_mark, kind
from corpora.treebank import Treebank

_PREVIEW = 3
_EXAMPLES = 10
_POOR_MATCH = 40  # percent of known words, below which the text may be in another language
_MANY_CUTS, _CUT_SHARE = 20, 0.002  # the count, and the share of all tokens, from which cuts are reported


def survey(document: Document) -> dict[str, Any]:
    """Describe a text for `check`: its counts, its characters, a few tokenised verses and any warnings."""
    words = document.text.words
    characters: Counter[str] = Counter()
    in_words: Counter[str] = Counter()
    for word, count in words.counter().items():
        marks = [character for character in word if is_mark(character)]
        for character in word:
            characters[character] += count
        for character in marks if len(marks) < len(word) else ():
            in_words[character] += count
    inventory = []
    for character, count in (+characters).most_common():
        name = unicodedata.name(character, f"U+{ord(character):04X}")
        entry = {"character": character, "name": name, "count": count}
        inventory.append(entry | {"in_words": in_words[character]} if is_mark(character) else entry)
    preview = [{"key": document.keys[row], "words": document.text[row]} for row in _preview_rows(document)]
    warnings = _cut_warnings(document) if document.learnt_from_text else []
    if lost := characters["\ufffd"]:
        warnings.append(f"{document.path} has {lost} characters that an earlier conversion lost (U+FFFD)")
    return {
        "path": str(document.path),
        "format": document.verses.format,
        "verses": len(document.keys),
        "sentences": len(document.verse_of_sentence),
        "words": document.text.size,
        "distinct_words": int(np.count_nonzero(words.counts())),
        "unspaced": document.unspaced,
        "characters": inventory,
        "preview": preview,
        "warnings": warnings,
    }


def _cuts_between_letters(document: Document) -> dict[str, Counter[str]]:
    """For each mark that parts letters with no space beside it, the words so cut, as in "l'|eau"."""
    surface, spaced = document.tokens.surface, document.tokens.spaced
    opens = surface.apply(lambda token: kind(token[0]) == LETTERS)
    cuts: dict[str, Counter[str]] = defaultdict(Counter)
    for i in np.flatnonzero(~spaced[:-1] & opens[1:]).tolist():
        first = i - bool(i and not spaced[i - 1] and not opens[i])  # the mark may be a token of its own
        tokens = surface[first : i + 2].strings()
        before = "".join(tokens[:-1])
        if len(before) > 1 and is_mark(before[-1]) and kind(before[-2]) == LETTERS:
            cuts[before[-1]]["|".join(tokens)] += 1
    return cuts


def _cut_warnings(document: Document) -> list[str]:
    """A warning for each mark that cuts many words, but for dashes and those given as --punctuation."""
    warnings = []
    for mark, words in _cuts_between_letters(document).items():
        settled = fold(mark) in document.tokenizer.punctuation
        dash = unicodedata.category(mark) == "Pd" and mark not in HYPHENS
        if words.total() >= max(_MANY_CUTS, _CUT_SHARE * document.tokens.size) and not (settled or dash):
            examples = ", ".join(word for word, _ in words.most_common(_PREVIEW))
            option = f'"{mark}"' if mark == "'" else shlex.quote(mark)
            warnings.append(
                f"{words.total():,} words of {document.path} are cut at {mark} between letters ({examples}); "
                f"if it is part of these words, pass --letters {option}"
            )
    return warnings


def _preview_rows(document: Document) -> list[int]:
    """From each part of the text, a short verse with many marks: those are where cuts go wrong."""
    text = document.text
    marks = text.words.apply(lambda word: any(map(is_mark, word)) + (len(word) > 1 and not word.isalnum()))
    marked = text.sums(marks)
    merit = (marked + 1) * ((text.lengths >= 8) & (text.lengths <= 25)) + (text.lengths > 0)
    parts = np.array_split(np.arange(len(text)), min(_PREVIEW, len(text)))
    return [int(rows[merit[rows].argmax()]) for rows in parts]


def treebank_match(document: Document, treebank: Treebank) -> dict[str, Any]:
    """The share of the text's words that the treebank has too, and the most frequent of the others."""
    known = set(treebank.form.compact().map(fold).vocabulary)
    tokens = document.text.words.map(fold).counter()
    counts = {word: count for word, count in tokens.items() if count and any(map(str.isalpha, word))}
    unknown = Counter({word: count for word, count in counts.items() if word not in known})
    share = round(100 - 100 * unknown.total() / max(sum(counts.values()), 1), 1)
    warning = f"the treebank knows only {share}% of the words of {document.path}; is it in that language?"
    return {
        "sentences": len(treebank),
        "words": treebank.size,
        "known_percent": share,
        "frequent_unknown": [word for word, _ in unknown.most_common(_EXAMPLES)],
        "warnings": [warning] if share < _POOR_MATCH else [],
    }
