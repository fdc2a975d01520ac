"""Reading and writing grammar.toml."""

import json
import tomllib
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from corpora.errors import InputError
from corpora.io.files import PathLike, read_text
from corpora.spelling import bare, fold
from corpora.tokenize.marks import clean
from projector.evidence.grammar import AFTER, BEFORE, PARTICLES, SIDE_NAMES, STATED, Grammar
from projector.ud.labels import HEAD_FIRST, RELATIONS

ORDERED_RELATIONS = tuple(r for r in RELATIONS if r not in ("root", "punct", "dep", "goeswith"))
_SIDES = {name: side for side, name in SIDE_NAMES.items()}
_TABLES = {
    "order": 'a dependent stands "before" or "after" its head, or on "either" side',
    "clitics": "written joined, but annotated as words of their own",
    "function_words": "those of the source that the language has no word for",
    "particles": "its own function words that the source has no word for, by relation and side",
}
_HEADER = "# What the build believes of the language. Keep the lines that you are sure of, and use --grammar."


def read_grammar(path: PathLike, encoding: str = "utf-8") -> Grammar:
    """Read the grammar that a linguist states. Every table and every line is optional."""
    try:
        return _grammar(tomllib.loads(clean(read_text(path, encoding))))
    except tomllib.TOMLDecodeError as error:
        remedy = 'write lines such as obj = "before", with straight quotes, under [order]'
        raise InputError(f"is not valid TOML: {error}; {remedy}", path) from None
    except ValueError as error:
        raise InputError(str(error), path) from None


def _grammar(content: dict[str, Any]) -> Grammar:
    tables = _table(content, "the file", _TABLES)
    order = _table(tables.get("order", {}), "[order]", ORDERED_RELATIONS)
    sides = {relation: _side(relation, value) for relation, value in order.items()}
    clitics = _table(tables.get("clitics", {}), "[clitics]", ("prefixes", "suffixes"))
    # Linguists mark the joint of a clitic with a hyphen or an equals sign.
    lists: dict[str, Any] = {key: [bare(w.strip("-=")) for w in _words(key, v)] for key, v in clitics.items()}
    for key, value in _table(tables.get("function_words", {}), "[function_words]", ("absent",)).items():
        lists[key] = _words(key, value)
    keys = [*sides, *lists]
    if "particles" in tables:
        lists["particles"] = []
        for relation, by_side in _table(tables["particles"], "[particles]", PARTICLES).items():
            for side, words in _table(by_side, f"particles.{relation}", ("before", "after")).items():
                keys.append(key := f"{relation}.{side}")
                lists["particles"] += [(word, relation, _SIDES[side]) for word in _words(key, words)]
                if sides.get(relation, 0) * _SIDES[side] < 0:
                    raise ValueError(f'{key} goes against [order]; write {relation} = "either" there')
    return Grammar(sides, **lists, evidence=dict.fromkeys(keys, STATED))


def _table(table: Any, name: str, keys: Collection[str]) -> dict[str, Any]:
    """A table whose keys are all among `keys`, in any letter case."""
    if not isinstance(table, dict):
        raise ValueError(f"{name} must be a table with keys such as {next(iter(keys))}; see docs/grammar.md")
    for key in table:
        if key.lower() not in keys:
            near = get_close_matches(key.lower(), keys, 1)
            remedy = f"did you mean {near[0]}?" if near else f"choose from {', '.join(keys)}"
            raise ValueError(f"{name} has no key {key}; {remedy}")
    return {key.lower(): value for key, value in table.items()}


def _side(relation: str, value: Any) -> int:
    if not isinstance(value, str) or (side := _SIDES.get(value.strip().lower())) is None:
        raise ValueError(f'{relation} = {value!r} names no side; write "before", "after" or "either"')
    if relation in HEAD_FIRST and side == BEFORE:
        raise ValueError(f'UD puts {relation} after its head in every language; write "after", or delete it')
    return side


def _words(key: str, value: Any) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(word, str) and word.strip("-= ") for word in value):
        raise ValueError(f'{key} must be a list of words; write it as in {key} = ["a", "b"]')
    return [fold(word.strip()) for word in value]


def grammar_lines(grammar: Grammar) -> Iterator[tuple[str, str, Any, str]]:
    """The table, key, value and evidence of each line of grammar.toml."""
    tables: dict[str, dict[str, Any]] = {
        "order": {r: SIDE_NAMES[side] for r, side in sorted(grammar.order.items()) if r in ORDERED_RELATIONS},
        "clitics": {"prefixes": grammar.prefixes or [], "suffixes": grammar.suffixes or []},
        "function_words": {"absent": grammar.absent or []},
        "particles": {},
    }
    for word, relation, side in grammar.particles or ():
        tables["particles"].setdefault(f"{relation}.{'after' if side == AFTER else 'before'}", []).append(
            word
        )
    for table, entries in tables.items():
        yield from ((table, key, value, grammar.evidence.get(key, "")) for key, value in entries.items())


def format_grammar(grammar: Grammar) -> str:
    """The text of grammar.toml, with the evidence for each line in a comment."""
    tables = {name: [f"\n[{name}]  # {remark}"] for name, remark in _TABLES.items()}
    for table, key, value, evidence in grammar_lines(grammar):
        line = f"{key} = {json.dumps(value, ensure_ascii=False)}"
        tables[table].append(f"{line:<22}  # {evidence}" if evidence else line)
    return "\n".join([_HEADER, *(line for lines in tables.values() for line in lines), ""])
