"""Results of slow stages, kept under a digest of all that they depend on."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import joblib

from corpora.archive import State, load_archive, save_archive
from corpora.errors import InputError
from corpora.files import PathLike
from projector import __version__


@dataclass(frozen=True)
class Cache:
    """With no folder, nothing is kept. An entry appears whole, so runs can share a folder or be killed."""

    folder: PathLike | None = None

    def fetch(self, kind: str, inputs: object, make: Callable[[], State]) -> State:
        if self.folder is None:
            return make()
        path = Path(self.folder, f"{kind}-{joblib.hash((__version__, inputs), 'sha1')}.zip")
        try:
            return load_archive(path, kind)
        except InputError:  # absent or damaged
            state = make()
            save_archive(path, kind, state)
            return state
