"""Results of slow stages, kept under a digest of all that they depend on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import joblib

from corpora.errors import InputError
from corpora.io.archive import State, load_archive, save_archive
from corpora.io.files import PathLike

_PACKAGES = ("corpora", "aligners", "mt", "projector")
_LIBRARIES = ("numpy", "numba", "regex", "anyascii")


@cache
def code_digest(root: Path = Path(__file__).parents[2]) -> str:
    """A digest of this program and its libraries. The version number would miss edits between releases."""
    files = sorted(file for package in _PACKAGES for file in (root / package).rglob("*.py"))
    return joblib.hash(([file.read_bytes() for file in files], list(map(version, _LIBRARIES))), "sha1")


@dataclass(frozen=True)
class Cache:
    """A folder of saved stage results. With no folder, nothing is kept.

    An entry is written whole or not at all, so runs can share a folder or be killed.
    """

    folder: PathLike | None = None

    def fetch(self, kind: str, inputs: object, make: Callable[[], State]) -> State:
        """The saved result of this `kind` for these `inputs`. If there is none, `make` it and save it."""
        if self.folder is None:
            return make()
        path = Path(self.folder, f"{kind}-{joblib.hash((code_digest(), inputs), 'sha1')}.zip")
        try:
            return load_archive(path, kind)
        except InputError:  # absent or damaged
            state = make()
            save_archive(path, kind, state)
            return state


@contextmanager
def open_cache(folder: PathLike | None, out: PathLike) -> Iterator[Cache]:
    """The cache in `folder`, or else one inside `out` that goes when the block ends."""
    if folder is not None:
        yield Cache(Path(folder).absolute())
        return
    try:
        Path(out).mkdir(parents=True, exist_ok=True)
        temporary = TemporaryDirectory(prefix=".cache-", dir=Path(out).absolute())
    except OSError as error:
        raise InputError(f"cannot be used ({error.strerror}); choose another folder", out) from None
    with temporary as name:
        yield Cache(name)
