"""Model files: a zip of JSON and NumPy arrays, with no pickle and no class paths."""

import json
import zipfile
from typing import Any

import numpy as np

from corpora.errors import InputError
from corpora.files import PathLike, replacing

FORMAT_VERSION = 1

# JSON data in which any value may also be a NumPy array.
State = dict[str, Any]


def save_archive(path: PathLike, kind: str, state: State) -> None:
    """Write `state`; the same state gives the same bytes."""
    arrays: list[np.ndarray] = []

    def reference(array: np.ndarray) -> dict[str, str]:
        arrays.append(array)
        return {"$array": f"{len(arrays) - 1}.npy"}

    manifest = json.dumps({"kind": kind, "format": FORMAT_VERSION, "state": state}, default=reference)
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        archive.writestr(zipfile.ZipInfo("manifest.json"), manifest)
        for i, array in enumerate(arrays):
            with archive.open(zipfile.ZipInfo(f"{i}.npy"), "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def load_archive(path: PathLike, kind: str) -> State:
    with zipfile.ZipFile(path) as archive:

        def resolve(value: State) -> Any:
            return np.load(archive.open(value["$array"])) if "$array" in value else value

        manifest = json.loads(archive.read("manifest.json"), object_hook=resolve)
    if manifest["kind"] != kind:
        raise InputError(f"holds a {manifest['kind']}, not a {kind}; give the right file", path)
    return manifest["state"]
