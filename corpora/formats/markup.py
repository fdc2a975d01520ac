"""Marked-up texts: CES, OSIS, USX and TMX, and USFM by way of the USX tree that usfmtc makes of it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from io import StringIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from corpora.errors import InputError
from corpora.files import PathLike
from corpora.references import parse_reference, span_label

Rows = list[tuple[str, str]]

_ASIDES = {"note", "title", "head", "figure", "sidebar", "header", "speaker", "rdg", "book", "index"}
# USFM's headings, titles, introductions, remarks, and references or numbers set inside the text.
_ASIDE_STYLES = re.compile(
    r"(?:s|sr|sp|sd|ms|mr|mte?|r|rq|d|qa|cl|cd|c[ap]|v[ap]|rem|h|toca?|i(?!t$)\w+|fm|lit|xt)\d?"
)
_BLOCKS = {"p", "para", "l", "lg", "lb", "cell", "row", "item", "div", "optbreak", "s"}
_TMX_CODES = {"bpt", "ept", "ph", "it", "ut"}
_END = ""  # in place of a key: no verse is open from here on


def parse_xml(data: bytes | str, path: PathLike) -> Element:
    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException:
        raise InputError("declares XML entities, which are not read; write them out", path) from None
    except ParseError as error:
        problem = f"is not well-formed XML ({error}); mend it, or name its encoding with --encoding"
        raise InputError(problem, path, error.position[0]) from None
    except (ValueError, LookupError):
        raise InputError(
            "declares an encoding that XML readers lack; name it with --encoding", path
        ) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _events(root: Element) -> Iterator[tuple[Element, bool]]:
    """Each element as it opens (True) and closes. A file may nest deeper than Python recurses."""
    stack = [(root, True)]
    while stack:
        element, opens = event = stack.pop()
        yield event
        if opens:
            stack.append((element, False))
            stack += [(child, True) for child in reversed(element)]


def _verses(root: Element, key_of: Callable[[Element], str | None]) -> Rows:
    """The text after each element that has a key, up to its end tag or, for a milestone, the next key."""
    verses: list[tuple[str, list[str]]] = [(_END, [])]
    aside = container = None
    for element, opens in _events(root):
        if opens and (key := key_of(element)) is not None:
            verses.append((key, []))
            container = element if len(element) or element.text else None
            aside = None  # a note that was never closed ends with its verse
        if (
            opens
            and aside is None
            and (element.tag in _ASIDES or _ASIDE_STYLES.fullmatch(element.get("style", "")))
        ):
            aside = element
        if not opens and element is container:
            verses.append((_END, []))
        if not opens and element is aside:
            aside = None
        if aside is None:
            verses[-1][1].append(
                " " * (element.tag in _BLOCKS) + ((element.text if opens else element.tail) or "")
            )
    return [(key, " ".join("".join(parts).split())) for key, parts in verses if key]


def _key(reference: str, path: PathLike) -> str:
    if key := parse_reference(reference):
        return key
    raise InputError(
        f"has the verse id {reference[:40]!r}, which names no book, chapter and verse; mend it", path
    )


def _ces(root: Element, path: PathLike) -> Rows:
    def key_of(element: Element) -> str | None:
        if element.tag != "seg" or "id" not in element.attrib:
            return None
        return _key(element.attrib["id"].strip().removeprefix("b."), path)

    return _verses(root, key_of)


def _osis(root: Element, path: PathLike) -> Rows:
    def key_of(element: Element) -> str | None:
        if element.tag not in ("verse", "chapter"):
            return None
        ids = re.findall(r"[^\s-]+", element.get("osisID", ""))
        if element.tag == "chapter" or "eID" in element.attrib or not ids:
            return _END
        first, last = (_key(name.rpartition(":")[2].partition("!")[0], path) for name in (ids[0], ids[-1]))
        return parse_reference(span_label(first, last)) or first

    return _verses(root, key_of)


def _usx(root: Element, path: PathLike) -> Rows:
    place = {"book": "", "chapter": "1"}

    def key_of(element: Element) -> str | None:
        if element.tag == "verse" and "number" in element.attrib:
            number = element.attrib["number"].replace(",", "-").rstrip(".")
            return _key(f"{place['book']} {place['chapter']}:{number}", path)
        if element.tag in place:
            place[element.tag] = element.get("code") or element.get("number") or place[element.tag]
        return _END if element.tag in ("book", "chapter", "verse") else None

    return _verses(root, key_of)


def xml_rows(root: Element, path: PathLike) -> Rows:
    readers = {"cesDoc": _ces, "osis": _osis, "usx": _usx}
    if root.tag not in readers:
        raise InputError(f"is XML of an unknown kind (<{root.tag}>); give CES, OSIS, USX or TMX", path)
    return readers[root.tag](root, path)


def usfm_rows(text: str, path: PathLike) -> Rows:
    from usfmtc import USX

    before, *books = re.split(r"(?=\\id\s)", text)
    if "\\v " in before:
        raise InputError("has verses but no \\id line; begin it with the book's code, as in \\id MAT", path)
    rows = []
    for book in books:
        if "\\v" not in book:
            continue  # front matter or a glossary
        try:
            root = USX.fromUsfm(StringIO(book + "\n")).getroot()
        except Exception as error:  # the parser has no error class of its own
            problem = f"is not valid USFM in {book[4:7]} ({type(error).__name__}); check its markers"
            raise InputError(problem, path) from None
        rows += _usx(root, path)
    return rows


def tmx_rows(root: Element, path: PathLike) -> Rows:
    """Source and target of each unit. The source is the header's `srclang`, or else the first language."""
    units = [{_language(tuv): _segment(tuv) for tuv in unit.iter("tuv")} for unit in root.iter("tu")]
    languages = list(Counter(language for unit in units for language in unit))
    if len({_primary(language) for language in languages}) > 1:  # en-US and en-GB are then one language
        units = [{_primary(language): text for language, text in unit.items()} for unit in units]
        languages = list(dict.fromkeys(map(_primary, languages)))
    if len(languages) != 2:
        raise InputError(f"holds {len(languages)} languages ({', '.join(languages)}); export just two", path)
    named = next((header.get("srclang", "") for header in root.iter("header")), "").lower()
    source, target = sorted(languages, key=lambda language: language not in (named, _primary(named)))
    return [(unit.get(source, ""), unit.get(target, "")) for unit in units]


def _language(tuv: Element) -> str:
    return (tuv.get("{http://www.w3.org/XML/1998/namespace}lang") or tuv.get("lang") or "?").strip().lower()


def _primary(language: str) -> str:
    return re.split("[-_]", language)[0]


def _segment(tuv: Element) -> str:
    parts, codes = [], 0
    for segment in tuv.findall("seg"):
        for element, opens in _events(segment):
            codes += (element.tag in _TMX_CODES) * (1 if opens else -1)
            if not codes:
                parts.append((element.text if opens else element.tail) or "")
    return " ".join("".join(parts).split())
