"""Word boundaries for a target without spaces, projected from the words of a source."""

from dataclasses import replace

import numpy as np

from aligners.align import AlignerSettings, train_and_align
from aligners.links import Links
from corpora.bible.pairing import Pairing, pair
from corpora.progress import stage, substage
from corpora.ragged import Array
from corpora.text import Column
from corpora.tokenize.document import Document
from corpora.tokenize.tokens import Tokens
from corpora.treebank import Treebank
from projector.learning.classifier import train_classifier
from projector.learning.loop import Schedule
from projector.models.segmenter import (
    NEIGHBOURS,
    Segmenter,
    boundary_tags,
    character_atoms,
    in_unspaced_script,
    train_segmenter,
)
from projector.pipeline.settings import Run
from projector.projection.aligned import linked_words

# A word's characters share one source word, so each link is weak.
_ALIGNING = AlignerSettings("hmm", "posterior", threshold=0.3)
# Two characters whose mutual information is low are not joined, and where it is high they are not parted.
_LOOSE, _TIGHT = 1, 2
# New text is mostly pairs of characters that the parallel text lacks, so the rare words teach the most.
_COMMON = 10
_SCHEDULE = Schedule(epochs=2, rate=0.1, dropout=30)


def _following(values: Array) -> Array:
    return np.roll(values, -1)


def _counts(keys: Array) -> Array:
    """How often each item's key occurs."""
    _, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[inverse]


def _bigrams(tokens: Tokens) -> Array:
    ids = tokens.text.words.ids.astype(np.int64)
    return ids << 32 | _following(ids)


def _origins(pairing: Pairing, links: Links, size: int) -> Array:
    """The likeliest source word of each target character, or -1."""
    source, target = linked_words(pairing, links)
    order = np.argsort(-links.probability, kind="stable")
    best = order[np.unique(target[order], return_index=True)[1]]
    origins = np.full(size, -1)
    origins[target[best]] = source[best]
    return origins


def project_boundaries(tokens: Tokens, origins: Array) -> Column:
    """Tag each character with its place in a word, or with "_" where that is unknown.

    Neighbours that are linked to one source word are joined, and those linked to two are parted.
    """
    letters, counts = in_unspaced_script(tokens.text), _counts(tokens.text.words.ids)
    information = np.log((_counts(_bigrams(tokens)) - 0.9) * len(counts) / counts / _following(counts))
    written = tokens.spaced | ~letters | ~_following(letters)
    linked, alike = (origins >= 0) & _following(origins >= 0), origins == _following(origins)
    cut = written | linked & ~alike & (information < _TIGHT)
    known = cut | linked & alike & (information > _LOOSE)
    return boundary_tags(np.roll(cut, 1), cut).where(~(known & np.roll(known, 1)), "_")


def _subsample(tags: Column, tokens: Tokens, seed: int) -> Column:
    """Keep fewer instances of common words, as word2vec does."""
    bigrams = _bigrams(tokens)
    words = np.select([tags.among("S"), tags.among("E")], [~(bigrams >> 32), np.roll(bigrams, 1)], bigrams)
    counts = _counts(np.where(tags.among("_"), 1 << 62, words))
    return tags.where(np.random.default_rng(seed).random(len(tags)) ** 2 > _COMMON / counts, "_")


def segment_target(source: Document, target: Document, run: Run, gold: Treebank | None = None) -> Document:
    """The target in words, where it was in characters. Its tokeniser cuts new text in the same way."""
    tokens, seed = target.tokens, run.settings.seed
    with stage("find word boundaries", run.seconds) as advance:
        pairing = pair(source, target)
        links, _ = train_and_align(
            pairing.bitext, _ALIGNING, jobs=run.jobs, advance=substage(advance, 0, 0.7)
        )
        tags = _subsample(
            project_boundaries(tokens, _origins(pairing, links, tokens.text.size)), tokens, seed
        )
        words = character_atoms(tokens.text, tokens.spaced)
        tagger = train_classifier(words, tags, [NEIGHBOURS], replace(_SCHEDULE, seed=seed))
        segmenter = Segmenter.of(target.tokenizer, tagger)
        if gold is not None:
            segmenter = train_segmenter(gold, target.tokenizer, seed, start=tagger)
        return Document.of(target.verses, segmenter)
