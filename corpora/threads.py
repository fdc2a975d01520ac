"""A parallel map on threads, which suits compiled kernels because they release the GIL."""

from collections.abc import Callable, Iterable
from contextvars import copy_context
from typing import TypeVar

from joblib import Parallel, delayed

T = TypeVar("T")
R = TypeVar("R")


def thread_map(function: Callable[[T], R], items: Iterable[T], jobs: int | None = None) -> list[R]:
    """Apply `function` to each item on `jobs` threads (None: one per core). Results keep their order."""
    items = list(items)
    if jobs == 1 or len(items) < 2:  # a joblib call costs about 10 ms
        return [function(item) for item in items]
    calls = [delayed(copy_context().run)(function, item) for item in items]  # threads keep the listener
    return Parallel(n_jobs=jobs or -1, backend="threading")(calls)
