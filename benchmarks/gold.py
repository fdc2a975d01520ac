"""Mean LAS with the first sentences of each -dev file as the gold: alone, and as `build --gold`."""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.common import PAIRS, row, treebank
from benchmarks.draft import model_of
from corpora.formats.conllu import read_treebank
from projector import Model, train
from projector.evaluation.scores import score
from projector.standards.adapt import adapt


def learning_curve(target: str, model: Model, sizes: list[int]) -> list[list[float]]:
    """The projected model's LAS, then for each size the LAS of the sentences alone and with that model."""
    dev, test = (read_treebank(treebank(target, part)) for part in ("dev", "test"))
    guide = model.annotate(test).treebank
    curve = [[np.nan, score(test, guide)["LAS"]]]
    for size in sizes:
        gold = dev.take(range(min(size, len(dev))))
        systems = train(gold).annotate(test), adapt(model, gold).annotate(test, guide=guide)
        curve.append([score(test, system.treebank)["LAS"] for system in systems])
    return curve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", type=Path, help="the folder of benchmarks.suites; missing builds are made")
    parser.add_argument("--targets", nargs="+", default=list(PAIRS), choices=list(PAIRS))
    parser.add_argument("--sizes", nargs="+", type=int, default=[20, 100, 400])
    options = parser.parse_args()
    curves = [learning_curve(t, model_of(options.builds, t), options.sizes) for t in options.targets]
    alone, with_gold = np.mean(curves, 0).T
    row(["corrected sentences", 0, *options.sizes])
    row(["a model trained on them alone", "", *alone[1:]])
    row(["`build --gold`", *with_gold])


if __name__ == "__main__":
    main()
