"""Pairing the verses of two texts, with an account of all that was merged, repaired and left out."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from corpora.bible import versification
from corpora.bible.similarity import group_scores, learn_similarity
from corpora.bible.versification import is_paired
from corpora.errors import InputError
from corpora.formats.references import span_label
from corpora.limits import MAX_PAIR
from corpora.ragged import Array, offsets_of, ranges
from corpora.text import Bitext, Text
from corpora.tokenize.document import Document

# Why a group of verses makes no pair; the first stands for one that does.
REASONS = ("", "only in the source", "only in the target", "empty side", "too long", "no translation found")
_KEPT, _SOURCE_ONLY, _TARGET_ONLY, _EMPTY, _TOO_LONG, _UNRELATED = range(len(REASONS))
_MIN_EVIDENCE = 50  # pairs; with fewer, the numbers are trusted
_MIN_FIT = 0.7  # the mean score below which the texts tell too little about each other


@dataclass(frozen=True, eq=False)
class Pairing:
    """The verse pairs of two documents, where their words came from, and a report for the user."""

    bitext: Bitext
    source_words: Array  # for each word of the bitext, its index among the words of its document
    target_words: Array
    source_verses: list[tuple[int, ...]]  # for each pair, its rows in the document
    target_verses: list[tuple[int, ...]]
    labels: list[str]  # in the target's numbering
    report: dict[str, Any]  # JSON data; docs/formats.md lists its keys

    def summary(self) -> list[str]:
        """A line of counts, and a line for each warning."""
        counts = self.report["counts"]
        parts = [f"{counts[name]:,} {name}" for name in ("pairs", "merged", "repaired") if counts[name]]
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.report["reasons"].items())
        return [", ".join(parts) + (f"; left out: {reasons}" if reasons else ""), *self.report["warnings"]]


@dataclass(frozen=True, eq=False)
class _Side:
    """A document's verses in the order of their numbers."""

    document: Document
    rows: Array
    numbers: Array

    def label(self, start: int, count: int) -> str | None:
        keys = self.document.keys
        return span_label(keys[self.rows[start]], keys[self.rows[start + count - 1]]) if count else None

    def sizes(self, starts: Array, counts: Array) -> Array:
        ends = offsets_of(self.document.text.lengths[self.rows])
        return ends[starts + counts] - ends[starts]

    def gather(self, starts: Array, counts: Array) -> tuple[Text, Array, list[tuple[int, ...]]]:
        """A row for each run of verses, the indices of its words, and its verses."""
        rows, bounds = self.rows[ranges(starts, counts)], offsets_of(counts)
        offsets, words = self.document.text.select(rows)
        listed = tuple(rows.tolist())
        verses = [listed[start:end] for start, end in pairwise(bounds.tolist())]
        return Text(offsets[bounds], self.document.text.words[words]), words, verses


def pair(source: Document, target: Document, repair: bool = True, keep_unrelated: bool = False) -> Pairing:
    """Pair the verses of two documents by key, or else line by line.

    With `repair`, verses that fit badly as numbered are paired anew by their content. Lines are never
    shifted: a run of lines that do not translate each other gets a warning, and is left out unless
    `keep_unrelated`.
    """
    sides, is_bible = _sides(source, target)
    numbered, chapters = versification.group_by_number(sides[0].numbers, sides[1].numbers)
    if not is_paired(numbered).any():
        examples = f"its first is {target.keys[0]}, the other's {source.keys[0]}"
        problem = f"shares no verse with {source.path} ({examples}); give texts that overlap"
        raise InputError(problem, target.path)
    groups, reasons, warnings = numbered, _reasons(sides, numbered, numbered), []
    if repair and len(_one_to_one(numbered, reasons)) >= _MIN_EVIDENCE:
        if examined := _check_against_text(sides, numbered, reasons, chapters if is_bible else None):
            groups, reasons = examined
        else:
            warnings.append(f"{source.path} and {target.path} do not look like translations of each other")
    if not is_bible and (unrelated := reasons == _UNRELATED).any():
        first = sides[1].label(groups[unrelated][0, 2], 1)
        warnings.append(
            f"{unrelated.sum():,} lines of {target.path}, from about line {first}, do not look like "
            f"translations of those in {source.path}; look there for a missing or extra line"
        )
        if keep_unrelated:
            reasons = np.where(unrelated, _KEPT, reasons)
    kept = groups[reasons == _KEPT]
    if not len(kept):
        problem = f"has no pair with 1 to {MAX_PAIR} words on each side; give a verse or a sentence per line"
        raise InputError(problem, target.path)
    if source.texts == target.texts:
        warnings.append(f"{source.path} and {target.path} hold the same text")
    left, source_words, source_verses = sides[0].gather(kept[:, 0], kept[:, 1])
    right, target_words, target_verses = sides[1].gather(kept[:, 2], kept[:, 3])
    keys = target.keys
    labels = [keys[v[0]] if len(v) == 1 else span_label(keys[v[0]], keys[v[-1]]) for v in target_verses]
    report = _report(sides, groups, reasons, is_bible)
    if suspects := report["suspect_chapters"]:
        named = ", ".join(suspects[:5]) + (f" and {len(suspects) - 5} more" if len(suspects) > 5 else "")
        warnings.append(f"{target.path} has passages in {named} that match nothing in {source.path}")
    report["warnings"] = warnings
    bitext = Bitext(left, right)
    return Pairing(bitext, source_words, target_words, source_verses, target_verses, labels, report)


def _sides(source: Document, target: Document) -> tuple[list[_Side], bool]:
    """Both texts on one scale of numbers, and whether those are chapters and verses."""
    keyed = source.verses.keyed and target.verses.keyed
    references = versification.verse_numbers(source.keys, target.keys) if keyed else None
    if references:
        numbers = references
    elif keyed:
        places = {key: i for i, key in enumerate(dict.fromkeys([*target.keys, *source.keys]))}
        numbers = [np.array([(places[key],) * 2 for key in text.keys]) for text in (source, target)]
    else:
        _check_line_counts(source, target)
        numbers = [np.arange(len(text.keys)).repeat(2).reshape(-1, 2) for text in (source, target)]
    orders = [np.argsort(number[:, 0], kind="stable") for number in numbers]
    sides = zip((source, target), orders, numbers, strict=True)
    return [_Side(text, order, number[order]) for text, order, number in sides], bool(references)


def _check_line_counts(source: Document, target: Document) -> None:
    common = min(len(source.keys), len(target.keys))
    if any(source.texts[common:]) or any(target.texts[common:]):  # blank lines at the end do no harm
        first, second = (
            f"{len(d.keys)} {'verses with keys' if d.verses.keyed else 'lines'}" for d in (target, source)
        )
        problem = f"has {first}, but {source.path} has {second}; texts without keys must match line for line"
        raise InputError(problem, target.path)


def _one_to_one(groups: Array, reasons: Array) -> Array:
    """The source and target verse of each kept group that has just one of each."""
    return groups[(reasons == _KEPT) & (groups[:, 1] * groups[:, 3] == 1), ::2]


def _check_against_text(
    sides: list[_Side], numbered: Array, reasons: Array, chapters: Array | None
) -> tuple[Array, Array] | None:
    """The groups that the text supports and their reasons; None if the text tells too little."""
    source, target = (side.document.text.take(side.rows) for side in sides)
    groups, pairs = numbered, _one_to_one(numbered, reasons)
    for _ in range(3):
        model = learn_similarity(source, target, pairs)
        if chapters is None:
            break
        groups = versification.repair_groups(model, numbered, chapters)
        reasons = _reasons(sides, groups, numbered)
        # If many of the pairs that taught the model were wrong, it learns again from the better ones.
        taught, pairs = pairs, _one_to_one(groups, reasons)
        if len(pairs) < _MIN_EVIDENCE or np.isin(taught @ (1 << 32, 1), pairs @ (1 << 32, 1)).mean() > 0.8:
            break
    fit = group_scores(model, groups)
    if np.maximum(fit, -1).sum() < _MIN_FIT * is_paired(numbered).sum():
        return None
    if chapters is None:
        unrelated = versification.unrelated_runs(fit)
    else:
        unrelated = versification.chance_pairs(groups, fit, reasons == _UNRELATED, sides[1].numbers)
    return groups, np.where(unrelated & (reasons == _KEPT), _UNRELATED, reasons)


def _reasons(sides: list[_Side], groups: Array, numbered: Array) -> Array:
    """Why each group is left out, as an index into `REASONS`."""
    sizes = np.stack([side.sizes(groups[:, 2 * k], groups[:, 2 * k + 1]) for k, side in enumerate(sides)])
    # Whether each verse's number has a partner.
    source, target = (np.append(np.repeat(is_paired(numbered), numbered[:, k]), False) for k in (1, 3))
    cases = {
        _SOURCE_ONLY: (groups[:, 3] == 0) & ~source[groups[:, 0]],
        _TARGET_ONLY: (groups[:, 1] == 0) & ~target[groups[:, 2]],
        _TOO_LONG: sizes.max(0) > MAX_PAIR,
        _UNRELATED: ~is_paired(groups),
        _EMPTY: sizes.min(0) == 0,
    }
    return np.select(list(cases.values()), list(cases), _KEPT)


def _report(sides: list[_Side], groups: Array, reasons: Array, is_bible: bool) -> dict[str, Any]:
    source, target = sides
    kept = groups[reasons == _KEPT]
    merged = kept[:, 1] + kept[:, 3] > 2
    shifts = target.numbers[kept[:, 2], 0] - source.numbers[kept[:, 0], 0]
    ends = kept[:, ::2] + kept[:, 1::2] - 1
    shifts[source.numbers[ends[:, 0], 1] == target.numbers[ends[:, 1], 1]] = 0  # a range, and no shift

    def entries(part: Array, kinds: Array, chosen: Array) -> list[tuple[int, dict[str, Any]]]:
        """An entry for each run of chosen groups of one kind, with that kind."""
        bounds = np.flatnonzero(np.diff(kinds) | np.diff(chosen)) + 1
        found = []
        for start, end in pairwise([0, *bounds.tolist(), len(part)]):
            if chosen[start]:
                a, b = int(part[start:end, 1].sum()), int(part[start:end, 3].sum())
                names = {"source": source.label(part[start, 0], a), "target": target.label(part[start, 2], b)}
                found.append((int(kinds[start]), names | {"verses": max(a, b)}))
        return found

    left_out: list[dict[str, Any]] = [
        entry | {"reason": REASONS[kind]} for kind, entry in entries(groups, reasons, reasons != _KEPT)
    ]
    totals: Counter[str] = Counter()
    for entry in left_out:
        totals[entry["reason"]] += entry["verses"]
    doubted = ranges(*groups[(reasons == _UNRELATED) & is_bible, 2:].T)
    chapters = (target.document.keys[row].partition(":")[0] for row in target.rows[doubted])
    documents = source.document, target.document
    return {
        "counts": {
            "source_verses": len(source.rows),
            "target_verses": len(target.rows),
            "pairs": len(kept),
            "merged": int(merged.sum()),
            "repaired": int((shifts != 0).sum()),
            "left_out": totals.total(),
        },
        "reasons": dict(totals),
        "merged": [entry for _, entry in entries(kept, np.arange(len(kept)) * merged, merged)],
        "repaired": [entry for _, entry in entries(kept, shifts, shifts != 0)],
        "left_out": left_out,
        "suspect_chapters": [chapter for chapter, verses in groupby(chapters) if len(list(verses)) >= 3],
        "notes": [f"{text.path}: {line}" for text in documents for line in text.verses.warnings],
    }
