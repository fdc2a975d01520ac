"""TMX translation memories."""

import re
from xml.etree.ElementTree import Element

from corpora.errors import InputError
from corpora.formats.reading import Omission, Reason
from corpora.formats.xml_tree import events
from corpora.io.files import PathLike

_CODES = {"bpt", "ept", "ph", "it", "ut"}  # these hold the markup of the translated document


def read_tmx(root: Element, column: int, path: PathLike) -> tuple[list[str], list[Omission]]:
    """Each unit's text in the source language (`column` 0) or the target language (1), and what is left out.

    The source is the header's `srclang`, or else the first language.
    """
    names = {name: name for name in map(_language, root.iter("tuv"))}
    if len(set(map(_primary, names))) > 1:  # en-US and en-GB are then one language
        names = {name: _primary(name) for name in names}
    languages = list(dict.fromkeys(names.values()))
    if len(languages) != 2:
        raise InputError(f"holds {len(languages)} languages ({', '.join(languages)}); export just two", path)
    named = next((header.get("srclang", "") for header in root.iter("header")), "").lower()
    wanted = sorted(languages, key=lambda language: language not in (named, _primary(named)))[column]
    texts, left_out = [], []
    for number, unit in enumerate(root.iter("tu"), 1):
        variants = [_segment(tuv) for tuv in unit.iter("tuv") if names[_language(tuv)] == wanted]
        (text, codes), *others = variants or [("", "")]
        texts.append(text)
        rest = [(codes, Reason.MARKUP), *((" ".join(other), Reason.REPEATED_LANGUAGE) for other in others)]
        rest += [(note.text or "", Reason.NOTE) for note in unit.iter("note")]
        left_out += [Omission(f"unit {number}", cut.strip(), reason) for cut, reason in rest if cut.strip()]
    return texts, left_out


def _language(tuv: Element) -> str:
    return (tuv.get("{http://www.w3.org/XML/1998/namespace}lang") or tuv.get("lang") or "?").strip().lower()


def _primary(language: str) -> str:
    return re.split("[-_]", language)[0]


def _segment(tuv: Element) -> tuple[str, str]:
    """The text of one language in a unit, and the content of its codes."""
    text: list[str] = []
    codes: list[str] = []
    depth = 0
    for segment in tuv.findall("seg"):
        for element, opens in events(segment):
            depth += (element.tag in _CODES) * (1 if opens else -1)
            (codes if depth else text).append((element.text if opens else element.tail) or "")
        text.append(" ")
    return " ".join("".join(text).split()), "".join(codes)
