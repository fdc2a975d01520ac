"""The results of a comparison, and their tables: plain text, CSV and LaTeX."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from corpora.formats.sheet import as_text
from projector.evaluation.bootstrap import Bootstrap
from projector.evaluation.scores import Scores

SUPERVISED = "(supervised)"  # no source's name has brackets
LEVEL = 0.05
TAG_SETTINGS = {
    "gold": "gold tags",
    "predicted": "tags predicted by a supervised tagger",
    "projected": "tags from the transferred tagger",
}
LEGEND = "LAS and half its 95% interval"
LEADS = f"not significantly below the best under these tags (paired bootstrap, level {LEVEL})"


class System(NamedTuple):
    source: str
    method: str
    tags: str


@dataclass(frozen=True)
class Result:
    system: System
    scores: dict[str, float]
    interval: tuple[float, float]  # of LAS
    p_best: float | None  # against the best transferred system under the same tags; the ceiling has none
    p_source: float | None  # against the best method for the same source and tags

    @property
    def leads(self) -> bool:
        return self.p_best is not None and self.p_best >= LEVEL

    @property
    def margin(self) -> float:
        return (self.interval[1] - self.interval[0]) / 2

    def __str__(self) -> str:
        return f"{self.scores['LAS']:.1f} ±{self.margin:.1f}"


class Block(NamedTuple):
    """The results under one tag setting."""

    title: str
    rows: dict[str, list[Result]]  # by source, in the order of the methods
    ceiling: Result | None


@dataclass(frozen=True)
class Results:
    results: Sequence[Result]
    sources: Mapping[str, Mapping[str, float]]  # each source's similarity and translation quality

    @classmethod
    def of(
        cls,
        scores: Mapping[System, Scores],
        sources: Mapping[str, Mapping[str, float]],
        samples: int,
        seed: int,
    ) -> Self:
        systems = list(scores)
        bootstrap = Bootstrap.of([s.sentences["LAS"] for s in scores.values()], samples, seed)

        def p_value(one: int, *fields: str) -> float | None:
            """Against the best system that has the same values in these fields."""
            if systems[one].source == SUPERVISED:
                return None
            rivals = [
                i
                for i, other in enumerate(systems)
                if other.source != SUPERVISED
                and all(getattr(other, f) == getattr(systems[one], f) for f in fields)
            ]
            return bootstrap.p_value(one, max(rivals, key=lambda i: bootstrap.observed[i]))

        results = [
            Result(
                s,
                scores[s].summary(),
                bootstrap.interval(i),
                p_value(i, "tags"),
                p_value(i, "tags", "source"),
            )
            for i, s in enumerate(systems)
        ]
        return cls(results, sources)

    @property
    def transferred(self) -> list[Result]:
        return [result for result in self.results if result.system.source != SUPERVISED]

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(result.system.method for result in self.transferred))

    def blocks(self) -> list[Block]:
        tables: dict[str, dict[str, list[Result]]] = {}
        for result in self.results:
            tables.setdefault(result.system.tags, {}).setdefault(result.system.source, []).append(result)
        ceilings = {tags: rows.pop(SUPERVISED)[0] for tags, rows in tables.items() if SUPERVISED in rows}
        return [Block(TAG_SETTINGS[tags], rows, ceilings.get(tags)) for tags, rows in tables.items()]

    def records(self) -> list[dict[str, Any]]:
        """A flat record for each result, as in the CSV file."""
        return [
            r.system._asdict()
            | r.scores
            | {"LAS_low": round(r.interval[0], 2), "LAS_high": round(r.interval[1], 2)}
            | {"p_best": r.p_best and round(r.p_best, 6), "p_source": r.p_source and round(r.p_source, 6)}
            | dict(self.sources.get(r.system.source, {}))
            for r in self.results
        ]

    def csv(self) -> str:
        records, out = self.records(), io.StringIO()
        writer = csv.DictWriter(out, list({name: None for r in records for name in r}), lineterminator="\n")
        writer.writeheader()
        writer.writerows(record | {"source": as_text(record["source"])} for record in records)
        return out.getvalue()

    def _cells(self, block: Block, write: Callable[[Result], str]) -> list[list[str]]:
        rows = [[source, *map(write, results)] for source, results in block.rows.items()]
        return rows + ([[SUPERVISED, write(block.ceiling)]] if block.ceiling else [])

    def text(self) -> str:
        parts = []
        for block in self.blocks():
            cells = self._cells(block, lambda result: f"{result}{'*' if result.leads else ' '}")
            heading = ["source", *(method + " " for method in self.methods)]
            parts.append(f"With {block.title}\n{aligned([heading, *cells])}")
        return "\n".join([*parts, f"{LEGEND}.\n* {LEADS}\n"])

    def latex(self) -> str:
        """A tabular for the booktabs package."""

        def write(result: Result) -> str:
            value = f"{result.scores['LAS']:.1f}"
            return (
                rf"\textbf{{{value}}}" if result.leads else value
            ) + rf" {{\scriptsize$\pm${result.margin:.1f}}}"

        width = len(self.methods)
        lines = [f"% {LEGEND}. Bold: {LEADS}.", rf"\begin{{tabular}}{{l{'r' * width}}}", r"\toprule"]
        lines.append(" & ".join(["source", *self.methods]) + r" \\")
        for block in self.blocks():
            lines += [r"\midrule", rf"\multicolumn{{{width + 1}}}{{l}}{{\emph{{With {block.title}}}}} \\"]
            # Of the marks that LaTeX reads, a source's name can hold only the underscore.
            lines += [" & ".join(row).replace("_", r"\_") + r" \\" for row in self._cells(block, write)]
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Columns of plain text: the first flush left, the others flush right."""
    widths = [max(len(row[i]) for row in rows if i < len(row)) for i in range(len(rows[0]))]
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "".join("  ".join(line).rstrip() + "\n" for line in lines)
