"""Writing translated words as running text: spaces and multiword tokens as the target has them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpora.ragged import Array, offsets_of
from corpora.spelling import fold, is_sign, nfc
from corpora.text import Column, Text
from corpora.tokenize.tokens import Tokens
from corpora.treebank import Treebank
from mt.casing import capitalise
from mt.counts import Counts
from mt.keys import context, digests

NO_SPACE = 0.7  # the probability from which two words are written with no space between them


def touching_marks(treebank: Treebank) -> Array:
    """Two rows: which words are marks that touch the word before them, and which the word after them."""
    tight, mark = treebank.glued, treebank.form.apply(is_sign)
    left = mark & np.roll(tight, 1) & (treebank.positions > 0)
    return np.stack([left, mark & tight & ~np.roll(mark, -1)])


@dataclass(frozen=True, eq=False)
class Detokenizer:
    """A detokeniser: which words touch a neighbour, as "l'" does, and which pairs are one token."""

    touching: Counts
    contractions: dict[str, str]  # by their folded words, with a tab between

    @classmethod
    def learn(cls, sentences: Treebank) -> Self:
        """Count the spacing and the two-word multiword tokens of the target's sentences."""
        wordy = ~sentences.form.apply(is_sign)
        gaps = np.flatnonzero(wordy[:-1] & wordy[1:] & (sentences.positions[1:] > 0))
        before, after, anywhere = _gap_contexts(sentences.form, gaps)
        multiwords = sentences.multiwords
        spans = zip(multiwords.starts, multiwords.ends, multiwords.forms.strings(), strict=True)
        contractions = {
            fold("\t".join(sentences.form[first:end].strings())): nfc(form.lower())
            for first, end, form in spans
            if end - first == 2
        }
        return cls(Counts.of([before, after, anywhere], sentences.glued[gaps]), contractions)

    def write(self, text: Text, touching: Array) -> Treebank:
        """Make unannotated sentences with their text. `touching` is as from `touching_marks`."""
        wordy = ~text.words.apply(is_sign)
        tight = touching[1] | np.roll(touching[0], -1)
        gaps = np.flatnonzero(wordy[:-1] & wordy[1:])
        before, after, anywhere = _gap_contexts(text.words, gaps)
        by_side = [self.touching.probability_true([side, anywhere]) for side in (before, after)]
        tight[gaps] = np.maximum(*by_side) > NO_SPACE

        firsts, joint = self._find_contractions(text)
        single = np.delete(np.arange(text.size), firsts + 1)
        vocabulary = text.words.vocabulary
        ids = text.words.ids.copy()
        ids[firsts], tight[firsts] = len(vocabulary) + np.arange(len(firsts)), tight[firsts + 1]
        pairs = Text(2 * np.arange(len(firsts) + 1), text.words[np.stack([firsts, firsts + 1], 1).ravel()])
        words = Text.concat([Text(np.arange(len(vocabulary) + 1), Column.of(vocabulary)), pairs])
        offsets = offsets_of(np.bincount(text.rows[single], minlength=len(text)))
        tokens = Tokens(offsets, Column(ids[single], (*vocabulary, *joint)), ~tight[single], words)
        return tokens.treebank(offsets)

    def _find_contractions(self, text: Text) -> tuple[Array, list[str]]:
        """The first word of each pair that is written as one token, and the tokens."""
        folded = text.words.map(fold)
        begins_pair = folded.among(*(pair.partition("\t")[0] for pair in self.contractions))
        firsts: list[int] = []
        tokens = []
        for i in np.flatnonzero(begins_pair[:-1] & (text.positions[1:] > 0)).tolist():
            token = self.contractions.get("\t".join(folded[i : i + 2].strings()))
            if token and (not firsts or firsts[-1] < i - 1):
                firsts.append(i)
                tokens.append(token)
        capital = text.words[np.array(firsts, int)].apply(lambda word: word[0].isupper())
        return np.array(firsts, int), capitalise(Column.of(tokens), capital).strings()


def _gap_contexts(words: Column, gaps: Array) -> tuple[Array, Array, Array]:
    keys = digests(words.map(fold))
    return context(keys[gaps]), context(keys[gaps + 1], keys[gaps + 1]), context(np.zeros_like(gaps))
