"""What each part of treebank translation adds to the parser's LAS on the development files, by pair.

With --speed, the time to translate the English treebank with a saved model, beside fast_align on a Bible.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.alignment_speed import beside_fast_align, report
from benchmarks.common import DATA, PAIRS, PROJECTOR, bible, measure, row, treebank
from corpora.formats.conllu import read_treebank
from corpora.formats.verses import read_verses
from corpora.tokenize.document import read_document
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.evaluation.scores import score
from projector.models.model import train_model
from projector.pipeline.alignment import align_sources
from projector.pipeline.cache import Cache
from projector.pipeline.recipes import TARGET
from projector.pipeline.settings import Run
from projector.pipeline.source import make_source
from projector.projection.aligned import AlignedSource
from projector.translation.translate import DEFAULTS, TranslationSettings, TreeTranslator, training_examples

WORDS = 40_000  # of source text are translated for each parser
SMALL_TEXT = 3_000  # pairs at most, in the test of back-translation
WITHOUT = {
    "language model": TranslationSettings(context=False),
    "unknown words": TranslationSettings(guess=False),
    "substitutes": TranslationSettings(substitute=False),
    "dropping": TranslationSettings(drop=False),
    "inserting": TranslationSettings(insert=False),
    "reordering": TranslationSettings(reorder=False),
}
COLUMNS = ("LAS", *WITHOUT, "phrases", "back-translation")


def gains(trees: Treebank, aligned: AlignedSource, gold: Treebank) -> Iterator[float]:
    """The default settings' LAS, and then what each part adds, in the order of `COLUMNS`."""
    order = np.random.default_rng(0).permutation(len(trees))
    sample = trees.take(np.resize(order, len(trees) * WORDS // trees.size))

    def las(translator: TreeTranslator, settings: TranslationSettings = DEFAULTS) -> float:
        model = train_model(translator.translate(sample, settings, jobs=1), Tokenizer(), TARGET)
        return score(gold, model.annotate(gold, jobs=1).treebank).summary()["LAS"]

    whole = TreeTranslator.from_parallel(aligned, trees, TranslationSettings(phrases=True), jobs=1)
    yield (default := las(whole))
    yield from (default - las(whole, settings) for settings in WITHOUT.values())
    yield las(whole, TranslationSettings(phrases=True)) - default

    # No other target text is at hand, so some pairs stay parallel and as many give only their target side.
    examples = training_examples(aligned)
    size = min(SMALL_TEXT, len(aligned.bitext) // 2)
    few, more = examples.take(np.arange(size)), aligned.bitext.target.take(np.arange(size, 2 * size))
    target = Treebank.of(few.bitext.target)

    def small_las(settings: TranslationSettings) -> float:
        small = TreeTranslator.learn(few, target, trees, settings, monolingual=more, jobs=1)
        return las(replace(small, grammar=whole.grammar))

    yield small_las(TranslationSettings(back_translate=True)) - small_las(DEFAULTS)


def ablate(targets: list[str], cache: Path | None) -> None:
    """Print a row of `gains` for each target, and their means."""
    row(["pair", *COLUMNS])
    row(["---"] * (1 + len(COLUMNS)))
    results = []
    for target in targets:
        name = PAIRS.get(target, "cs")
        texts = [
            bible(code) if target in PAIRS else DATA / "news" / f"{code}.txt.xz" for code in (name, target)
        ]
        source = make_source(name, read_treebank(treebank(name)), read_verses(texts[0]))
        _, (aligned,) = align_sources([source], read_document(texts[1]), Run(cache=Cache(cache), jobs=1))
        results.append(list(gains(source.treebank, aligned, read_treebank(treebank(target, "dev")))))
        row([f"{name}-{target}", results[-1][0], *(f"{gain:+.1f}" for gain in results[-1][1:])])
    las, *means = map(mean, zip(*results, strict=True))
    row(["mean", las, *(f"{gain:+.1f}" for gain in means)])


def speed(folder: Path) -> None:
    """Time `projector translate` with a saved model, below the aligners' times."""
    translate = [*PROJECTOR, "translate", treebank("en"), "-o", folder / "de.conllu"]
    measure([*translate, "--parallel", bible("en"), bible("de"), "--save", folder / "model"])
    beside_fast_align(folder)
    report("projector translate, en-train", measure([*translate, "--model", folder / "model"]), "", "")


def main() -> None:
    """Run the measurement that the options name."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--targets", nargs="+", default=[*PAIRS, "sk"], choices=[*PAIRS, "sk"])
    parser.add_argument("--cache", type=Path, help="a folder for parses and links, as for `projector build`")
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    if arguments.speed:
        with TemporaryDirectory() as folder:
            speed(Path(folder))
    else:
        ablate(arguments.targets, arguments.cache)


if __name__ == "__main__":
    main()
