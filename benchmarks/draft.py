"""The draft and its correction loop: python -m benchmarks.draft SUITE... [--builds DIR] [--targets T...]

Each target's dev file stands in for the linguist, and its test file gives the scores. A suite's docstring is
the heading of its table.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

import projector
from benchmarks.common import PAIRS, bible, row, treebank
from corpora.formats.conllu import read_treebank
from corpora.formats.sheet import read_sheet, write_sheet
from corpora.spelling import fold
from corpora.treebank import Treebank
from projector.draft.confidence import confidence, confidence_features
from projector.draft.queue import choose_sentences
from projector.evaluation.scores import score
from projector.evidence.word_list_files import read_word_lists
from projector.learning.losses import sigmoid
from projector.models.model import Model
from projector.standards.adapt import adapt
from projector.ud.labels import universal

LEAST_SHARE = 0.2  # the linguist lists the labels that a word has this often
DRAWS = 2  # random samples that the queue is compared with


def build_folder(builds: Path, target: str, name: str = "", **options) -> Path:
    """The folder of a build with default settings, which is made unless it is there."""
    folder, source = builds / f"{target}{name}", PAIRS[target]
    if not (folder / "run.json").exists():
        projector.build(
            [(treebank(source), bible(source))], bible(target), folder, cache=builds / "cache", **options
        )
    return folder


def model_of(builds: Path, target: str) -> Model:
    """The model of a target's default build."""
    return Model.load(build_folder(builds, target) / "parser.model")


def las(model: Model, gold: Treebank) -> float:
    """The model's LAS on the gold's words."""
    return score(gold, model.annotate(Treebank.of(gold.text)).treebank)["LAS"]


def parse_and_check(model: Model, gold: Treebank):
    """The model's annotation, and which of its words are right."""
    parsed = model.annotate(Treebank.of(gold.text))
    trees = parsed.treebank
    return parsed, (trees.head == gold.head) & trees.deprel.map(universal).equals(gold.deprel.map(universal))


def valid(builds, target):
    """sentences | level-3 errors | report, MB | report, % of the stages' seconds"""
    folder = build_folder(builds, target)
    validator = Path(sys.executable).with_name("udvalidate")
    command = [validator, "--lang", "ud", "--level", "3", "--max-err", "0", folder / "treebank.conllu"]
    done = subprocess.run(command, capture_output=True, text=True)
    errors = 0 if done.returncode == 0 else int(done.stderr.rsplit("with", 1)[1].split()[0])
    record = json.loads((folder / "run.json").read_text())
    share = 100 * record["seconds"]["report"] / sum(record["seconds"].values())
    return record["counts"]["sentences"], errors, (folder / "report.html").stat().st_size / 1e6, share


def confident(builds, target):
    """LAS | LAS of the surer half | gain | mean confidence | calibration error"""
    parsed, right = parse_and_check(model_of(builds, target), read_treebank(treebank(target, "test")))
    chances = confidence(parsed)
    order = np.argsort(-chances, kind="stable")
    error = np.mean([abs(chances[tenth].mean() - right[tenth].mean()) for tenth in np.array_split(order, 10)])
    half = right[order[: len(order) // 2]].mean()
    return [100 * x for x in (right.mean(), half, half - right.mean(), chances.mean(), error)]


def write_checked_words(folder: Path, dev: Treebank, path: Path, relations: bool) -> int:
    """Write words.tsv as a linguist who knows the dev file would. Words that it lacks are deleted."""
    forms = dev.form.map(fold).strings()
    wanted = [cells[0] for _, cells in read_sheet(folder / "words.tsv")[1:]]
    words, columns = sorted(set(wanted) & set(forms)), []
    for labels in (dev.upos, dev.deprel.map(universal))[: 1 + relations]:
        seen = defaultdict(Counter)
        for form, label in zip(forms, labels.strings(), strict=True):
            seen[form][label] += label != "root"
        usual = ([k for k, n in seen[w].items() if n and n >= LEAST_SHARE * seen[w].total()] for w in words)
        columns.append(list(map(" ".join, usual)))
    write_sheet(path, ("word", "tags", "relations")[: 2 + relations], words, *columns)
    return len(words)


def words(builds, target):
    """words in dev | LAS | parse --lexicon | build --lexicon | gain | gain with relations too"""
    dev, test = (read_treebank(treebank(target, part)) for part in ("dev", "test"))
    folder, model = build_folder(builds, target), model_of(builds, target)
    tags, both = builds / f"{target}-tags.tsv", builds / f"{target}-relations.tsv"
    known = write_checked_words(folder, dev, tags, False)
    write_checked_words(folder, dev, both, True)
    rebuilt = Model.load(build_folder(builds, target, "-words", lexicon=tags) / "parser.model")
    before, after = las(model, test), las(rebuilt, test)
    bound = las(replace(model, word_list=read_word_lists(tags)), test)
    with_relations = las(replace(rebuilt, word_list=read_word_lists(both)), test)
    return known, before, bound, after, after - before, with_relations - before


def sentences(builds, target):
    """queued words | LAS | 100 queued sentences | as many words at random | gain over random"""
    dev, test = (read_treebank(treebank(target, part)) for part in ("dev", "test"))
    model = model_of(builds, target)
    parsed = model.annotate(Treebank.of(dev.text))
    queued = dev.take(choose_sentences(parsed.treebank, confidence(parsed)))
    chance = []
    for seed in range(DRAWS):
        order = np.random.default_rng(seed).permutation(len(dev))
        drawn = order[: np.searchsorted(np.cumsum(dev.lengths[order]), queued.size) + 1]
        chance.append(las(adapt(model, dev.take(drawn)), test))
    ours = las(adapt(model, queued), test)
    return queued.size, las(model, test), ours, np.mean(chance), ours - np.mean(chance)


def calibrate(builds, targets) -> None:
    """Print the weights for projector/draft/confidence.py, fitted on the dev files with equal weight."""
    parts = [parse_and_check(model_of(builds, t), read_treebank(treebank(t, "dev"))) for t in targets]
    x = np.concatenate(
        [np.stack(list(confidence_features(parsed).values()), 1) for parsed, _ in parts]
    ).astype(float)
    y = np.concatenate([right for _, right in parts])
    importance = np.concatenate([np.full(len(right), 1 / len(right)) for _, right in parts])
    weights = np.zeros(x.shape[1])
    for _ in range(10):  # Newton's method
        p = sigmoid(x @ weights)
        weights += np.linalg.solve((x.T * (importance * p * (1 - p))) @ x, x.T @ (importance * (y - p)))
    print(
        json.dumps(
            dict(zip(confidence_features(parts[0][0]), weights.round(2).tolist(), strict=True)), indent=4
        )
    )


def main() -> None:
    suites = {suite.__name__: suite for suite in (valid, confident, words, sentences)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="+", choices=[*suites, "calibrate"])
    parser.add_argument("--builds", type=Path, help="keep and reuse a folder per target here")
    parser.add_argument("--targets", nargs="+", choices=PAIRS, default=list(PAIRS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        builds = options.builds or Path(scratch)
        for name in options.suites:
            if name == "calibrate":
                calibrate(builds, options.targets)
                continue
            row(["target", suites[name].__doc__])
            results = []
            for target in options.targets:
                results.append(suites[name](builds, target))
                row([target, *results[-1]])
            row(["mean", *np.mean(results, 0)])


if __name__ == "__main__":
    main()
