"""Stages of work, told to whoever listens. Without a listener the library is silent."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Called with a stage's name and how much of it is done, from 0 to 1.
Listener = Callable[[str, float], None]
Advance = Callable[[float], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def silent(done: float) -> None:
    """The `Advance` of work that nobody watches."""


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def stage(name: str, seconds: dict[str, float] | None = None) -> Iterator[Advance]:
    """Announce a stage, give it a function to report how far it is, and note its time in `seconds`."""
    listener = _listener.get()

    def tell(done: float) -> None:
        if listener:
            listener(name, done)

    start = time.perf_counter()
    tell(0)
    yield lambda done: tell(min(done, 0.99))  # only the stage's end says that it is over
    tell(1)
    if seconds is not None:
        seconds[name] = round(time.perf_counter() - start, 2)


def share(advance: Advance, start: float, end: float) -> Advance:
    """The `Advance` of a step that takes its stage from `start` to `end`."""
    return lambda done: advance(start + done * (end - start))
