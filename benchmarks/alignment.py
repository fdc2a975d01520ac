"""Alignment error rate on XL-WA, beside fast_align and eflomal.

The aligner reads the test, dev and train sentences of a language pair, without their links, then its Bibles.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np

from aligners.align import AlignerSettings, align_bitext, train_and_align
from aligners.fast_align import directions
from aligners.links import Links
from aligners.pharaoh import format_bitext, read_links
from aligners.symmetrize import symmetrize
from benchmarks.common import DATA, bible, row
from corpora.bible.pairing import pair
from corpora.io.files import read_text
from corpora.text import Bitext, Text
from corpora.tokenize.document import read_document
from projector import aer

LANGUAGES = ("da", "es", "et", "hu", "ru", "sl")
HEURISTIC = "grow-diag-final-and"  # how the peers' two directions are symmetrised
PARTS = ("test", "dev", "train")
RECORDED = {  # on the test part
    "fast_align": (25.3, 28.6, 43.8, 52.7, 29.6, 36.2),
    "eflomal, 5-letter prefixes": (14.2, 19.1, 27.6, 33.5, 18.6, 22.1),
}


def load(language: str, part: str, with_bibles: bool) -> tuple[Bitext, Links, int]:
    """Read the text, the gold links of `part`, and the line where they begin."""
    files = {name: DATA / "alignment" / f"en-{language}-{name}.tsv.xz" for name in PARTS}
    parts = {name: [x.split("\t") for x in read_text(path).split("\n") if x] for name, path in files.items()}
    source, target = (Text.of(line[k].split() for name in PARTS for line in parts[name]) for k in (0, 1))
    if with_bibles:
        verses = pair(read_document(bible("en")), read_document(bible(language))).bitext
        source, target = Text.concat([source, verses.source]), Text.concat([target, verses.target])
    gold = Links.of([[tuple(map(int, link.split("-"))) for link in line[2].split()] for line in parts[part]])
    start = 1 + sum(len(parts[name]) for name in PARTS[: PARTS.index(part)])
    return Bitext(source.map(str.lower), target.map(str.lower)), gold, start


def eflomal(bitext: Bitext) -> Links:
    """Align with eflomal, on prefixes of five letters."""
    from eflomal import Aligner

    source, target = zip(*(line.split(" ||| ") for line in format_bitext(bitext).splitlines()), strict=True)
    with TemporaryDirectory() as folder:
        paths = [str(Path(folder, name)) for name in ("forward", "backward")]
        Aligner(source_prefix_len=5, target_prefix_len=5).align(source, target, *paths)
        both = directions(*(read_links(path, bitext) for path in paths))
    return symmetrize(both, bitext, HEURISTIC)


def main() -> None:
    """Print a row of AER for each aligner."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=LANGUAGES)
    parser.add_argument("--part", choices=("test", "dev"), default="test")
    parser.add_argument("--no-bibles", action="store_true", help="train on XL-WA's 1,350 pairs alone")
    parser.add_argument("--peers", action="store_true", help="run the peers: minutes per language")
    options = parser.parse_args()
    systems: dict[str, Callable[[Bitext], Links]] = {
        "projector": align_bitext,
        f"projector, {HEURISTIC}": lambda b: train_and_align(b, AlignerSettings(method=HEURISTIC))[0],
    }
    if options.peers:
        systems |= {
            "fast_align": lambda b: align_bitext(b, "fast_align"),
            "eflomal, 5-letter prefixes": eflomal,
        }
    errors: dict[str, list[float]] = {name: [] for name in systems}
    for language in options.languages:
        bitext, gold, start = load(language, options.part, not options.no_bibles)
        for name, system in systems.items():
            errors[name].append(aer(gold, system(bitext), start=start)["AER"])
    if options.part == "test" and not options.no_bibles and not options.peers:
        columns = [LANGUAGES.index(language) for language in options.languages]
        errors |= {f"{name} (recorded)": np.take(x, columns).tolist() for name, x in RECORDED.items()}
    row(["AER", *options.languages, "mean"])
    row(["---"] * (len(options.languages) + 2))
    for name, values in errors.items():
        row([name, *values, mean(values)])


if __name__ == "__main__":
    main()
