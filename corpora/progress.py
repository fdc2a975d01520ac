"""Progress reports from long stages of work. Without a listener the library prints nothing."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Called with a stage's name and how much of it is done, from 0 to 1.
Listener = Callable[[str, float], None]
# Called by the running stage with how much of it is done.
Advance = Callable[[float], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def silent(done: float) -> None:
    """Ignore a progress report. This is the default wherever an `Advance` is taken."""


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Within the block, call `listener` with each stage's name and the share of it that is done."""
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
        seconds[name] = round(seconds.get(name, 0) + time.perf_counter() - start, 2)


def substage(advance: Advance, start: float, end: float) -> Advance:
    """Wrap `advance` for one step of a stage, so that the step's 0 to 1 is reported as `start` to `end`."""
    return lambda done: advance(start + done * (end - start))
