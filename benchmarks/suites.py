"""The one-source, ten-source and world suites: `build` for eight targets each."""

import argparse
import io
import json
import re
from pathlib import Path
from statistics import mean

from udtools import udeval

import projector
from benchmarks.common import METRICS, PAIRS, PROJECTOR, TEN_SOURCES, WORLD, bible, measure, row, treebank
from corpora.io.files import read_text


def raw_scores(model: Path, test: Path) -> list[float]:
    """Word F1 and LAS from raw text, by the official scorer. Each `# text` is a paragraph of its own."""
    gold = read_text(test)
    parsed = projector.parse(model, text=re.findall(r"(?m)^# text *= *(.*)", gold))
    system = "".join(sentence.serialize() for sentence in parsed)
    scores = udeval.evaluate(
        *(udeval.load_conllu(io.StringIO(text), str(test), {}) for text in (gold, system))
    )
    return [100 * scores[metric].f1 for metric in ("Words", "LAS")]


def main() -> None:
    """Build each target, and print a table of scores and costs."""
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `projector build`.")
    parser.allow_abbrev = False  # or a --grammar for the build would be taken for --grammars
    parser.add_argument("out", type=Path, help="a folder for the builds")
    suite = parser.add_mutually_exclusive_group()
    suite.add_argument("--ten", action="store_true", help="ten sources instead of one")
    suite.add_argument("--world", action="store_true", help="distant targets, from English")
    parser.add_argument("--targets", nargs="+", choices=[*PAIRS, *WORLD])
    parser.add_argument("--part", default="test", choices=["dev", "test"])
    parser.add_argument("--grammars", type=Path, metavar="DIR", help="give each build DIR/TARGET.toml")
    parser.add_argument("--peer", type=Path, help="the folder that benchmarks.peer wrote")
    arguments, options = parser.parse_known_args()
    raw = ["raw word F1", "raw LAS"] if arguments.world else []
    row(["target", *METRICS, *raw, "seconds", "CPU seconds", "MB", "peer LAS", "peer seconds"])
    results = []
    for target in arguments.targets or (WORLD if arguments.world else PAIRS):
        out, test = arguments.out / target, treebank(target, arguments.part)
        command = [*PROJECTOR, "build", "--target", bible(target), "--test", test, "--out", out, *options]
        for source in TEN_SOURCES if arguments.ten else [PAIRS.get(target, "en")]:
            command += ["--source", treebank(source), bible(source)]
        if arguments.grammars:
            command += ["--grammar", arguments.grammars / f"{target}.toml"]
        cost = measure(command)
        scores = json.loads((out / "run.json").read_bytes())["scores"]
        cells = [scores[metric] for metric in METRICS]
        if arguments.world:
            cells += raw_scores(out / "parser.model", test)
        results.append([*cells, cost.seconds, cost.cpu_seconds, cost.megabytes])
        record = arguments.peer and arguments.peer / f"{target}.json"
        peer = json.loads(record.read_bytes()) if record and record.exists() else {}
        row([target, *results[-1], peer.get("LAS", ""), peer.get("seconds", "")])
    row(["mean", *map(mean, zip(*results, strict=True)), "", ""])


if __name__ == "__main__":
    main()
