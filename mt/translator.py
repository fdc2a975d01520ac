"""A whole translation model: learning it from an aligned bitext, and translating with it."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from corpora.errors import InputError
from corpora.ragged import Array, Rows, offsets_of
from corpora.text import Column, Text
from mt.casing import Casing
from mt.counts import Choices
from mt.decoder import NO_WORD, Lattice, Paths, decode
from mt.examples import Examples
from mt.factors import Factors, folded_words
from mt.keys import context, distinct
from mt.kneser_ney import estimate
from mt.lexicon import FEATURES, Candidates, Lexicon
from mt.lm import LanguageModel, Ngrams, context_free
from mt.phrases import LONGEST, Matches, Phrases
from mt.tuning import WEIGHTS, log_softmax, tune

SUBSTITUTES = 3  # are drawn for the decoder to choose from
LEAST_SHARE = 0.005  # of a word's probability, for a candidate to enter the lattice
# A tagger learns more from words that really have their tag, and from rare words as much as from common ones.
TAGGER_WEIGHTS = {"tag": 1.5, "inflection": 1.0, "frequency": 0.0}


@dataclass(frozen=True)
class Decoding:
    """How translations are chosen."""

    temperature: float = 0.0  # 0 gives the best translation, and 1 a sample from the model
    n_best: int = 1
    context: bool = True  # ask the language model
    guess: bool = True  # or else copy unknown words
    teach: bool = False  # choose words for training a tagger rather than for a reader
    substitute: bool = False  # for words that cannot be translated
    phrases: bool = True  # if the model has any


@dataclass(frozen=True, eq=False)
class Translation:
    """Target rows, and for each word the source word that it renders or stands in for.

    A row with no translation of this rank is empty and scores -inf.
    """

    text: Text
    origins: Array
    substituted: Array
    scores: Array


class _Arcs(NamedTuple):
    """As in a lattice, with words from the candidates' vocabulary, each with its place in the arc's span."""

    first: Array
    width: Array
    words: Array
    origins: Array
    score: Array
    substituted: Array

    @classmethod
    def single(cls, options: Choices, substituted: bool, columns: int) -> "_Arcs":
        words, origins = np.full((2, len(options.query), columns), NO_WORD, np.int32)
        words[:, 0], origins[:, 0] = options.outcome, 0
        flags = np.full(len(words), substituted)
        return cls(options.query, np.ones(len(words), int), words, origins, options.probability, flags)

    @classmethod
    def wide(cls, phrases: Phrases, matches: Matches) -> "_Arcs":
        first, width, phrase, probability = matches
        flags = np.zeros(len(first), bool)
        return cls(first, width, phrases.words[phrase], phrases.origins[phrase], np.log(probability), flags)


@dataclass(frozen=True, eq=False)
class Translator:
    """A log-linear translation model, with the `weights` of its features."""

    lexicon: Lexicon
    casing: Casing
    phrases: Phrases | None
    lm: Ngrams | None  # None when the user brings one
    weights: dict[str, float]

    @classmethod
    def learn(
        cls,
        examples: Examples,
        target_text: Text,
        *,
        lm: LanguageModel | None = None,
        phrases: bool = False,
        tuned: bool = True,
    ) -> Self:
        """Train a model. `target_text` gives the word list and, unless `lm` is given, the language model."""
        word_list = folded_words(target_text.words)
        source, target = examples.pairs(word_list)
        return cls(
            Lexicon.learn(source, target),
            Casing.learn(examples, source, target, target_text),
            Phrases.learn(examples, target) if phrases else None,
            None if lm else estimate(target_text),
            tune(examples, lm) if tuned else WEIGHTS,
        )

    def translate(
        self,
        rows: Rows,
        source: Factors,
        decoding: Decoding,
        random: np.random.Generator,
        *,
        fixed: Array | None = None,
        optional: Array | None = None,
        lm: LanguageModel | None = None,
        jobs: int | None = None,
    ) -> list[Translation]:
        """The n best translations, with each word cased as in mid-sentence.

        `fixed` words are in the target language already. A phrase may leave out only `optional` words.
        """
        lm = lm or self.lm
        if lm is None:
            raise InputError("the model was trained with a language model of yours; give it again with --lm")
        fixed = np.zeros(len(source), bool) if fixed is None else fixed
        keys = context(source.word_key, source.tag_key, source.role_key, source.capital, fixed)
        kinds, kind_of = distinct(keys)
        words = source[kinds]
        candidates = self.lexicon.candidates(words, fixed[kinds], decoding.guess, jobs)
        lm_ids = lm.index(candidates.vocabulary)
        options = self._options(words, candidates, lm, lm_ids, decoding.teach).for_items(kind_of)

        drawn = self._substitutes(source, candidates.missing[kind_of], decoding, random)
        options = options.where(~np.isin(options.query, drawn.query))
        phrases = self.phrases if decoding.phrases else None
        columns = LONGEST if phrases else 1
        parts = [_Arcs.single(options, False, columns), _Arcs.single(drawn, True, columns)]
        if phrases:
            matches = phrases.matches(rows, source, fixed, ~fixed if optional is None else optional)
            parts.append(_Arcs.wide(phrases, matches))
        arcs = _Arcs(*map(np.concatenate, zip(*parts, strict=True)))

        written = np.append(lm_ids, NO_WORD)[arcs.words]
        lattice = Lattice(rows.offsets, arcs.first, arcs.width, written, arcs.score)
        if decoding.temperature:
            lattice = lattice.perturb(decoding.temperature, random)
        weight = self.weights["context"] * decoding.context
        ranks = decode(lattice, lm, weight, n_best=decoding.n_best, jobs=jobs)
        return [self._translation(rows, source, candidates, arcs, paths) for paths in ranks]

    def _options(
        self, words: Factors, candidates: Candidates, lm: LanguageModel, lm_ids: Array, teach: bool
    ) -> Choices:
        """The likely candidates, with their log probabilities before the context is known."""
        frequency = context_free(lm.scorer(), lm_ids[candidates.choices.outcome])
        features = np.column_stack([self.lexicon.features(words, candidates), frequency])
        weights = self.weights | TAGGER_WEIGHTS if teach else self.weights
        scores = features @ [weights[name] for name in (*FEATURES, "frequency")]
        scores = log_softmax(scores, candidates.choices.query)
        return candidates.choices._replace(probability=scores).where(scores > np.log(LEAST_SHARE))

    def _substitutes(
        self, source: Factors, missing: Array, decoding: Decoding, random: np.random.Generator
    ) -> Choices:
        threshold = random.random(len(source)) if decoding.temperature else 0.5
        lost = np.flatnonzero((missing > threshold) & decoding.substitute)
        return self.lexicon.substitutes.draw(source, np.repeat(lost, SUBSTITUTES), random)

    def _translation(
        self, rows: Rows, source: Factors, candidates: Candidates, arcs: _Arcs, paths: Paths
    ) -> Translation:
        steps, places = np.nonzero(arcs.words[paths.arcs] != NO_WORD)
        used = paths.arcs[steps]
        origins = arcs.first[used] + arcs.origins[used, places]
        words = Column(arcs.words[used, places].astype(np.int32), candidates.vocabulary)
        offsets = offsets_of(np.bincount(rows.rows[origins], minlength=len(rows)))
        text = Text(offsets, self.casing.restore(source[origins], words))
        return Translation(text, origins, arcs.substituted[used], paths.scores)
