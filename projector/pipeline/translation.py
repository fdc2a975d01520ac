"""A translation system on its own: learning one from files, and keeping it in a file."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Self

import numpy as np

from aligners.align import align_bitext
from aligners.links import Links
from corpora.bible.pairing import Pairing, pair
from corpora.errors import InputError
from corpora.formats.verses import read_verses
from corpora.io.archive import load_archive, save_archive
from corpora.io.files import PathLike
from corpora.progress import stage
from corpora.text import Bitext, Text
from corpora.tokenize.document import Document, read_document
from corpora.tokenize.sentences import read_sentences
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from mt.examples import Examples
from mt.lm import LanguageModel
from mt.monolingual import monotrans
from mt.quality import Quality
from mt.state import restore
from mt.translator import Decoding
from projector.evidence.grammar import NO_CLITICS
from projector.pipeline.alignment import align_sources
from projector.pipeline.settings import BuildSettings, Run
from projector.pipeline.source import make_source
from projector.projection.aligned import Source
from projector.translation.surface import Detokenizer
from projector.translation.translate import TranslationSettings, TreeTranslator
from projector.translation.tree_edits import factors

TRANSLATION_MODEL = "translation model"


@dataclass(frozen=True, eq=False)
class TranslationSystem:
    """A translator, with the tokeniser that cuts its input."""

    tokenizer: Tokenizer  # of the source language
    translator: TreeTranslator

    def save(self, path: PathLike) -> None:
        """Write the system to a model file."""
        state = {"tokenizer": self.tokenizer.state(), "translator": asdict(self.translator)}
        save_archive(path, TRANSLATION_MODEL, state)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read a system that `save` wrote."""
        state = load_archive(path, TRANSLATION_MODEL)
        return cls(Tokenizer.from_state(state["tokenizer"]), restore(TreeTranslator, state["translator"]))

    def translate_lines(
        self, lines: Sequence[str], decoding: Decoding, lm: LanguageModel | None, seed: int, jobs: int | None
    ) -> list[str]:
        """Translate each line. An n-best list has lines of `number ||| translation ||| score`, from 0."""
        numbers, sentences = _sentences(self.tokenizer, lines)
        found = []
        if numbers:
            ranks = self.translator.translate_text(sentences, decoding, lm=lm, seed=seed, jobs=jobs)
            for rows, written, scores in ranks:
                for i, row in enumerate(rows):
                    found.append((numbers[row], written.comment(i, "text") or "", scores[row]))
        if decoding.n_best > 1:
            found.sort(key=lambda entry: entry[0])
            return [f"{number} ||| {text} ||| {score:.4f}" for number, text, score in found]
        best = {number: text for number, text, _ in found}
        return [best.get(number, "") for number in range(len(lines))]


@dataclass(frozen=True)
class TrainingTexts:
    """What a system is learnt from: at least one of `parallel` and `monolingual`."""

    parallel: tuple[PathLike, PathLike] | None
    monolingual: PathLike | None
    lm: LanguageModel | None
    encoding: str
    seed: int
    jobs: int | None

    def learn(
        self, source: Treebank | Sequence[str], settings: TranslationSettings, held_out: int
    ) -> tuple[TranslationSystem, Quality | None]:
        """A system for this treebank or these lines, and its quality on any held-out pairs."""
        if self.parallel is None:
            return self._from_spelling(source), None
        with stage("read"):
            verses = read_verses(self.parallel[0], self.encoding, "source")
            target = read_document(self.parallel[1], None, self.encoding, "target")
            more = self._monolingual(target.tokenizer).text if self.monolingual else None
        if isinstance(source, Treebank):
            return self._for_trees(make_source("source", source, verses), target, more, settings), None
        return self._for_text(Document.of(verses), target, more, source, settings, held_out)

    def _for_trees(
        self, source: Source, target: Document, more: Text | None, settings: TranslationSettings
    ) -> TranslationSystem:
        run = Run(BuildSettings(seed=self.seed), grammar=NO_CLITICS, jobs=self.jobs)
        _, (parallel,) = align_sources([source], target, run)
        with stage("learn to translate"):
            translator = TreeTranslator.from_parallel(
                parallel, source.treebank, settings, monolingual=more, lm=self.lm, jobs=self.jobs
            )
        return TranslationSystem(source.document.tokenizer, translator)

    def _for_text(
        self,
        source: Document,
        target: Document,
        more: Text | None,
        lines: Sequence[str],
        settings: TranslationSettings,
        held_out: int,
    ) -> tuple[TranslationSystem, Quality | None]:
        pairing = pair(source, target)
        if held_out >= len(pairing.bitext):
            raise InputError(f"has {len(pairing.bitext):,} pairs, so --held-out must be smaller", target.path)
        with stage("align"):
            training = pairing.bitext.take(np.arange(len(pairing.bitext) - held_out))
            links = align_bitext(training, jobs=self.jobs)
        examples, visible, held = _split(pairing, links, target, held_out)
        wanted = Treebank.of(held.source) if held_out else _sentences(source.tokenizer, lines)[1]
        with stage("learn to translate"):
            translator = TreeTranslator.learn(
                examples, visible, wanted, settings, monolingual=more, lm=self.lm, jobs=self.jobs
            )
        quality = _quality(translator, held, settings, self.lm, self.seed, self.jobs) if held_out else None
        return TranslationSystem(source.tokenizer, translator), quality

    def _from_spelling(self, source: Treebank | Sequence[str]) -> TranslationSystem:
        tokenizer = (
            Tokenizer.from_treebank(source) if isinstance(source, Treebank) else Tokenizer.from_text(source)
        )
        words = source if isinstance(source, Treebank) else _sentences(tokenizer, source)[1]
        with stage("learn to translate"):
            target = self._monolingual(Tokenizer())
            translator = monotrans(words.text, factors(words), target.text, self.lm, self.seed)
        return TranslationSystem(tokenizer, TreeTranslator(translator, Detokenizer.learn(target)))

    def _monolingual(self, tokenizer: Tokenizer) -> Treebank:
        assert self.monolingual
        sentences = read_sentences(self.monolingual, tokenizer, self.encoding)
        if not sentences.size:
            raise InputError("holds no text; give sentences in the target language", self.monolingual)
        return sentences


def held_out_quality(
    pairing: Pairing, links: Links, target: Document, held_out: int, seed: int = 0, jobs: int | None = None
) -> Quality:
    """How well the last `held_out` pairs are translated by a model of the others."""
    examples, visible, held = _split(pairing, links, target, held_out)
    settings = TranslationSettings(temperature=0)
    translator = TreeTranslator.learn(examples, visible, Treebank.of(held.source), settings, jobs=jobs)
    return _quality(translator, held, settings, None, seed, jobs)


def _split(
    pairing: Pairing, links: Links, target: Document, held_out: int
) -> tuple[Examples, Treebank, Bitext]:
    """The first pairs, the target sentences that have no word in the others, and the others."""
    first, last = np.split(np.arange(len(pairing.bitext)), [len(pairing.bitext) - held_out])
    examples = Examples.of(pairing.bitext.take(first), links.take(first))
    hidden = target.sentences.rows[pairing.target_words[examples.bitext.target.size :]]
    visible = target.sentences.take(np.delete(np.arange(len(target.sentences)), hidden))
    return examples, visible, pairing.bitext.take(last)


def _quality(
    translator: TreeTranslator,
    held: Bitext,
    decoding: Decoding,
    lm: LanguageModel | None,
    seed: int,
    jobs: int | None,
) -> Quality:
    _, best, _ = translator.translate_text(Treebank.of(held.source), decoding, lm=lm, seed=seed, jobs=jobs)[0]
    return Quality.of(best.text, held.target)


def _sentences(tokenizer: Tokenizer, lines: Sequence[str]) -> tuple[list[int], Treebank]:
    """The numbers of the lines that have words, and each of those as one sentence."""
    tokens = tokenizer.tokens(lines)
    return np.flatnonzero(tokens.lengths).tolist(), tokens.treebank(np.unique(tokens.offsets))
