"""The project's one Numba decorator."""

from collections.abc import Callable
from typing import Any

import numba

# Sums may be reordered so that loops vectorise; infinities and NaN keep their meaning.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first call, and keep the result on disk.

    The cache misses edits to other files, so a kernel calls only kernels of its own file.
    """
    try:
        return numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # no writable cache folder
        return numba.njit(**_OPTIONS)(function)
