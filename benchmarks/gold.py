"""LAS from the first sentences of each -dev file, alone and as `build --gold`, on the one-source suite."""

import argparse
from pathlib import Path
from statistics import mean

from benchmarks.common import DATA, PAIRS, bible, row, treebank
from corpora.formats.conllu import read_treebank
from projector import Model, build, train
from projector.evaluation.scores import score
from projector.standards.adapt import adapt

SIZES = (20, 50, 100, 200, 400, 800)
Curve = dict[int, tuple[float, float]]  # by sentences: LAS alone, and with the projected model


def projected(target: str, folder: Path) -> Model:
    """The model of a build without gold. Irish has no Bible, and is built from the news text."""
    if not (folder / target / "parser.model").exists():
        source = PAIRS.get(target, "en")
        texts = [bible(x) if target in PAIRS else DATA / "news" / f"{x}.txt.xz" for x in (source, target)]
        build([(treebank(source), texts[0])], texts[1], folder / target)
    return Model.load(folder / target / "parser.model")


def measured(target: str, model: Model, sizes: list[int]) -> tuple[float, Curve]:
    dev, test = (read_treebank(treebank(target, part)) for part in ("dev", "test"))
    guide, curve = model.annotate(test).treebank, {}
    for size in (size for size in sizes if size <= len(dev)):
        gold = dev.take(range(size))
        systems = train(gold).annotate(test), adapt(model, gold).annotate(test, guide=guide)
        curve[size] = tuple(score(test, system.treebank)["LAS"] for system in systems)
    return score(test, guide)["LAS"], curve


def _panel(number: int, target: str, start: float, curve: Curve) -> str:
    def y(las: float) -> float:
        return round(130 - 1.7 * (las - 20), 1)

    x = {size: 32 + 33 * SIZES.index(size) for size in SIZES}
    parts = [f'<text x="32" y="14" font-weight="bold">{target}</text>']
    for las in (20, 40, 60, 80):
        parts.append(f'<path d="M28 {y(las)}H202" stroke="#ddd"/><text x="10" y="{y(las) + 4}">{las}</text>')
    parts += [f'<text x="{x[size]}" y="145" text-anchor="middle">{size}</text>' for size in SIZES]
    parts.append(f'<path d="M28 {y(start)}H202" stroke="#555" stroke-dasharray="3"/>')
    for side, colour in enumerate(("#d55e00", "#0072b2")):
        points = " ".join(f"{x[size]},{y(pair[side])}" for size, pair in curve.items())
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
    return f'<g transform="translate({number % 3 * 220} {30 + number // 3 * 160})">{"".join(parts)}</g>'


def plot(results: dict[str, tuple[float, Curve]]) -> str:
    height = 30 + 160 * -(-len(results) // 3)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="660" height="{height}" font-family="sans-serif" '
        'font-size="11"><rect width="100%" height="100%" fill="white"/>',
        '<text x="10" y="18">LAS by corrected sentences: '
        '<tspan fill="#0072b2">with the projected model</tspan>, '
        '<tspan fill="#d55e00">alone</tspan>. Dashed: the projected model.</text>',
        *(_panel(number, target, *result) for number, (target, result) in enumerate(results.items())),
    ]
    return "\n".join([*lines, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", type=Path, help="the folder of benchmarks.suites; missing builds are made")
    parser.add_argument("--targets", nargs="+", default=[*PAIRS, "ga"], choices=[*PAIRS, "ga"])
    parser.add_argument("--sizes", nargs="+", type=int, default=list(SIZES), choices=SIZES)
    parser.add_argument("--plot", type=Path, help="an SVG file for the curves")
    arguments = parser.parse_args()
    row(["target", "projected", *(f"{size}: alone / with" for size in arguments.sizes)])
    results = {}
    for target in arguments.targets:
        start, curve = results[target] = measured(
            target, projected(target, arguments.builds), arguments.sizes
        )
        row(
            [
                target,
                start,
                *("{:.1f} / {:.1f}".format(*curve[n]) if n in curve else "" for n in arguments.sizes),
            ]
        )
    suite = [curve for target, (_, curve) in results.items() if target in PAIRS]
    for name, summary in (("mean gain", mean), ("least gain", min)):
        gains = ([curve[n][1] - curve[n][0] for curve in suite if n in curve] for n in arguments.sizes)
        row([name, "", *(summary(some) if some and len(some) == len(suite) else "" for some in gains)])
    if arguments.plot:
        arguments.plot.write_text(plot(results), encoding="utf-8")


if __name__ == "__main__":
    main()
