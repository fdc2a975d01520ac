"""Link files: Pharaoh (`0-0 1-2`, a line per pair) and NAACL (`pair source target S`, a line per link)."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from aligners.links import Links
from corpora.errors import InputError
from corpora.io.files import PathLike, read_text
from corpora.ragged import Array, chunks
from corpora.text import Bitext, Text

_LINK = re.compile(r"(\d{1,4})([-p?])(\d{1,4})(?::(0|1|0\.\d+|1\.0+))?")
_NAACL = re.compile(r"(\d{1,7})\s+(\d{1,4})\s+(\d{1,4})(?:\s+([SP]))?(?:\s+[\d.]+)?")

# Per pair, each link's probability and whether it is sure.
_Rows = list[dict[tuple[int, int], tuple[float, bool]]]


def format_links(links: Links, probabilities: bool = False) -> str:
    """Write links as Pharaoh text. With `probabilities`, a link reads `3-4:0.98`."""
    parts = (links.take(np.arange(run.start, run.stop)) for run in chunks(links.lengths, 1e6))
    return "".join(_format(part, probabilities) for part in parts)


def _format(links: Links, probabilities: bool) -> str:
    width = int(links.target.max(initial=0)) + 1
    codes = links.source * np.int64(width) + links.target
    used = np.bincount(codes) > 0
    spelt = [f"{code // width}-{code % width}" for code in np.flatnonzero(used).tolist()]
    names = np.array(spelt, object)[(np.cumsum(used) - 1)[codes]].tolist()
    if probabilities:
        names = [f"{name}:{p:.3f}" for name, p in zip(names, links.probability.tolist(), strict=True)]
    return "".join(" ".join(names[start:end]) + "\n" for start, end in pairwise(links.offsets.tolist()))


def format_bitext(bitext: Bitext) -> str:
    """The words that links index, as other aligners read them: `source ||| target`, a line per pair."""
    rows = zip(_lines(bitext.source), _lines(bitext.target), strict=True)
    return "".join(f"{source} ||| {target}\n" for source, target in rows)


def _lines(text: Text) -> list[str]:
    """A line per row. Spaces and separators inside a word are replaced, as they would shift positions."""
    words = text.words.map(lambda word: re.sub(r"[ \t]", "_", word).replace("|||", "¦¦¦")).strings()
    return [" ".join(words[start:end]) for start, end in pairwise(text.offsets.tolist())]


def read_links(path: PathLike, bitext: Bitext) -> Links:
    """Read another tool's 0-based Pharaoh links, and check them against the text that they index."""
    links, _ = read_marked_links(path)
    check_links(links, bitext, path)
    return links


def read_marked_links(path: PathLike) -> tuple[Links, Array]:
    """The links of a Pharaoh or NAACL file, and which are sure rather than possible (`3p4`, `3?4`, P)."""
    lines = read_text(path).split("\n")
    if not lines[-1]:
        lines.pop()
    first = next((line.strip() for line in lines if line.strip()), "")
    rows = _naacl(lines, path) if _NAACL.fullmatch(first) else _pharaoh(lines, path)
    marks = np.array([mark for row in rows for mark in row.values()], np.float32).reshape(-1, 2)
    links = Links.of([list(row) for row in rows])
    return replace(links, probability=marks[:, 0].copy()), marks[:, 1] > 0


def _pharaoh(lines: list[str], path: PathLike) -> _Rows:
    rows: _Rows = [{} for _ in lines]
    for number, (line, row) in enumerate(zip(lines, rows, strict=True), 1):
        for field in line.split():
            link = _LINK.fullmatch(field)
            if not link:
                raise InputError(f"{field[:30]!r} is no link; write links alone, as in 0-0 1-2", path, number)
            key = int(link[1]), int(link[3])
            if link[2] == "-" or key not in row:
                row[key] = float(link[4] or 1), link[2] == "-"
    return rows


def _naacl(lines: list[str], path: PathLike) -> _Rows:
    """Pairs and positions count from 1, and position 0 is the null word."""
    rows: _Rows = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        link = _NAACL.fullmatch(line.strip())
        if not link or not int(link[1]):
            raise InputError("no NAACL link; write pair, source and target from 1, then S or P", path, number)
        pair, source, target = map(int, link.groups()[:3])
        rows.extend({} for _ in range(pair - len(rows)))
        key = source - 1, target - 1
        if source and target and (link[4] != "P" or key not in rows[pair - 1]):
            rows[pair - 1][key] = 1, link[4] != "P"
    return rows


def counts_from_one(links: Links) -> bool:
    """Whether no first word is ever linked, in enough pairs that chance is no explanation."""
    return bool(np.count_nonzero(links.lengths) >= 5 and links.source.min() and links.target.min())


def check_links(links: Links, bitext: Bitext, path: PathLike | None = None) -> None:
    """Raise `InputError`, with the likely cause, unless the links fit the pairs of `bitext`."""
    if len(links) != len(bitext):
        remedy = "give a line of links for each pair, as --write-tokens shows them"
        raise InputError(f"links for {len(links)} pairs, but the texts have {len(bitext)}; {remedy}", path)
    outside = np.flatnonzero(links.outside(bitext))
    if not len(outside):
        return
    if counts_from_one(links):
        remedy = "the positions seem to count from 1, so subtract 1"
    elif not links.outside(bitext.swapped()).any():
        remedy = "source and target seem to be swapped, so swap them"
    else:
        remedy = "align the words that --write-tokens writes, or keep yours with --tokenized"
    pair = int(links.rows[outside[0]])
    link = f"{links.source[outside[0]]}-{links.target[outside[0]]}"
    words = f"{bitext.source.lengths[pair]} and {bitext.target.lengths[pair]} words"
    raise InputError(f"link {link} is outside a pair of {words}; {remedy}", path, pair + 1)
