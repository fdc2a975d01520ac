"""Word boundaries for a target whose spaces do not show them: it has none, or they part syllables."""

from dataclasses import replace

import numpy as np

from aligners.align import AlignerSettings, train_and_align
from corpora.bible.pairing import pair
from corpora.progress import stage
from corpora.ragged import Array
from corpora.spelling import fold
from corpora.text import Bitext, Text
from corpora.tokenize.clusters import main_script
from corpora.tokenize.document import Document
from corpora.tokenize.tokens import Tokens
from corpora.treebank import Treebank
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.loop import Schedule
from projector.models.segmenter import (
    UNSUPERVISED,
    Units,
    boundary_tags,
    character_atoms,
    has_spaced_words,
    join_characters,
    train_segmenter,
)
from projector.models.unigram import find_words
from projector.pipeline.settings import Run

_WORD_INFORMATION = 6.0  # nats in a word of the English Bible, with which the word model was tuned
_COMMON = 10  # occurrences of a word, above which only a sample of them teaches the tagger
_SCHEDULE = Schedule(epochs=1, rate=0.05, dropout=3, margin=10)  # a faster rate learns the errors too
_ALIGNING = AlignerSettings("hmm", "posterior", threshold=0.3)  # syllables share a word, so links are weak
_SAMPLE = 4000  # verse pairs
_SHARED = 0.05  # the share of units that answer to the same source word as the next; 0.1 in Vietnamese


def segment_target(source: Document, target: Document, run: Run, gold: Treebank | None = None) -> Document:
    """The target with its clusters or syllables joined into words, or as it is if spaces show its words.

    The new tokeniser has learnt from these words to cut other text. `gold` overrules both.
    """
    if target.unspaced:
        units = Units.of(target.tokenizer, script=main_script(target.tokens.surface))
    elif has_spaced_words(gold) if gold else target.syllabic and _shares_words(source, target, run):
        units = Units.of(target.tokenizer, syllables=True)
    else:
        return target
    with stage("find word boundaries", run.seconds):
        seed = run.settings.seed
        if gold and not (target.unspaced or target.syllabic):
            return Document.of(target.verses, train_segmenter(gold, units, seed))
        pieces = Document.of(target.verses, units)
        tokens, text = pieces.tokens, pieces.tokens.written.map(fold)
        sizes = _sizes(text, pair(source, pieces, repair=False).bitext, units.syllables)
        ends = find_words(text.words.ids, sizes, units.breaks(tokens))
        tagger = _train_tagger(tokens, ends, seed)
        if gold:
            return Document.of(target.verses, train_segmenter(gold, units, seed, start=tagger))
        return Document(target.verses, units.with_tagger(tagger, letters_only=True), units.join(tokens, ends))


def _shares_words(source: Document, target: Document, run: Run) -> bool:
    """Whether many words of the source are translated by two neighbouring units of the target."""
    bitext = pair(source, target, repair=False).bitext
    bitext = bitext.take(np.arange(0, len(bitext), len(bitext) // _SAMPLE + 1))
    links, _ = train_and_align(bitext, _ALIGNING, jobs=run.jobs)
    words, units = links.words(bitext)
    keys = words.astype(np.int64) << 32 | units
    return bool(np.isin(keys + 1, keys).sum() > _SHARED * bitext.target.size)


def _expected_words(source: Text) -> float:
    """How many words a translation should have, if its words are about as small as those of English.

    A source with much inflection has fewer words, but each holds more information.
    """
    counts = source.words.map(fold).compact().counts()
    return max(source.size, float(counts @ np.log(source.size / counts)) / _WORD_INFORMATION)


def _sizes(text: Text, bitext: Bitext, syllables: bool) -> Array:
    """The size of each unit of `text`, as a fraction of the average word that `bitext` leads us to expect."""

    def size(unit: str) -> int:
        return len(unit) if unit[0].isalpha() and not syllables else 1

    total = bitext.target.words.apply(size, np.int32).sum()
    return text.words.apply(size, np.int32) * (_expected_words(bitext.source) / total)


def _train_tagger(units: Tokens, ends: Array, seed: int) -> Classifier:
    """Train a tagger on the words that end at `ends`. Unlike a list of them, it can cut unseen words too.

    New text is full of words that this text lacks, and its rare words are most like those. So fewer
    instances of common words are kept, as in word2vec.
    """
    words, starts = join_characters(units.written.map(fold), ends, units.spaced).words, np.roll(ends, 1)
    dropped = np.random.default_rng(seed).random(len(words)) ** 2 > _COMMON / words.counts()[words.ids]
    tags = boundary_tags(starts, ends).where(dropped[np.cumsum(starts) - 1], "_")
    atoms = character_atoms(units.written, units.spaced)
    return train_classifier(atoms, tags, [UNSUPERVISED], replace(_SCHEDULE, seed=seed))
