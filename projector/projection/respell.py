"""Making an old source text look like its treebank, so that the source parser knows its words."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from corpora.text import Column
from corpora.treebank import Treebank

MIN_TYPES = 40  # a spelling change must turn this many unknown words into known ones
MIN_GAIN = 10  # and do so this many times as often as it would spoil a word that is known already


def _cuts(word: str) -> Iterator[tuple[tuple[str, str], str]]:
    """Each way to take up to two letters out of a word: what is left, and what was taken."""
    for start in range(len(word)):
        for end in range(start + 1, min(start + 2, len(word)) + 1):
            if len(word) - (end - start) >= 3:
                yield (word[:start], word[end:]), word[start:end]


def spelling_changes(words: set[str], known: set[str]) -> list[tuple[str, str]]:
    """Letters that the text regularly writes for other letters of the treebank, such as aa for å."""
    gaps = defaultdict(list)
    for word in known:
        for rest, letters in _cuts(word):
            gaps[rest].append(letters)
    support = Counter(
        (old, new) for word in words - known for rest, old in _cuts(word) for new in gaps.get(rest, ())
    )
    kept = "\n".join(words & known)
    changes = sorted((-count, old, new) for (old, new), count in support.items() if count >= MIN_TYPES)
    return [(old, new) for count, old, new in changes if -count >= MIN_GAIN * kept.count(old)]


def respell_like(text: Treebank, treebank: Treebank) -> Column:
    """The words of `text` in the spelling and letter case of `treebank`."""
    known = {form.lower() for form in treebank.form.vocabulary}
    changes = spelling_changes({form.lower() for form in text.form.vocabulary if form.isalpha()}, known)
    inner = Counter(treebank.form[treebank.positions > 0].strings())

    def respell(form: str) -> str:
        for old, new in changes:
            if form.lower() not in known:
                form = form.replace(old, new).replace(old.capitalize(), new.capitalize())
        return form

    def recase(form: str) -> str:
        if form.isupper() and len(form) > 1 and form not in inner:
            form = form.capitalize()
        return form.lower() if inner[form.lower()] > inner[form] else form

    forms = text.form.map(respell)
    letters = forms.apply(str.isalpha)
    seen = np.cumsum(letters) - letters
    return forms.where(seen > seen[text.offsets[text.rows]], forms.map(recase))
