"""What the benchmarks share: the corpora, the suites and a stopwatch for whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("PROJECTOR_DATA", ROOT.parent / "shared" / "data"))
PROJECTOR = [sys.executable, str(ROOT / "run_projection.py")]

PAIRS = {"nb": "da", "hr": "sl", "pl": "cs", "es": "fr", "et": "fi", "hu": "de", "wo": "fr", "gv": "en"}
TEN_SOURCES = ("en", "cs", "sl", "da", "sv", "de", "fr", "pt", "fi", "ru")
WORLD = ("hi", "ta", "ko", "he", "vi", "hy", "cop", "zh")  # each is built from English
METRICS = ("UPOS", "UAS", "LAS")


def bible(language: str) -> Path:
    """The path of a language's Bible."""
    archive = DATA / "bibles" / f"{language}.zip"
    return archive if archive.exists() else archive.with_suffix(".tsv.xz")


def treebank(language: str, part: str = "train") -> Path:
    """The path of the train, dev or test part of a language's treebank."""
    return DATA / "treebanks" / f"{language}-{part}.conllu.xz"


@dataclass(frozen=True)
class Cost:
    """The wall time, CPU time and peak memory of a process."""

    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command: Sequence[object]) -> Cost:
    """Run a command to its end, with its output discarded."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def row(cells: Iterable[object]) -> None:
    """Print one row of a Markdown table."""
    print("| " + " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in cells) + " |", flush=True)
