"""What run.json says about where a run came from."""

import platform
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from corpora.io.files import PathLike, checksum
from projector.version import __version__


def provenance(inputs: Sequence[PathLike]) -> dict[str, Any]:
    versions = {"treebank-projector": __version__, "python": platform.python_version()}
    return {
        "inputs": [{"path": str(path), "sha256": checksum(path)} for path in inputs],
        "versions": versions | {name: version(name) for name in ("numpy", "numba")},
    }
