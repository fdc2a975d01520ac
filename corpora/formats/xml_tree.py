"""Parsing XML safely, and walking through it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from corpora.errors import InputError
from corpora.io.files import PathLike


def parse_xml(data: bytes | str, path: PathLike) -> Element:
    """Parse XML and drop the namespaces of its tags. Entities are refused, as they can exhaust memory."""
    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException:
        raise InputError("declares XML entities, which are not read; write them out", path) from None
    except ParseError as error:
        problem = f"is not well-formed XML ({error}); mend it, or name its encoding with --encoding"
        raise InputError(problem, path, error.position[0]) from None
    except (ValueError, LookupError):
        problem = "declares an encoding that XML readers lack; name it with --encoding"
        raise InputError(problem, path) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def events(root: Element) -> Iterator[tuple[Element, bool]]:
    """Yield each element as it opens (True) and closes (False). No recursion, since files may nest deeply."""
    stack = [(root, True)]
    while stack:
        element, opens = event = stack.pop()
        yield event
        if opens:
            stack.append((element, False))
            stack += [(child, True) for child in reversed(element)]
