"""Log-linear weights from held-out pairs, by the likelihood of each linked word amid its neighbours."""

import numpy as np

from corpora.ragged import Array
from mt.examples import Examples
from mt.factors import folded_words
from mt.kneser_ney import estimate
from mt.lexicon import FEATURES, Lexicon
from mt.lm import NO_CONTEXT, LanguageModel, LmScorer, context_free

# The language model gives two features: a word's own log10 probability, and what the context adds to it.
DEFAULT_WEIGHTS = 0.7, 0.1, 0.3, 0.5, 0.7, 0.5, 0.5, 0.8
WEIGHTS = dict(zip((*FEATURES, "frequency", "context"), DEFAULT_WEIGHTS, strict=True))
HELD_OUT_WORDS, TRAINING_WORDS = 8_000, 60_000  # at most, to keep tuning quick
WINDOW = 2  # neighbours on either side
PRIOR = 20.0  # the precision of a Gaussian around the default weights
NEWTON_STEPS = 6


def tune(examples: Examples, lm: LanguageModel | None) -> dict[str, float]:
    """Learn a small model from some pairs, and fit the weights to how it would translate the last ones.

    Being small, it meets as many unknown words there as the whole model will in another kind of text.
    """
    rows = examples.bitext.source
    cut = int(np.searchsorted(rows.offsets, rows.size - min(HELD_OUT_WORDS, rows.size // 5)))
    training = examples.take(np.arange(0, cut, -(-rows.size // TRAINING_WORDS)))
    held = examples.take(np.arange(cut, len(rows)))
    if not (training.links.size and held.links.size):
        return WEIGHTS
    lexicon = Lexicon.learn(*training.pairs(folded_words(training.bitext.target.words)))
    lm = lm or estimate(training.bitext.target)

    candidates = lexicon.candidates(held.source, np.zeros(len(held.source), bool), True, 1)
    places, outcomes, _ = candidates.choices
    sources, targets = held.linked
    answers = folded_words(held.bitext.target.words[targets])
    reference = np.full(len(held.source), -1)
    reference[sources] = answers.index(candidates.vocabulary)

    # A word's neighbours stand in source order, as they will for the decoder.
    words, scorer = lm.index(candidates.vocabulary)[outcomes], lm.scorer()
    sentence = words[candidates.choices.ranks() == 0]
    sentence[sources] = lm.index(answers.vocabulary)[answers.ids]
    lm_features = context_free(scorer, words), context_gain(scorer, sentence, places, words)
    features = np.column_stack([lexicon.features(held.source, candidates), *lm_features])
    weights = fit(features, places, outcomes == reference[places], np.array(DEFAULT_WEIGHTS))
    return dict(zip(WEIGHTS, weights.round(4).tolist(), strict=True))


def context_gain(scorer: LmScorer, sentence: Array, places: Array, words: Array) -> Array:
    """What the decoder's language model adds for each word when it is put at its place in `sentence`."""
    states, gain = np.full(len(words), NO_CONTEXT), -context_free(scorer, words)
    for shift in range(-WINDOW, WINDOW + 1):
        following = sentence.take(places + shift, mode="wrap") if shift else words
        scores, states = scorer.advance(states, following)
        gain += scores * (shift >= 0)
    return gain


def log_softmax(scores: Array, groups: Array) -> Array:
    """Turn scores into log probabilities within each group."""
    largest = np.full(groups.max(initial=0) + 1, -np.inf)
    np.maximum.at(largest, groups, scores)
    scores = scores - largest[groups]
    return scores - np.log(np.bincount(groups, np.exp(scores))[groups])


def fit(features: Array, groups: Array, right: Array, defaults: Array) -> Array:
    """The weights under which the one `right` row of each group is likeliest. Other groups do not count."""
    answered = np.isin(groups, groups[right])
    features, groups, right = features[answered], groups[answered], right[answered]

    def objective(weights: Array) -> float:
        likelihood = log_softmax(features @ weights, groups)[right].sum()
        return likelihood - PRIOR / 2 * ((weights - defaults) ** 2).sum()

    weights = defaults
    for _ in range(NEWTON_STEPS):
        p = np.exp(log_softmax(features @ weights, groups))
        expected = np.stack([np.bincount(groups, p * column)[groups] for column in features.T], axis=1)
        centred = features - expected
        gradient = centred[right].sum(0) - PRIOR * (weights - defaults)
        step = np.linalg.solve((centred.T * p) @ centred + PRIOR * np.eye(len(weights)), gradient)
        weights = max((weights + step * size for size in (1, 0.5, 0.1, 0)), key=objective)
    return weights
