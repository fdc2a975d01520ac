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
from projector.translation.rewriter import RewrittenTrees, TreeRewriter
from projector.translation.surface import Detokenizer, touching_marks
from projector.translation.tree_edits import factors

SYNTHETIC = "machine translation, with the tree of the source sentence"


@dataclass(frozen=True)
class TranslationSettings(Decoding):
    """How a treebank is translated.

    Each step learns from the parallel text how much there is to do, so the defaults suit any pair.
    """

    temperature: float = 1.0
    teach: bool = True
    substitute: bool = True
    phrases: bool = False  # like back-translation, they cost time and do little for a parser
    drop: bool = True
    insert: bool = True
    reorder: bool = True
    back_translate: bool = False


DEFAULTS = TranslationSettings()


def training_examples(aligned: AlignedSource) -> Examples:
    """The linked text, with the tags and roles that the source parser gave its words."""
    source = factors(aligned.parsed.treebank)[aligned.pairing.source_words]
    return Examples.of(aligned.bitext, aligned.links, source)


@dataclass(frozen=True, eq=False)
class TreeTranslator:
    """Translates treebanks: `grammar` rewrites the trees, `words` translates, and `surface` sets spaces."""

    words: Translator
    surface: Detokenizer
    grammar: TreeRewriter | None = None  # it takes parsed parallel text to learn one

    @classmethod
    def learn(
        cls,
        examples: Examples,
        target: Treebank,
        wanted: Treebank,
        settings: TranslationSettings,
        *,
        monolingual: Text | None = None,
        lm: LanguageModel | None = None,
        jobs: int | None = None,
    ) -> Self:
        """Learn all but `grammar`. `target` is all the target text; `wanted` is what will be translated."""
        target_text = Text.concat([target.text, monolingual]) if monolingual else target.text
        words = Translator.learn(examples, target_text, lm=lm, phrases=settings.phrases)
        if monolingual and settings.back_translate:
            words = with_back_translation(words, examples, monolingual, wanted.text, factors(wanted), jobs)
        return cls(words, Detokenizer.learn(target))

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
        """Learn from a parsed and linked source text, which also shows word order and function words."""
        examples, target = training_examples(aligned), aligned.projection.treebank
        model = cls.learn(examples, target, wanted, settings, monolingual=monolingual, lm=lm, jobs=jobs)
        return replace(model, grammar=TreeRewriter.learn(aligned))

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
        """Translate a treebank: all the best translations, then all the second best, and so on.

        Word order is taken from the treebank `order`, if one is given.
        """
        random = np.random.default_rng(seed)
        form, capitals = without_opening_capitals(treebank.text, treebank.upos)
        source = replace(treebank, form=form)
        rewritten = RewrittenTrees(source, np.arange(source.size))
        sampler = random if settings.temperature else None
        if self.grammar:
            steps = settings.insert, settings.drop, settings.reorder and not order
            rewritten = self.grammar.apply(rewritten, *steps, self.words.lexicon.speller.relatedness, sampler)
        if order:
            rewritten = rewritten.reorder(WordOrder.of(rewritten.trees), WordOrder.of(order), sampler)

        trees, origins = rewritten
        words = replace(factors(trees), role_key=factors(source).role_key[origins])
        fixed, optional = origins < 0, optional_words(trees)
        translations = self.words.translate(
            trees, words, settings, random, fixed=fixed, optional=optional, lm=lm, jobs=jobs
        )
        result = Treebank.concat([self._write_trees(treebank, rewritten, capitals, t) for t in translations])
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
        """Translate plain sentences, with no substitutes and no rewriting of trees.

        Returns for each rank which sentences have a translation, those translations, and all the scores.
        """
        form, capitals = without_opening_capitals(sentences.text, sentences.upos)
        faithful, touching = replace(decoding, teach=False, substitute=False), touching_marks(sentences)
        ranks = self.words.translate(
            sentences, Factors.plain(form), faithful, np.random.default_rng(seed), lm=lm, jobs=jobs
        )
        return [(*self._write_text(rank, capitals, touching[:, rank.origins]), rank.scores) for rank in ranks]

    def _write_text(self, translation: Translation, capitals: Array, marks: Array) -> tuple[Array, Treebank]:
        """The rows that have words (a short one may have no nth best), and those as sentences."""
        found = np.flatnonzero(translation.text.lengths)
        text = with_opening_capitals(translation.text, capitals)
        return found, self.surface.write(text.take(found), marks)

    def _write_trees(
        self, source: Treebank, rewritten: RewrittenTrees, capitals: Array, translation: Translation
    ) -> Treebank:
        trees, origins = rewritten.take(translation.origins)
        touching = touching_marks(source)[:, origins] & (origins >= 0)
        found, written = self._write_text(translation, capitals, touching)
        rendered = source.form.map(lambda word: "SourceForm=" + word.replace("\\", r"\\").replace("|", r"\p"))
        misc = _join_misc(
            rendered[origins].where(origins < 0, "Inserted=Yes"),
            written.misc,
            Column(translation.substituted.astype(np.int32), ("_", "Substitute=Yes")),
        )
        names = [source.comment(sentence, "sent_id") or str(sentence + 1) for sentence in found.tolist()]
        written = replace(written, upos=trees.upos, head=trees.head, deprel=trees.deprel, misc=misc)
        return written.with_comments(synthetic=[SYNTHETIC] * len(found), source_sent_id=names)


def _join_misc(*attributes: Column) -> Column:
    """MISC from a column for each of its attributes."""
    examples, ids = distinct(context(*(column.ids for column in attributes)))
    rows = zip(*(column[examples].strings() for column in attributes), strict=True)
    return Column.of(["|".join(cell for cell in row if cell != "_") for row in rows])[ids]
