"""Word segmentation as tagging: a unit Begins a word, is in its Middle, Ends it, or is a Single word.

A unit is a grapheme cluster in a text without spaces, and a syllable where spaces stand inside words.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace

import numpy as np

from corpora.io.archive import State
from corpora.jit import kernel
from corpora.ragged import Array, offsets_of
from corpora.text import Column, Text
from corpora.tokenize.clusters import main_script, script, split_clusters
from corpora.tokenize.marks import UNSPACED
from corpora.tokenize.tokenizer import Tokenizer
from corpora.tokenize.tokens import Tokens
from corpora.treebank import Treebank
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.loop import Schedule
from projector.learning.words import Words

TAGS = ("M", "B", "E", "S")  # numbered by two bits: 1 where a word starts, 2 where one ends
_NEIGHBOURS = (
    *("", "word", "prev.word", "next.word", "prev.word word", "word next.word"),
    *("prev.letter letter", "letter next.letter", "prev.script script", "script next.script"),
)
TEMPLATES = (
    *_NEIGHBOURS,
    *("prev.prev.word", "next.next.word", "prev.prev.word prev.word", "next.word next.next.word"),
    *("prev.word next.word", "prev.script script next.script", "prev.spaced spaced"),
    *("prev.script word", "word next.script", "prev.word script", "script next.word"),
    *("prev.prev.script prev.script script next.script", "prev.script script next.script next.next.script"),
)
# For words found in plain text: what carries over to another domain.
UNSUPERVISED = (
    *_NEIGHBOURS,
    *("prev.prev.word prev.word", "next.word next.next.word", "prev.shape shape", "shape next.shape"),
    *("prev.prev.word prev.word word", "prev.word word next.word", "word next.word next.next.word"),
    *("prev.prev.prev.word prev.prev.word prev.word word", "prev.prev.word prev.word word next.word"),
    *("prev.word word next.word next.next.word", "word next.word next.next.word next.next.next.word"),
)
_SUPERVISED = tuple(dict.fromkeys((*TEMPLATES, *UNSUPERVISED)))
SCHEDULE = Schedule(epochs=4, rate=0.2, dropout=0.5)
_SPACED_WORDS = 0.02  # the share of a treebank's words; numbers such as "1 000" stay far below it


def in_unspaced_script(text: Text) -> Array:
    """Which words begin in a script that is written without spaces."""
    return text.words.apply(lambda word: bool(UNSPACED.match(word)))


def character_atoms(text: Text, spaced: Array) -> Words:
    """Characters as features see them. `spaced` says which of them a space follows."""
    return Words.of(text).with_columns(
        script=text.words.map(script), letter=in_unspaced_script(text), spaced=spaced
    )


def boundary_tags(starts: Array, ends: Array) -> Column:
    """Each character's tag, from whether it starts a word and whether it ends one."""
    return Column((starts + 2 * ends).astype(np.int32), TAGS)


@kernel
def viterbi(scores: Array, cuts: Array) -> Array:
    """Which characters end a word in the best valid tag sequence. A word ends at each of `cuts`, and last."""
    started = np.zeros((len(scores), 2), np.bool_)  # on the best way to an open word, and to an ended one
    inside, ended = -np.inf, 0.0
    for i in range(len(scores)):
        started[i, 0] = ended + scores[i, 1] >= inside + scores[i, 0]
        started[i, 1] = ended + scores[i, 3] >= inside + scores[i, 2]
        inside, ended = (
            -np.inf if cuts[i] else max(ended + scores[i, 1], inside + scores[i, 0]),
            max(ended + scores[i, 3], inside + scores[i, 2]),
        )
    ends = np.ones(len(scores), np.bool_)
    for i in range(len(scores) - 1, 0, -1):
        ends[i - 1] = started[i, 1 if ends[i] else 0]
    return ends


def word_ends(tagger: Classifier, words: Words, cuts: Array) -> Array:
    """Which characters end a word. The last of a row does, and so does each of `cuts`."""
    scores = np.full((words.text.size, len(TAGS) + 1), -1e4, np.float32)  # for tags that training never saw
    scores[:, Column.of(tagger.classes).index(TAGS)] = tagger.scores(words)
    return viterbi(scores, cuts | (words.pointers["next"] < 0))


def join_characters(text: Text, ends: Array, spaced: Array) -> Text:
    """The words that end at `ends`, with the spaces that stand inside them."""
    if not text.size:
        return text
    pieces = np.array(text.words.strings(), object)
    pieces[spaced & ~ends] += " "
    words = np.add.reduceat(pieces, np.flatnonzero(np.roll(ends, 1)))
    return Text(offsets_of(ends)[text.offsets], Column.of(words.tolist()))


@dataclass(frozen=True)
class Units(Tokenizer):
    """A tokeniser that cuts text into the units of which words are made.

    With neither field set, as in older model files, a script without spaces is cut into characters.
    """

    script: str = ""  # the script whose letters are cut into grapheme clusters
    syllables: bool = False  # whether the units are written apart, so that a word may hold spaces

    @classmethod
    def of(cls, tokenizer: Tokenizer, script: str = "", syllables: bool = False) -> "Units":
        """The units of a script, or syllables, with marks and sentences cut as `tokenizer` cuts them."""
        units = Units(**_settings(tokenizer), script=script, syllables=syllables)
        # Where no spaces are written, a treebank's whole phrases look like multiword tokens.
        return units if syllables else replace(units, multiwords={}, endings={})

    def with_tagger(self, tagger: Classifier, letters_only: bool) -> "Segmenter":
        """A tokeniser that joins these units into words."""
        settings: State = _settings(self) | {"script": self.script, "syllables": self.syllables}
        return Segmenter(**settings, tagger=tagger, letters_only=letters_only)

    def breaks(self, units: Tokens) -> Array:
        """Which units end a word, if only clusters with no space between them are joined, or syllables."""

        def is_joined(unit: str) -> bool:
            return unit[0].isalpha() and bool(
                self.syllables or UNSPACED.match(unit) or script(unit) == self.script
            )

        letters, last = units.surface.apply(is_joined), units.positions == units.lengths[units.rows] - 1
        return ~letters | ~np.roll(letters, -1) | last | units.spaced & (not self.syllables)

    def join(self, units: Tokens, ends: Array) -> Tokens:
        """Join units into the tokens that end at `ends`."""
        text = join_characters(units.written, ends, units.spaced)
        words = Text.of(map(self._words, text.words.vocabulary))
        return Tokens(text.offsets, text.words, units.spaced[ends], words)

    def _tokens(self, chunk: str) -> Sequence[str]:
        tokens = super()._tokens(chunk)
        return split_clusters(tokens, self.script) if self.script else tokens


def _settings(tokenizer: Tokenizer) -> State:
    """The fields that every tokeniser has."""
    return {f.name: getattr(tokenizer, f.name) for f in fields(Tokenizer)}


@dataclass(frozen=True)
class Segmenter(Units):
    """A tokeniser for text whose spaces do not show its words. A tagger joins its units."""

    tagger: Classifier = field(kw_only=True)
    letters_only: bool = False  # whether numbers, marks and words of other scripts always stand alone

    def cut(self, chunks: Text) -> Tokens:
        """Cut into units, and join those that the tagger puts in one word."""
        units = super().cut(chunks)
        cuts = self.breaks(units) if self.letters_only else units.spaced
        return self.join(units, word_ends(self.tagger, character_atoms(units.written, units.spaced), cuts))

    def state(self) -> State:
        state = {f.name: getattr(self, f.name) for f in fields(self)}
        plain = {name: asdict(value) for name, value in state.items() if name in ("sentence_ends", "clitics")}
        return state | plain | {"tagger": self.tagger.state()}


def tokenizer_from_state(state: State) -> Tokenizer:
    """Load a stored tokeniser, which is a `Segmenter` if it has a tagger."""
    if "tagger" not in state:
        return Tokenizer.from_state(state)
    return Segmenter.from_state(state | {"tagger": Classifier.from_state(state["tagger"])})


def is_unspaced(treebank: Treebank) -> bool:
    """Whether most of the words are in a script without spaces."""
    return 2 * int(in_unspaced_script(treebank.text).sum()) > treebank.size


def has_spaced_words(treebank: Treebank) -> bool:
    """Whether many words have a space between letters, as in Vietnamese."""
    spaced = treebank.form.apply(lambda form: " " in form and form[0].isalpha())
    return bool(spaced.sum() > _SPACED_WORDS * treebank.size)


def spaces_after(treebank: Treebank) -> Array:
    """Which words a space follows. A treebank without spaces need not say so."""
    glued = treebank.glued
    return ~glued if glued.any() or not is_unspaced(treebank) else glued


def running_text(treebank: Treebank) -> Sequence[str]:
    """Each sentence's words as running text."""
    pieces = np.array(treebank.form.strings(), object)
    pieces[spaces_after(treebank)] += " "
    return [text.strip() for text in np.add.reduceat(pieces, treebank.offsets[:-1])]


def train_segmenter(
    treebank: Treebank, units: Units, seed: int = 0, start: Classifier | None = None
) -> Segmenter:
    """Learn to join `units` into the words of `treebank`."""
    tokens = units.tokens(treebank.form.strings())  # a row of units per word
    starts, ends = tokens.positions == 0, tokens.positions == tokens.lengths[tokens.rows] - 1
    spaced = np.where(ends, spaces_after(treebank)[tokens.rows], tokens.spaced)
    words = character_atoms(Text(tokens.offsets[treebank.offsets], tokens.surface), spaced)
    schedule = replace(SCHEDULE, seed=seed)
    tagger = train_classifier(words, boundary_tags(starts, ends), [_SUPERVISED], schedule, start=start)
    return units.with_tagger(tagger, letters_only=units.syllables)


def learn_tokenizer(treebank: Treebank, seed: int = 0) -> Tokenizer:
    """A tokeniser that cuts text as this treebank's was cut, with or without spaces."""
    tokenizer = Tokenizer.from_treebank(treebank)
    if is_unspaced(treebank):
        return train_segmenter(treebank, Units.of(tokenizer, script=main_script(treebank.form)), seed)
    if has_spaced_words(treebank):
        return train_segmenter(treebank, Units.of(tokenizer, syllables=True), seed)
    return tokenizer
