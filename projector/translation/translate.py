"""Translating a treebank, tree and all (Rosa et al. 2017; Tiedemann et al. 2014)."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from corpora.ragged import Array
from corpora.text import Column, Text
from corpora.treebank import Treebank
from mt.casing import with_opening_capitals, without_opening_capitals
from mt.examples import Examples
from mt.factors import Factors
from mt.keys import context, distinct
from mt.lm import LanguageModel
from mt.monolingual import with_back_translation
from mt.translator import Decoding, Translation, Translator
from projector.projection.aligned import AlignedSource
from projector.translation.function_words import optional_words
from projector.translation.reorder import WordOrder
from projector.translation.rewriter import Rewritten, TreeRewriter
from projector.translation.rewriting import factors
from projector.translation.surface import Surface, leanings

SYNTHETIC = "machine translation, with the tree of the source sentence"


@dataclass(frozen=True)
class TranslationSettings(Decoding):
    """Each step learns from the parallel text how much there is to do, so the defaults suit any pair."""

    temperature: float = 1.0
    teach: bool = True
    substitute: bool = True
    phrases: bool = False
    drop: bool = True
    insert: bool = True
    reorder: bool = True
    back_translate: bool = False


DEFAULTS = TranslationSettings()


@dataclass(frozen=True, eq=False)
class TreeTranslator:
    words: Translator
    surface: Surface
    grammar: TreeRewriter | None = None  # it takes parsed parallel text to learn one

    @classmethod
    def learn(
        cls,
        examples: Examples,
        target: Treebank,
        wanted: Treebank,
        settings: TranslationSettings,
        *,
        grammar: TreeRewriter | None = None,
        monolingual: Text | None = None,
        lm: LanguageModel | None = None,
        jobs: int | None = None,
    ) -> Self:
        """`target` is the whole target text. Back-translation aims at the words of `wanted`."""
        fluent = Text.concat([target.text, monolingual]) if monolingual else target.text
        words = Translator.learn(examples, fluent, lm=lm, phrases=settings.phrases)
        if monolingual and settings.back_translate:
            words = with_back_translation(words, examples, monolingual, wanted.text, factors(wanted), jobs)
        return cls(words, Surface.learn(target), grammar)

    @classmethod
    def from_parallel(
        cls,
        aligned: AlignedSource,
        wanted: Treebank,
        settings: TranslationSettings,
        *,
        monolingual: Text | None = None,
        lm: LanguageModel | None = None,
        jobs: int | None = None,
    ) -> Self:
        examples = Examples.of(
            aligned.bitext, aligned.links, factors(aligned.parsed.treebank)[aligned.pairing.source_words]
        )
        grammar = TreeRewriter.learn(aligned)
        return cls.learn(
            examples,
            aligned.projection.treebank,
            wanted,
            settings,
            grammar=grammar,
            monolingual=monolingual,
            lm=lm,
            jobs=jobs,
        )

    def translate(
        self,
        treebank: Treebank,
        settings: TranslationSettings = DEFAULTS,
        *,
        order: Treebank | None = None,
        lm: LanguageModel | None = None,
        seed: int = 0,
        jobs: int | None = None,
    ) -> Treebank:
        """The best translations, then the second best, and so on. Word order may be taken from `order`."""
        random = np.random.default_rng(seed)
        form, opened = without_opening_capitals(treebank.text, treebank.upos)
        source = replace(treebank, form=form)
        draft, sampler = Rewritten(source, np.arange(source.size)), random if settings.temperature else None
        if self.grammar:
            steps = settings.insert, settings.drop, settings.reorder and not order
            draft = self.grammar.apply(draft, *steps, self.words.lexicon.speller.relatedness, sampler)
        if order:
            draft = draft.reordered(WordOrder.of(draft.trees), WordOrder.of(order), sampler)

        trees, origins = draft
        words = replace(factors(trees), role_key=factors(source).role_key[origins])
        translations = self.words.translate(
            trees,
            words,
            settings,
            random,
            fixed=origins < 0,
            optional=optional_words(trees),
            lm=lm,
            jobs=jobs,
        )
        result = Treebank.concat([self._written(treebank, draft, opened, t) for t in translations])
        return result.with_comments(sent_id=[f"synthetic-{n + 1}" for n in range(len(result))])

    def translate_text(
        self,
        sentences: Treebank,
        decoding: Decoding,
        *,
        lm: LanguageModel | None = None,
        seed: int = 0,
        jobs: int | None = None,
    ) -> list[tuple[Array, Treebank, Array]]:
        """For each rank: which sentences have a translation, those translations, and all the scores."""
        form, opened = without_opening_capitals(sentences.text, sentences.upos)
        faithful, leaning = replace(decoding, teach=False, substitute=False), leanings(sentences)
        ranks = self.words.translate(
            sentences, Factors.plain(form), faithful, np.random.default_rng(seed), lm=lm, jobs=jobs
        )
        return [(*self._spelt_out(rank, opened, leaning[:, rank.origins]), rank.scores) for rank in ranks]

    def _spelt_out(self, translation: Translation, opened: Array, leaning: Array) -> tuple[Array, Treebank]:
        """The rows that have words (a short one may have no nth best), and those as sentences."""
        found = np.flatnonzero(translation.text.lengths)
        return found, self.surface.write(with_opening_capitals(translation.text, opened).take(found), leaning)

    def _written(
        self, source: Treebank, draft: Rewritten, opened: Array, translation: Translation
    ) -> Treebank:
        trees, origins = draft.keeping(translation.origins)
        found, written = self._spelt_out(translation, opened, leanings(source)[:, origins] & (origins >= 0))
        rendered = source.form.map(lambda word: "SourceForm=" + word.replace("\\", r"\\").replace("|", r"\p"))
        misc = _joined(
            rendered[origins].where(origins < 0, "Inserted=Yes"),
            written.misc,
            Column(translation.substituted.astype(np.int32), ("_", "Substitute=Yes")),
        )
        names = [source.comment(sentence, "sent_id") or str(sentence + 1) for sentence in found.tolist()]
        written = replace(written, upos=trees.upos, head=trees.head, deprel=trees.deprel, misc=misc)
        return written.with_comments(synthetic=[SYNTHETIC] * len(found), source_sent_id=names)


def _joined(*attributes: Column) -> Column:
    """MISC from a column for each of its attributes."""
    examples, ids = distinct(context(*(column.ids for column in attributes)))
    rows = zip(*(column[examples].strings() for column in attributes), strict=True)
    return Column.of(["|".join(cell for cell in row if cell != "_") for row in rows])[ids]


def translate_treebank(
    treebank: Treebank,
    aligned: AlignedSource,
    *,
    monolingual: Text | None = None,
    lm: LanguageModel | None = None,
    settings: TranslationSettings = DEFAULTS,
    seed: int = 0,
    jobs: int | None = None,
) -> Treebank:
    """The treebank in target words, marked as synthetic."""
    model = TreeTranslator.from_parallel(
        aligned, treebank, settings, monolingual=monolingual, lm=lm, jobs=jobs
    )
    return model.translate(treebank, settings, lm=lm, seed=seed, jobs=jobs)
