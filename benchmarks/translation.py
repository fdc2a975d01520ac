"""What each part of treebank translation adds to the parser's LAS on the development files, by pair.

With --speed, the time to translate the English treebank with a saved model, beside fast_align on a Bible.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.alignment_speed import beside_fast_align, report
from benchmarks.common import DATA, PAIRS, PROJECTOR, bible, measure, row, treebank
from corpora.document import read_document
from corpora.formats.conllu import read_treebank
from corpora.tokenizer import Tokenizer
from corpora.treebank import Treebank
from corpora.verses import read_verses
from mt.examples import Examples
from projector.evaluation.scores import score
from projector.models.model import train_model
from projector.pipeline.bridge import bridges
from projector.pipeline.cache import Cache
from projector.pipeline.recipes import TARGET
from projector.pipeline.settings import Run
from projector.pipeline.source import Source
from projector.transfer.parallel import Parallel
from projector.transfer.rewriting import factors
from projector.transfer.translate import DEFAULTS, Settings, TreeTranslator

WORDS = 40_000  # of source text are translated for each parser
SMALL_TEXT = 3_000  # pairs at most, in the test of back-translation
WITHOUT = {
    "language model": Settings(context=False),
    "unknown words": Settings(guess=False),
    "substitutes": Settings(substitute=False),
    "dropping": Settings(drop=False),
    "inserting": Settings(insert=False),
    "reordering": Settings(reorder=False),
}
COLUMNS = ("LAS", *WITHOUT, "phrases", "back-translation")


def gains(trees: Treebank, parallel: Parallel, gold: Treebank) -> Iterator[float]:
    """The default settings' LAS, and then what each part adds, in the order of `COLUMNS`."""
    order = np.random.default_rng(0).permutation(len(trees))
    sample = trees.take(np.resize(order, len(trees) * WORDS // trees.size))

    def las(translator: TreeTranslator, settings: Settings = DEFAULTS) -> float:
        model = train_model(translator.translate(sample, settings, jobs=1), Tokenizer(), TARGET)
        return score(gold, model.annotate(gold, jobs=1).treebank).summary()["LAS"]

    whole = TreeTranslator.from_parallel(parallel, trees, Settings(phrases=True), jobs=1)
    yield (default := las(whole))
    yield from (default - las(whole, settings) for settings in WITHOUT.values())
    yield las(whole, Settings(phrases=True)) - default

    # No other target text is at hand, so some pairs stay parallel and as many give only their target side.
    examples = Examples.of(parallel.bitext, parallel.links, factors(parallel.source)[parallel.source_words])
    size = min(SMALL_TEXT, len(parallel.bitext) // 2)
    few, more = examples.take(np.arange(size)), parallel.bitext.target.take(np.arange(size, 2 * size))
    plain, back = (
        TreeTranslator.learn(
            few,
            Treebank.of(few.bitext.target),
            trees,
            settings,
            grammar=whole.grammar,
            monolingual=more,
            jobs=1,
        )
        for settings in (DEFAULTS, Settings(back_translate=True))
    )
    yield las(back) - las(plain)


def ablate(targets: list[str], cache: Path | None) -> None:
    row(["pair", *COLUMNS])
    row(["---"] * (1 + len(COLUMNS)))
    results = []
    for target in targets:
        name = PAIRS.get(target, "cs")
        texts = [
            bible(code) if target in PAIRS else DATA / "news" / f"{code}.txt.xz" for code in (name, target)
        ]
        source = Source.of(name, read_treebank(treebank(name)), read_verses(texts[0]))
        (bridge,) = bridges([source], read_document(texts[1]), Run(cache=Cache(cache), jobs=1))
        results.append(list(gains(source.treebank, bridge.parallel, read_treebank(treebank(target, "dev")))))
        row([f"{name}-{target}", results[-1][0], *(f"{gain:+.1f}" for gain in results[-1][1:])])
    las, *means = map(mean, zip(*results, strict=True))
    row(["mean", las, *(f"{gain:+.1f}" for gain in means)])


def speed(folder: Path) -> None:
    translate = [*PROJECTOR, "translate", treebank("en"), "-o", folder / "de.conllu"]
    measure([*translate, "--parallel", bible("en"), bible("de"), "--save", folder / "model"])
    beside_fast_align(folder)
    report("projector translate, en-train", measure([*translate, "--model", folder / "model"]), "")


def main() -> None:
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
