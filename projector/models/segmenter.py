"""Word segmentation as tagging: a character Begins a word, is in its Middle, Ends it, or is a Single word."""

import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace

import numpy as np

from corpora.io.archive import State
from corpora.jit import kernel
from corpora.ragged import Array, offsets_of
from corpora.text import Column, Text
from corpora.tokenize.marks import UNSPACED
from corpora.tokenize.tokenizer import Tokenizer, one_word_each
from corpora.tokenize.tokens import Tokens
from corpora.treebank import Treebank
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.loop import Schedule
from projector.learning.words import Words

TAGS = ("M", "B", "E", "S")  # numbered by two bits: 1 where a word starts, 2 where one ends
# A character and the two beside it: all that carries over from a projected text to another domain.
NEIGHBOURS = (
    *("", "word", "prev.word", "next.word", "prev.word word", "word next.word"),
    *("prev.letter letter", "letter next.letter", "prev.script script", "script next.script"),
)
TEMPLATES = (
    *NEIGHBOURS,
    *("prev.prev.word", "next.next.word", "prev.prev.word prev.word", "next.word next.next.word"),
    *("prev.word next.word", "prev.script script next.script", "prev.spaced spaced"),
    *("prev.script word", "word next.script", "prev.word script", "script next.word"),
    *("prev.prev.script prev.script script next.script", "prev.script script next.script next.next.script"),
)
SCHEDULE = Schedule(epochs=4, rate=0.2, dropout=0.5)


def script(character: str) -> str:
    """A character's class: digit, numeral, its script (from a letter's Unicode name) or its category."""
    first = character[0]
    if first.isnumeric():
        return "digit" if first.isdigit() else "numeral"
    return unicodedata.name(first, "").partition(" ")[0] if first.isalpha() else unicodedata.category(first)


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
class Segmenter(Tokenizer):
    """A tokeniser for scripts without spaces. It joins what its rules leave as single characters."""

    tagger: Classifier = field(kw_only=True)

    @classmethod
    def of(cls, tokenizer: Tokenizer, tagger: Classifier) -> "Segmenter":
        """Add a character tagger to a tokeniser."""
        kept = {name: getattr(tokenizer, name) for name in ("letters", "punctuation", "sentence_ends")}
        return cls(tokenizer.rules, **kept, tagger=tagger)

    def cut(self, chunks: Text) -> Tokens:
        """Cut by the rules, then join the characters that the tagger puts in one word."""
        tokens = super().cut(chunks)
        ends = word_ends(self.tagger, character_atoms(tokens.text, tokens.spaced), tokens.spaced)
        text = join_characters(tokens.text, ends, tokens.spaced)
        return Tokens(text.offsets, text.words, tokens.spaced[ends], one_word_each(text.words.vocabulary))

    def state(self) -> State:
        state = {f.name: getattr(self, f.name) for f in fields(self)}
        return state | {"sentence_ends": asdict(self.sentence_ends), "tagger": self.tagger.state()}


def tokenizer_from_state(state: State) -> Tokenizer:
    """Load a stored tokeniser, which is a `Segmenter` if it has a tagger."""
    if "tagger" not in state:
        return Tokenizer.from_state(state)
    return Segmenter.from_state(state | {"tagger": Classifier.from_state(state["tagger"])})


def is_unspaced(treebank: Treebank) -> bool:
    """Whether most of the words are in a script without spaces."""
    return 2 * int(in_unspaced_script(treebank.text).sum()) > treebank.size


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
    treebank: Treebank, tokenizer: Tokenizer, seed: int = 0, start: Classifier | None = None
) -> Segmenter:
    """Learn to join what the rules of `tokenizer` cut into the words of `treebank`."""
    tokens = tokenizer.tokens(treebank.form.strings())  # a row of characters per word
    starts, ends = tokens.positions == 0, tokens.positions == tokens.lengths[tokens.rows] - 1
    spaced = np.where(ends, spaces_after(treebank)[tokens.rows], tokens.spaced)
    words = character_atoms(Text(tokens.offsets[treebank.offsets], tokens.surface), spaced)
    schedule = replace(SCHEDULE, seed=seed)
    tagger = train_classifier(words, boundary_tags(starts, ends), [TEMPLATES], schedule, start=start)
    return Segmenter.of(tokenizer, tagger)


def learn_tokenizer(treebank: Treebank, seed: int = 0) -> Tokenizer:
    """A tokeniser that cuts text as this treebank's was cut, with or without spaces."""
    tokenizer = Tokenizer.from_treebank(treebank)
    return train_segmenter(treebank, tokenizer, seed) if is_unspaced(treebank) else tokenizer
