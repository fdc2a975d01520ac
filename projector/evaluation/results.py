"""The results of a comparison, and their tables: plain text, CSV and LaTeX."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple, Self

from corpora.formats.sheet import escape_formula
from projector.evaluation.bootstrap import Bootstrap
from projector.evaluation.scores import Scores

SUPERVISED = "(supervised)"  # no source's name has brackets
LEVEL = 0.05  # of significance
TAG_SETTINGS = {
    "gold": "gold tags",
    "predicted": "tags predicted by a supervised tagger",
    "projected": "tags from the transferred tagger",
}
LEGEND = "LAS and half its 95% interval"
LEADS = f"not significantly below the best under these tags (paired bootstrap, level {LEVEL})"

SourceMeasures = Mapping[str, Mapping[str, float]]  # each source's similarity and translation quality


class System(NamedTuple):
    """One cell of a comparison: a source, a method and a tag setting."""

    source: str
    method: str
    tags: str


@dataclass(frozen=True)
class Result:
    """A system's scores, with their uncertainty."""

    system: System
    scores: dict[str, float]
    interval: tuple[float, float]  # of LAS
    p_best: float | None  # against the best transferred system under the same tags; the ceiling has none
    p_source: float | None  # against the best method for the same source and tags

    @property
    def leads(self) -> bool:
        """Whether the system is not significantly below the best."""
        return self.p_best is not None and self.p_best >= LEVEL

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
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
    """All the results of a comparison."""

    results: Sequence[Result]
    sources: SourceMeasures

    @classmethod
    def of(cls, scores: Mapping[System, Scores], sources: SourceMeasures, samples: int, seed: int) -> Self:
        """Add intervals and p-values to the scores, from `samples` bootstrap samples."""
        systems = list(scores)
        transferred = [i for i, system in enumerate(systems) if system.source != SUPERVISED]
        bootstrap = Bootstrap.of([s.sentences["LAS"] for s in scores.values()], samples, seed)

        def p_value(one: int, *fields: str) -> float | None:
            """Against the best system that has the same values in these fields."""
            if systems[one].source == SUPERVISED:
                return None
            key = attrgetter(*fields)
            competitors = [i for i in transferred if key(systems[i]) == key(systems[one])]
            return bootstrap.p_value(one, max(competitors, key=lambda i: bootstrap.observed[i]))

        results = []
        for i, system in enumerate(systems):
            p_values = p_value(i, "tags"), p_value(i, "tags", "source")
            results.append(Result(system, scores[system].summary(), bootstrap.interval(i), *p_values))
        return cls(results, sources)

    @property
    def transferred(self) -> list[Result]:
        """The results without the supervised ones."""
        return [result for result in self.results if result.system.source != SUPERVISED]

    @property
    def methods(self) -> list[str]:
        """The methods that were compared, in order."""
        return list(dict.fromkeys(result.system.method for result in self.transferred))

    def blocks(self) -> list[Block]:
        """The results, grouped by tag setting."""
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
        """The records as CSV."""
        records, out = self.records(), io.StringIO()
        writer = csv.DictWriter(out, list({name: None for r in records for name in r}), lineterminator="\n")
        writer.writeheader()
        writer.writerows(record | {"source": escape_formula(record["source"])} for record in records)
        return out.getvalue()

    def _cells(self, block: Block, write: Callable[[Result], str]) -> list[list[str]]:
        rows = [[source, *map(write, results)] for source, results in block.rows.items()]
        return rows + ([[SUPERVISED, write(block.ceiling)]] if block.ceiling else [])

    def text(self) -> str:
        """The tables as plain text."""
        parts = []
        for block in self.blocks():
            cells = self._cells(block, lambda result: f"{result}{'*' if result.leads else ' '}")
            heading = ["source", *(method + " " for method in self.methods)]
            parts.append(f"With {block.title}\n{format_columns([heading, *cells])}")
        return "\n".join([*parts, f"{LEGEND}.\n* {LEADS}\n"])

    def latex(self) -> str:
        """A tabular for the booktabs package."""

        def write(result: Result) -> str:
            value = f"{result.scores['LAS']:.1f}"
            value = rf"\textbf{{{value}}}" if result.leads else value
            return rf"{value} {{\scriptsize$\pm${result.margin:.1f}}}"

        width = len(self.methods)
        lines = [f"% {LEGEND}. Bold: {LEADS}.", rf"\begin{{tabular}}{{l{'r' * width}}}", r"\toprule"]
        lines.append(" & ".join(["source", *self.methods]) + r" \\")
        for block in self.blocks():
            lines += [r"\midrule", rf"\multicolumn{{{width + 1}}}{{l}}{{\emph{{With {block.title}}}}} \\"]
            # Of the marks that LaTeX reads, a source's name can hold only the underscore.
            lines += [" & ".join(row).replace("_", r"\_") + r" \\" for row in self._cells(block, write)]
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def format_columns(rows: Sequence[Sequence[str]]) -> str:
    """Columns of plain text: the first flush left, the others flush right."""
    widths = [max(len(row[i]) for row in rows if i < len(row)) for i in range(len(rows[0]))]
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "".join("  ".join(line).rstrip() + "\n" for line in lines)
