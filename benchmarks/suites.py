"""The one-source and ten-source suites: `build` for eight targets, beside the peer pipeline."""

import argparse
import json
from pathlib import Path
from statistics import mean

from benchmarks.common import PAIRS, PROJECTOR, TEN_SOURCES, bible, measure, row, treebank

METRICS = ("UPOS", "UAS", "LAS")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `projector build`.")
    parser.add_argument("out", type=Path, help="a folder for the builds")
    parser.add_argument("--ten", action="store_true", help="ten sources instead of one")
    parser.add_argument("--targets", nargs="+", default=list(PAIRS), choices=list(PAIRS))
    parser.add_argument("--part", default="test", choices=["dev", "test"])
    parser.add_argument("--peer", type=Path, help="the folder that benchmarks.peer wrote")
    arguments, options = parser.parse_known_args()
    row(["target", *METRICS, "seconds", "CPU seconds", "MB", "peer LAS", "peer seconds"])
    results = []
    for target in arguments.targets:
        sources = TEN_SOURCES if arguments.ten else [PAIRS[target]]
        command = [
            *PROJECTOR,
            "build",
            *(part for s in sources for part in ("--source", treebank(s), bible(s))),
        ]
        command += ["--target", bible(target), "--test", treebank(target, arguments.part)]
        cost = measure([*command, "--out", arguments.out / target, *options])
        scores = json.loads((arguments.out / target / "run.json").read_bytes())["scores"]
        results.append(
            [*(scores[metric] for metric in METRICS), cost.seconds, cost.cpu_seconds, cost.megabytes]
        )
        record = arguments.peer and arguments.peer / f"{target}.json"
        peer = json.loads(record.read_bytes()) if record and record.exists() else {}
        row([target, *results[-1], peer.get("LAS", ""), peer.get("seconds", "")])
    row(["mean", *map(mean, zip(*results, strict=True)), "", ""])


if __name__ == "__main__":
    main()
