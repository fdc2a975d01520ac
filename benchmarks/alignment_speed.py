"""Time and memory of `projector align` as a whole process, on the English and German Bibles.

By default it runs beside fast_align, which must be on PATH, on one Bible. With --scale, it runs on 1, 3 and 9
pairs of editions.
"""

import argparse
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import PROJECTOR, Cost, bible, measure, row
from corpora.formats.verses import read_verses

EDITIONS = ("", "2", "3")


def report(name: str, cost: Cost, *more: object) -> None:
    """Print a row with wall time, CPU time and memory."""
    row([name, cost.seconds, cost.cpu_seconds, round(cost.megabytes), *more])


def median_of_three(costs: Iterable[Cost]) -> Cost:
    """The run with the middle wall time."""
    return sorted(costs, key=lambda cost: cost.seconds)[1]


def beside_fast_align(folder: Path) -> None:
    """Time both aligners. fast_align's two directions run at once, so each tool can use two cores."""
    tokens, source, target = folder / "tokens", folder / "source", folder / "target"
    align = [*PROJECTOR, "align", "-o", folder / "links"]
    measure([*align, bible("en"), bible("de"), "--write-tokens", tokens])  # this compiles the kernels too
    lines = tokens.read_text("utf-8").lower().splitlines(keepends=True)
    tokens.write_text("".join(lines), "utf-8")
    source.write_text("".join(line.partition(" ||| ")[0] + "\n" for line in lines), "utf-8")
    target.write_text("".join(line.partition(" ||| ")[2] for line in lines), "utf-8")
    command = ["env", "OMP_NUM_THREADS=1", "fast_align", "-i", tokens, "-d", "-o", "-v"]

    def both_directions() -> Cost:
        with ThreadPoolExecutor(2) as pool:
            a, b = pool.map(measure, [command, [*command, "-r"]])
        return Cost(max(a.seconds, b.seconds), a.cpu_seconds + b.cpu_seconds, a.megabytes + b.megabytes)

    peer = median_of_three(both_directions() for _ in range(3))
    row(["", "wall seconds", "CPU seconds", "MB", "times faster, wall", "times faster, CPU"])
    row(["---"] * 6)
    report("fast_align, two processes", peer, 1.0, 1.0)
    for name, texts in (
        ("projector, the same tokens", [source, target, "--tokenized"]),
        ("projector, from the packed Bibles", [bible("en"), bible("de")]),
    ):
        cost = median_of_three(measure([*align, *texts]) for _ in range(3))
        report(name, cost, peer.seconds / cost.seconds, peer.cpu_seconds / cost.cpu_seconds)


def scale(folder: Path) -> None:
    """Time our aligner on ever more text."""
    source, target = folder / "source", folder / "target"
    editions = sorted(product(EDITIONS, EDITIONS), key=lambda pair: pair[0] != pair[1])
    row(["pairs", "wall seconds", "CPU seconds", "MB"])
    row(["---"] * 4)
    pairs = 0
    for done, (english, german) in enumerate(editions, 1):
        texts = [read_verses(bible(name)) for name in (f"en{english}", f"de{german}")]
        left, right = (dict(zip(verses.keys, verses.texts, strict=True)) for verses in texts)
        keys = [key for key in left if key in right]
        pairs += len(keys)
        for path, verses in ((source, left), (target, right)):
            with path.open("a", encoding="utf-8") as file:
                file.writelines(verses[key] + "\n" for key in keys)
        if done in (1, 3, 9):
            report(f"{pairs:,}", measure([*PROJECTOR, "align", source, target, "-o", folder / "links"]))


def main() -> None:
    """Run the comparison that the options name."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true")
    with TemporaryDirectory() as folder:
        (scale if parser.parse_args().scale else beside_fast_align)(Path(folder))


if __name__ == "__main__":
    main()
