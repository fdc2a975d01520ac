"""Reading the word lists of `--lexicon`, as people and spreadsheets save them."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import reduce
from operator import or_

from aligners.dictionary import HEADER as DICTIONARY_HEADER
from corpora.errors import InputError
from corpora.formats.sheet import read_sheet
from corpora.io.files import PathLike
from corpora.spelling import fold, nfc
from projector.evidence.word_list import Entries, WordList
from projector.ud.labels import RELATIONS, UPOS, universal

COLUMNS = ("word", "tags", "gloss", "relations")
BANNED = "(banned)"
_HEADINGS = {
    **dict.fromkeys(("word", "words", "form"), "word"),
    **dict.fromkeys(("tags", "tag", "upos", "pos", "allowed tags"), "tags"),
    **dict.fromkeys(("gloss", "glosses", "translation"), "gloss"),
    **dict.fromkeys(("relations", "relation", "deprel"), "relations"),
}
_TITLE_ROWS = 5  # a sheet may have a title above its header
_LABEL = re.compile(r"[^\s,;|/]+")
_RELATION = re.compile(r"[a-z]+(:[a-z]+)?")


def read_word_lists(paths: PathLike | Sequence[PathLike] | None, encoding: str = "utf-8") -> WordList:
    """One list from any number of files. Where two differ on a word, the later one is right."""
    paths = paths or []
    files = paths if isinstance(paths, Sequence) and not isinstance(paths, str) else [paths]
    return reduce(or_, (_read(path, encoding) for path in files), WordList())


def _records(path: PathLike, encoding: str) -> list[tuple[int, dict[str, str]]]:
    """Each row by column. Without a header the columns are `COLUMNS`; under one, all others are notes."""
    columns: Sequence[str] = COLUMNS
    records: list[tuple[int, dict[str, str]]] = []
    for number, (line, cells) in enumerate(read_sheet(path, encoding)):
        if tuple(cells[:4]) == DICTIONARY_HEADER[:4]:
            raise InputError("is the aligner's dictionary, not a word list; give an edited words.tsv", path)
        headings = [_HEADINGS.get(cell.lower(), "") for cell in cells]
        is_header = "word" in headings and len(set(headings) - {""}) > 1
        if is_header and (number < _TITLE_ROWS or headings == columns):
            records, columns = records if headings == columns else [], headings
        else:
            records.append((line, dict.fromkeys(COLUMNS, "") | dict(zip(columns, cells, strict=False))))
    return records


def _read(path: PathLike, encoding: str) -> WordList:
    words = WordList()
    for line, record in _records(path, encoding):
        try:
            _add(words, fold(record["word"]), record)
        except ValueError as error:
            raise InputError(str(error), path, line) from None
    if words == WordList():
        raise InputError("holds no entries; write a word, a tab and its tags on each line", path)
    return words


def _add(words: WordList, word: str, record: dict[str, str]) -> None:
    tags, relations = (
        [label for label in _LABEL.findall(record[c]) if label != "_"] for c in ("tags", "relations")
    )
    if word == BANNED:
        labels = [_relation(label) if label.islower() else _tag(label) for label in tags]
        words.banned.extend([*labels, *map(_relation, relations)])
        if needed := {"PUNCT", "punct", "root"} & set(words.banned):
            raise ValueError(f"UD cannot do without {min(needed)}; take it off the banned labels")
    elif word:
        if not (tags or relations or record["gloss"]) and set(word.upper().split()[1:]) & set(UPOS):
            raise ValueError("a word and its tags are in one cell; put a tab between them")
        _extend(words.tags, word, list(map(_tag, tags)))
        _extend(words.relations, word, list(map(_relation, relations)))
        if record["gloss"]:
            words.glosses.setdefault(word, nfc(" ".join(record["gloss"].split())))
    elif tags or relations:
        raise ValueError("has labels but no word; fill in the word, or delete the row")


def _extend(entries: Entries, word: str, labels: list[str]) -> None:
    """A word in several rows may have the labels of each."""
    if labels:
        entries[word] = list(dict.fromkeys(entries.get(word, []) + labels))


def _tag(label: str) -> str:
    if label.upper() not in UPOS:
        raise ValueError(f"{label} is no UD tag; choose from {', '.join(UPOS)}")
    return label.upper()


def _relation(label: str) -> str:
    label = label.lower()
    if universal(label) not in RELATIONS or not _RELATION.fullmatch(label):
        nearest = get_close_matches(label, RELATIONS, 1, 0)[0]
        raise ValueError(f"{label} is no UD relation; write one such as {nearest}, and tags in capitals")
    return label
