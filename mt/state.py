"""Rebuilding nested dataclasses from the plain data that `dataclasses.asdict` makes of them."""

from dataclasses import is_dataclass
from typing import Any, TypeVar, get_args, get_type_hints

from corpora.io.archive import State

T = TypeVar("T")


def restore(cls: type[T], state: State) -> T:
    """Rebuild an instance of `cls`, and the dataclasses in its fields."""
    hints = get_type_hints(cls)
    return cls(**{name: _restore_field(hints[name], value) for name, value in state.items()})


def _restore_field(hint: Any, value: Any) -> Any:
    for kind in (hint, *get_args(hint)):
        if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
            return restore(kind, value)
    return value
