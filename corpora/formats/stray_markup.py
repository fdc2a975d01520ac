"""Markup that a converter left inside a verse: tags, entities, backslash markers, notes and their callers."""

import html
import re
from collections.abc import Iterable
from html.entities import html5

from corpora.formats import markers
from corpora.formats.reading import Omission, Reason

_CLOSING_TAG = re.compile(r"</([A-Za-z]\w{0,19}) ?>")
# Tags that nothing closes: HTML's breaks, and the General Bible Format's breaks, fonts and Strong's numbers.
_LONE_TAG = re.compile(r"(?i:br|hr|p)|C[LM]|F[IORUioru]|WA?[GH][a-z]?\d*")
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{2,6}|#x[\dA-Fa-f]{2,5});")
_MARKUP = re.compile(
    r"(?P<quoted><<\w++>>)"
    r"""|</?(?P<tag>[A-Za-z]\w{0,19}+)(?: ++[\w:-]++=(?:"[^"<>]*+"|'[^'<>]*+'|[\w#]++))*+ ?/?>"""
    r"|(?P<note>\\(?P<kind>[fx]) .{0,999}?\\(?P=kind)\*|(?:\bic)?\\is .{0,999}?\\ie)"
    r"|(?P<unclosed>(?:\bic)?\\is .{0,999}$)"
    r"|\\(?P<marker>\+?[a-z]++\d?\*?)"
    r"|\*f[a-z]{1,2}\*"
)


def closed_tags(texts: Iterable[str]) -> set[str]:
    """The names of the tags that these texts close somewhere."""
    return {name.lower() for text in texts if "</" in text for name in _CLOSING_TAG.findall(text)}


def strip_markup(key: str, text: str, tags: set[str], left_out: list[Omission]) -> str:
    """Remove the markup from a verse, and add it to `left_out`.

    Angle brackets are also typed as quotes, so <No> is a tag only if its name is among the `tags`.
    """

    def remove(match: re.Match[str]) -> str:
        if not (reason := _reason(match, tags)):
            return match[0]
        left_out.append(Omission(key, match[0], reason))
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        return " " if before.strip() and after.isalnum() else ""  # keeps two words apart

    if "\\" in text:
        text = markers.ATTRIBUTES.sub("", text)
    return _ENTITY.sub(lambda match: _character(match[0]), _MARKUP.sub(remove, text)).strip()


def _reason(match: re.Match[str], tags: set[str]) -> Reason | None:
    """Why the match is no text; None if it is."""
    if name := match["tag"]:
        is_tag = name.lower() in tags or _LONE_TAG.fullmatch(name) or "/" in match[0] or "=" in match[0]
        return Reason.MARKUP if is_tag else None
    if match["quoted"] or (match["marker"] and markers.base_name(match["marker"]) not in markers.KNOWN):
        return None
    return Reason.NOTE if match["note"] else Reason.UNCLOSED if match["unclosed"] else Reason.MARKUP


def _character(entity: str) -> str:
    """The character that an HTML entity names. Other text between & and ; stays."""
    return html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)
