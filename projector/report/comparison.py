"""The page of a comparison: its tables, and charts of LAS against tagging accuracy and source measures."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from projector.evaluation.results import LEADS, LEGEND, Result, Results
from projector.report.page import render

WIDTH, HEIGHT = 380, 240  # of a chart's plotting area
SOURCE_CHARTS = {
    "BLEU": "translation quality (BLEU on held-out pairs)",
    "fit": "similarity (fit; higher is closer)",
    "KLcpos3": "similarity (KLcpos3; lower is closer)",
}


class Axis(NamedTuple):
    """A chart's axis: its ticks, and its length in pixels."""

    ticks: list[float]
    length: int

    @classmethod
    def over(cls, values: Sequence[float], length: int) -> "Axis":
        """A few round numbers that enclose the values."""
        span = max(values) - min(values) or 1
        unit = 10.0 ** math.floor(math.log10(span / 5))
        step = next(unit * factor for factor in (1, 2, 5, 10) if span / (unit * factor) <= 6)
        first, last = math.floor(min(values) / step), math.ceil(max(values) / step)
        return cls([step * i for i in range(first, max(last, first + 1) + 1)], length)

    def place(self, value: float) -> float:
        """A value's distance from the start of the axis, in pixels."""
        return round(self.length * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 1)


def _chart(title: str, points: Sequence[tuple[float, Result]], named: bool) -> dict[str, Any]:
    """With `named`, each source's name stands above its best point."""
    ranked = sorted(points, key=lambda point: point[1].scores["LAS"])
    return {
        "title": title,
        "points": points,
        "labels": {point[1].system.source: point for point in ranked} if named else {},
        "x": Axis.over([value for value, _ in points], WIDTH),
        "y": Axis.over([result.scores["LAS"] for _, result in points], HEIGHT),
    }


def comparison_page(results: Results) -> str:
    """Render the results as HTML."""
    charts = [_chart("tagging accuracy (UPOS)", [(r.scores["UPOS"], r) for r in results.transferred], False)]
    for measure, title in SOURCE_CHARTS.items():
        points = [
            (results.sources[r.system.source][measure], r)
            for r in results.transferred
            if r.system.tags == "projected" and measure in results.sources.get(r.system.source, {})
        ]
        if points:
            charts.append(_chart(title, points, True))
    return render("comparison.html", results=results, charts=charts, legend=LEGEND, leads=LEADS)
