"""Filling the templates of this folder. All text is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_ENVIRONMENT = Environment(
    loader=PackageLoader("projector.report", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ENVIRONMENT.filters["number"] = "{:,}".format
_ENVIRONMENT.filters["percent"] = "{:.0%}".format
_ENVIRONMENT.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def render(template: str, **context: Any) -> str:
    """Fill the named template with `context`."""
    return _ENVIRONMENT.get_template(template).render(context)
