"""Parallel text made from monolingual text: by back-translation, or by spelling alone."""

from dataclasses import replace

import numpy as np

from aligners.links import Links
from corpora.errors import InputError
from corpora.text import Bitext, Column, Text
from mt.casing import capitalise
from mt.counts import Choices
from mt.examples import Examples
from mt.factors import Factors, folded_words, is_word
from mt.keys import distinct
from mt.letters import COGNATE, look_alikes
from mt.lm import LanguageModel
from mt.table import TranslationTable
from mt.translator import Decoding, Translator

MATCHES = 6  # target words that compete for a source word
# A pair's fitness weighs the logarithms of its similarity and of its ratio of frequencies.
SPELLING_WEIGHT, FREQUENCY_WEIGHT, LEAST_FITNESS = 12.0, 0.5, -2.5
TEMPERATURE = 0.5  # close candidates all get some links, and the language model chooses among them


def with_back_translation(
    translator: Translator,
    examples: Examples,
    monolingual: Text,
    rows: Text,
    words: Factors,
    jobs: int | None,
) -> Translator:
    """Add to the table what `monolingual` teaches once it is translated into the source language.

    `rows` and `words` are more source text, such as the text to be translated. Only real source words
    are kept, each with the factors of one of its occurrences.
    """
    bitext, links = examples.bitext.swapped(), examples.links
    reverse = Examples.of(bitext, replace(links, source=links.target, target=links.source))
    back = Translator.learn(reverse, Text.concat([bitext.target, rows]))
    plain = Factors.plain(monolingual.words)
    (best,) = back.translate(monolingual, plain, Decoding(), np.random.default_rng(0), jobs=jobs)

    real = Factors.concat([examples.source, words])
    occurrences, _ = distinct(real.word_key)
    found = folded_words(best.text.words).index(real.folded[occurrences].strings())
    word_list = Column.of(translator.lexicon.word_list)
    source, target = examples.pairs(word_list)
    added = plain.folded[best.origins[found >= 0]].index(word_list.vocabulary)
    table = TranslationTable.learn(
        Factors.concat([source, real[occurrences[found[found >= 0]]]]),
        Column(np.append(target.ids, added), word_list.vocabulary),
    )
    return replace(translator, lexicon=replace(translator.lexicon, table=table))


def monotrans(
    rows: Text, words: Factors, monolingual: Text, lm: LanguageModel | None, seed: int
) -> Translator:
    """A translator for a close language, with no parallel text (MonoTrans; Rosa 2017).

    Each source word is linked to a target word that is like it in spelling and frequency. The guesses
    are then learnt from as any links are, so that regular changes of spelling reach the other words.
    """
    source, target = words.folded, folded_words(monolingual.words)
    alike = look_alikes(Column.of(source.vocabulary), target.vocabulary, COGNATE, MATCHES)
    alike = alike.where(Column.of(source.vocabulary).apply(is_word)[alike.query])
    if not len(alike.query):
        raise InputError("no word of the monolingual text is like a source word; give --parallel")
    # A count of 1 says little about frequency, so both are taken as if from the smaller text.
    size = min(len(source), len(target))
    counts = [1 + side.counts() * size / len(side) for side in (source, target)]
    ratio = counts[0][alike.query] / counts[1][alike.outcome]
    fitness = SPELLING_WEIGHT * np.log(alike.probability) - FREQUENCY_WEIGHT * np.abs(np.log(ratio))
    options = Choices(alike.query, alike.outcome, fitness).for_items(source.ids)

    noise = np.random.default_rng(seed).gumbel(0, TEMPERATURE, len(options.query))
    chosen = options.where(options._replace(probability=options.probability + noise).ranks() == 0)
    chosen = chosen.where(chosen.probability > LEAST_FITNESS)
    guessed = np.zeros(len(source), np.int32)
    guessed[chosen.query] = chosen.outcome
    cased = capitalise(Column(guessed, target.vocabulary), words.capital)
    links = Links(rows.offsets, rows.positions, rows.positions, np.ones(rows.size, np.float32))
    links = links.keep(np.isin(np.arange(rows.size), chosen.query))
    examples = Examples.of(Bitext(rows, Text(rows.offsets, cased)), links, words)
    return Translator.learn(examples, monolingual, lm=lm, tuned=False)
