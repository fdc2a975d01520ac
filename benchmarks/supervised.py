"""Training on a language's own treebank, and the speed of `parse` beside UDPipe 1 on the same words."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import projector
from benchmarks.common import METRICS, PROJECTOR, measure, row, treebank
from corpora.formats.conllu import read_treebank, write_treebank
from corpora.treebank import Treebank

# A program of its own, so that UDPipe's time does not include loading our libraries.
UDPIPE = """
import sys
from ufal.udpipe import Model, Pipeline
model = Model.load(sys.argv[1])
text = open(sys.argv[2], encoding="utf-8").read()
sys.stdout.buffer.write(Pipeline(model, "conllu", "", "", "conllu").process(text).encode())
"""


def speed(command: Sequence[object], words: int, runs: int) -> list[float]:
    """The median wall and CPU seconds of a whole process, and its words per second of each."""
    costs = [measure(command) for _ in range(runs)]
    seconds = [median(cost.seconds for cost in costs), median(cost.cpu_seconds for cost in costs)]
    return [*seconds, *(round(words / time) for time in seconds)]


def main() -> None:
    """Print a table of accuracy and training time, and a table of parsing speed."""
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `projector train`.")
    parser.add_argument("out", type=Path, help="a folder for the models")
    parser.add_argument("--languages", nargs="+", default=["en", "hu", "wo"])
    parser.add_argument("--no-training", action="store_true", help="use the OUT/LANGUAGE.model that is there")
    parser.add_argument("--udpipe", type=Path, help="a UDPipe model to time, as benchmarks.peer writes")
    parser.add_argument("--runs", type=int, default=3, help="how often each parser is timed")
    arguments, options = parser.parse_known_args()
    row(["language", *METRICS, "training seconds", "training CPU seconds"])
    speeds = []
    for language in arguments.languages:
        model, test = arguments.out / f"{language}.model", treebank(language, "test")
        training: list[object] = ["", ""]
        if not arguments.no_training:
            cost = measure([*PROJECTOR, "train", treebank(language), "-o", model, *options])
            training = [cost.seconds, cost.cpu_seconds]
        scores = projector.eval(test, projector.parse(model, test))
        row([language, *(scores[metric] for metric in METRICS), *training])
        words, text = Treebank.of(read_treebank(treebank(language)).text), model.with_suffix(".words.conllu")
        write_treebank(text, words)
        commands = {"treebank-projector": [*PROJECTOR, "parse", model, text]}
        if arguments.udpipe:
            commands["UDPipe"] = [sys.executable, "-c", UDPIPE, arguments.udpipe, text]
        speeds += [
            [language, name, *speed(run, words.size, arguments.runs)] for name, run in commands.items()
        ]
    print()
    row(["language", "parser", "seconds", "CPU seconds", "words per second", "words per CPU second"])
    for cells in speeds:
        row(cells)


if __name__ == "__main__":
    main()
