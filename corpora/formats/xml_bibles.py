"""Bibles in XML: CES, OSIS and USX."""

import re
from collections.abc import Callable
from itertools import pairwise
from xml.etree.ElementTree import Element

from corpora.errors import InputError
from corpora.formats import markers
from corpora.formats.reading import Passage, Reading, Reason
from corpora.formats.references import parse_reference, span_label, split_verse_number
from corpora.formats.xml_tree import events
from corpora.io.files import PathLike

# The elements that hold no verse text.
_NOT_TEXT = (
    dict.fromkeys(["title", "head", "speaker"], Reason.HEADING)
    | dict.fromkeys(["note", "figure", "sidebar", "index"], Reason.NOTE)
    | dict.fromkeys(["header", "cesHeader", "book"], Reason.COMMENT)
    | {"rdg": Reason.VARIANT}
)
_STYLES = markers.OTHER_PARAGRAPHS | markers.OTHER_SPANS
_FRONT_MATTER = {"introduction", "preface", "front", "back", "titlePage", "colophon", "glossary"}
_BLOCKS = {"p", "para", "l", "lg", "lb", "cell", "row", "item", "div", "optbreak", "s"}
_END = ""  # in place of a reference: no verse is open from here on


def read_xml(root: Element, path: PathLike) -> Reading:
    """Read the verses of a CES, OSIS or USX document. Its root element tells which it is."""
    readers = {"cesDoc": _ces, "osis": _osis, "usx": _usx}
    if root.tag not in readers:
        raise InputError(f"is XML of an unknown kind (<{root.tag}>); give CES, OSIS, USX or TMX", path)
    return readers[root.tag](root)


def _verses(
    root: Element, reference_of: Callable[[Element], str | None], outside: Reason = Reason.OUTSIDE
) -> Reading:
    """The text after each element that has a reference, up to its end tag or, for a milestone, the next."""
    passages: list[Passage] = []

    def start(place: str, reason: Reason | None, part: str = "") -> Passage:
        passages.append(Passage(place, reason, part))
        return passages[-1]

    gap = "before the first verse"
    current = verse = start(gap, outside)
    omitted = container = None
    for element, opens in events(root):
        if opens and (reference := reference_of(element)) is not None:
            if omitted is not None and current.reason is Reason.NOTE:
                current.reason = Reason.UNCLOSED
            if reference == _END:
                verse = start(gap, outside)
            else:
                found = parse_reference(reference)
                verse = start(found[0], None, found[1]) if found else start(reference, Reason.BAD_KEY)
                gap = f"after {verse.place}"
            current, omitted = verse, None
            container = element if len(element) or element.text else None
        if opens and omitted is None and (reason := _omission_reason(element)):
            current, omitted = start(verse.place, reason), element
        if not opens and element is omitted:
            current, omitted = verse, None
        if not opens and element is container:
            current = verse = start(gap, outside)
        text = (element.text if opens else element.tail) or ""
        current.pieces.append(" " + text if element.tag in _BLOCKS else text)
    return Reading.of(passages)


def _omission_reason(element: Element) -> Reason | None:
    """Why an element is no verse text; None if it is."""
    if element.tag == "div" and element.get("type") in _FRONT_MATTER:
        return Reason.INTRODUCTION
    style = element.get("style")
    reason = _NOT_TEXT.get(element.tag) or (_STYLES.get(markers.base_name(style)) if style else None)
    return Reason.UNCLOSED if reason and element.get("closed") == "false" else reason


def _ces(root: Element) -> Reading:
    def reference_of(element: Element) -> str | None:
        if element.tag != "seg" or "id" not in element.attrib:
            return None
        return element.attrib["id"].strip().removeprefix("b.")

    return _verses(root, reference_of)


def _osis(root: Element) -> Reading:
    def reference_of(element: Element) -> str | None:
        if element.tag not in ("verse", "chapter"):
            return None
        ids = re.findall(r"[^\s-]+", element.get("osisID") or element.get("sID") or "")
        if element.tag == "chapter" or "eID" in element.attrib or not ids:
            return _END
        first, last = (_osis_reference(name) for name in (ids[0], ids[-1]))
        start, end = parse_reference(first), parse_reference(last)
        if start and end and start[0] != end[0] and parse_reference(span := span_label(start[0], end[0])):
            return span
        return first

    _write_out_quotes(root)
    _mark_variants(root)
    return _verses(root, reference_of)


def _osis_reference(name: str) -> str:
    """Gen.1.4b for "KJV:Gen.1.4!b", which names a work and a part."""
    verse, _, part = name.rpartition(":")[2].partition("!")
    return verse + part if parse_reference(verse + part) and part.isalpha() else verse


def _write_out_quotes(root: Element) -> None:
    """Put the quotation marks that OSIS keeps in attributes into the text."""
    for element in root.iter():
        if (mark := element.get("marker")) and (element.tag == "q" or element.get("type") == "cQuote"):
            if len(element) or element.text:  # a container has its mark at both ends
                element.tail = mark + (element.tail or "")
            element.text = mark + (element.text or "")


def _mark_variants(root: Element) -> None:
    """Of alternative readings keep the first, and rename the others to `rdg`."""
    variants = [element for element in root.iter("seg") if element.get("type") == "x-variant"]
    first = min((element.get("subType", "") for element in variants), default="")
    others = [element for element in variants if element.get("subType", "") != first]
    if variants and not first:  # without numbers, alternatives stand side by side
        members = set(variants)
        neighbours = (two for parent in root.iter() for two in pairwise(parent) if members.issuperset(two))
        others = [right for left, right in neighbours if not (left.tail or "").strip()]
    for element in others:
        element.tag = "rdg"


def _usx(root: Element) -> Reading:
    place = {"book": "", "chapter": "1"}

    def reference_of(element: Element) -> str | None:
        if element.tag == "verse" and "number" in element.attrib:
            number, rest = split_verse_number(element.attrib["number"])
            return f"{place['book']} {place['chapter']}:{number}{rest.strip()}"
        if element.tag in place:
            place[element.tag] = element.get("code") or element.get("number") or place[element.tag]
        return _END if element.tag in ("book", "chapter", "verse") else None

    is_peripheral = all(markers.PERIPHERALS.fullmatch(book.get("code", "")) for book in root.iter("book"))
    return _verses(root, reference_of, Reason.INTRODUCTION if is_peripheral else Reason.OUTSIDE)
