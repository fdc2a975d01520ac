"""The `projector check` command."""

import json
import textwrap
import unicodedata
from collections.abc import Iterator
from typing import Annotated, Any

from typer import Option

from projector.cli import common

_SHOWN = 8  # entries of each list, unless --all
_RARE = 5  # a letter seen fewer times may be a typing error


def check(
    target: Annotated[str, Option(metavar="TEXT", help="The text in the new language.")],
    sources: common.Sources = None,
    letters: common.Letters = "",
    punctuation: common.Punctuation = "",
    everything: Annotated[bool, Option("--all", help="List every merge, repair and omission.")] = False,
    as_json: common.Json = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Show how the texts would be read, tokenised and paired, before any training."""
    from corpora.io.files import STANDARD_STREAM, write_text
    from projector.api.check import check

    found = check(sources or [], target, letters=letters, punctuation=punctuation, encoding=encoding)
    shown = None if everything else _SHOWN
    lines = [json.dumps(found, indent=1, ensure_ascii=False)] if as_json else _lines(found, shown)
    write_text(STANDARD_STREAM, "\n".join(lines) + "\n")


def _lines(found: dict[str, Any], shown: int | None) -> Iterator[str]:
    yield from _text("Target", found["target"], shown)
    yield from _inventory(found["target"]["characters"], shown)
    for source in found["sources"]:
        match = source["treebank"]
        yield ""
        yield from _text("Source", source["text"], shown)
        yield f"  its treebank ({match['words']:,} words) knows {match['known_percent']}% of these words"
        yield f"  most frequent unknown: {' '.join(match['frequent_unknown']) or 'none'}"
        yield from _pairing(source["pairing"], shown)
    yield ""
    yield from [f"Warning: {warning}" for warning in found["warnings"]] or ["No warnings."]


def _text(role: str, text: dict[str, Any], shown: int | None) -> Iterator[str]:
    yield f"{role} {text['path']} ({text['format']})"
    units = "verses", "sentences", "words", "distinct_words"
    yield "  " + ", ".join(f"{text[unit]:,} {unit.replace('_', ' ')}" for unit in units)
    if text["unspaced"]:
        yield "  spaces do not part its words, so each character or phrase counts as a word here"
    for verse in text["preview"]:
        yield f"  {verse['key']}: {' | '.join(verse['words'][:40])}"
    for reason, count in text["reasons"].items():
        yield f"  {count:,} not read as text: {reason}"
        if shown is None:
            yield from (f"    {e['place']}: {e['text']}" for e in text["left_out"] if e["reason"] == reason)


def _inventory(characters: list[dict[str, Any]], shown: int | None) -> Iterator[str]:
    def line(title: str, items: list[str]) -> list[str]:
        rest = [f"and {len(items) - 15 * shown:,} more"] if shown and len(items) > 15 * shown else []
        text = "  ".join(items[: shown and 15 * shown] + rest)
        return textwrap.wrap(text, 100, initial_indent=f"  {title}: ", subsequent_indent="    ")

    def visible(character: str) -> str:
        category = unicodedata.category(character)[0]
        return {"M": "◌" + character, "C": f"U+{ord(character):04X}"}.get(category, character)

    marks = [c for c in characters if "in_words" in c]
    letters = sorted((c["character"], c["count"]) for c in characters if "in_words" not in c)
    yield from line("letters", [visible(letter) for letter, count in letters if count >= _RARE])
    yield from line("rare letters", [visible(letter) for letter, count in letters if count < _RARE])
    inside, outside = [], []
    for mark in marks:
        character, count = visible(mark["character"]), mark["count"]
        if mark["in_words"]:
            inside.append(f"{character}\xa0({mark['in_words']:,}\xa0of\xa0{count:,})")
        else:
            outside.append(f"{character}\xa0({count:,})")
    yield from line("marks kept in words", inside)
    yield from line("punctuation", outside)


def _pairing(report: dict[str, Any], shown: int | None) -> Iterator[str]:
    counts = report["counts"]
    yield f"  {counts['pairs']:,} pairs with the target"
    sections = {f"{counts[name]:,} {name}": report[name] for name in ("merged", "repaired") if counts[name]}
    for reason, count in report["reasons"].items():
        sections[f"{count:,} left out, {reason}"] = [e for e in report["left_out"] if e["reason"] == reason]
    for title, entries in sections.items():
        yield f"  {title} (source / target):"
        # The longest runs matter most.
        listed = entries if shown is None else sorted(entries, key=lambda entry: -entry["verses"])[:shown]
        yield from (f"    {entry['source'] or '-'} / {entry['target'] or '-'}" for entry in listed)
        if len(listed) < len(entries):
            yield f"    and {len(entries) - len(listed):,} more; see --all"
    if report["suspect_chapters"]:
        yield f"  suspect chapters of the target: {', '.join(report['suspect_chapters'])}"
