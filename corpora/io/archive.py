"""Model files: a zip of JSON and NumPy arrays, with no pickle and no class paths."""

import json
import math
import zipfile
from typing import Any

import numpy as np

from corpora.errors import InputError
from corpora.io.files import UNPACKING_ERRORS, PathLike, replacing
from corpora.limits import MAX_MODEL

FORMAT_VERSION = 2  # version 1 differs only in lacking the newer fields of a tokeniser

# JSON data in which any value may also be a NumPy array.
State = dict[str, Any]

_MANIFEST = "manifest.json"
_JSON_GROWTH = 16  # JSON takes many times its size in memory
_SPARSE_FROM = 1 << 12  # items; a larger array that is mostly zeros is stored as a bit mask and the rest


def save_archive(path: PathLike, kind: str, state: State) -> None:
    """Write `state` as a model file of this kind. The same state always gives the same bytes."""
    arrays: list[np.ndarray] = []

    def member(array: np.ndarray) -> str:
        arrays.append(np.asarray(array, order="C"))
        return f"{len(arrays) - 1}.npy"

    def reference(array: np.ndarray) -> dict[str, Any]:
        if array.size < _SPARSE_FROM or array.dtype.kind != "f" or 2 * np.count_nonzero(array) > array.size:
            return {"$array": member(array)}
        used = array != 0
        return {"$array": member(array[used]), "mask": member(np.packbits(used)), "shape": array.shape}

    manifest = json.dumps({"kind": kind, "format": FORMAT_VERSION, "state": state}, default=reference)
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), manifest)
        for i, array in enumerate(arrays):
            with archive.open(zipfile.ZipInfo(f"{i}.npy"), "w", force_zip64=True) as file:
                np.save(file, array, allow_pickle=False)


def load_archive(path: PathLike, kind: str) -> State:
    """Read the state in a model file. A damaged file, another kind or a newer version is an `InputError`."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _Reader(archive, path).state(kind)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"cannot be read ({error.strerror}); name a {kind} file", path) from None
    except (*UNPACKING_ERRORS, ValueError, LookupError, TypeError):
        problem = f"is not a {kind} file, or is damaged or cut short; copy or make it again"
        raise InputError(problem, path) from None


def archive_kind(path: PathLike) -> str:
    """The kind of model that an archive holds."""
    with zipfile.ZipFile(path) as archive:
        return str(json.loads(_Reader(archive, path).manifest())["kind"])


class _Reader:
    """Reads an archive without ever taking more memory than the limit, whatever sizes the file claims."""

    def __init__(self, archive: zipfile.ZipFile, path: PathLike):
        self.archive, self.path, self.left = archive, path, MAX_MODEL

    def reserve(self, size: int) -> None:
        """Count `size` bytes against the limit, before they are allocated."""
        self.left -= size
        if self.left < 0 or size < 0:
            problem = f"unpacks to more than the limit of {MAX_MODEL >> 20} MB; check the file"
            raise InputError(problem, self.path)

    def manifest(self) -> bytes:
        size = self.archive.getinfo(_MANIFEST).file_size
        self.reserve(size * _JSON_GROWTH)
        with self.archive.open(_MANIFEST) as file:
            return file.read(size)

    def state(self, kind: str) -> State:
        text = self.manifest()
        # A newer format may store arrays in another way, so its version is read before any of them.
        header = json.loads(text)
        if header["format"] > FORMAT_VERSION:
            raise InputError("was written by a newer treebank-projector; upgrade this one", self.path)
        if header["kind"] != kind:
            raise InputError(f"holds a {header['kind']}, not a {kind}; give the right file", self.path)
        return dict(json.loads(text, object_hook=self.resolve)["state"])

    def resolve(self, value: State) -> Any:
        """Replace a reference in the manifest by the array that it names."""
        if not isinstance(value.get("$array"), str):
            return value
        values = self.array(value["$array"])
        if "mask" not in value:
            return values
        size = math.prod(map(int, value["shape"]))
        self.reserve(size * (values.itemsize + 1))
        array = np.zeros(size, values.dtype)
        array[np.flatnonzero(np.unpackbits(self.array(value["mask"]), count=size).view(bool))] = values
        return array.reshape(value["shape"])

    def array(self, name: str) -> np.ndarray:
        with self.archive.open(name) as file:
            np.lib.format.read_magic(file)
            shape, _, dtype = np.lib.format.read_array_header_1_0(file)
            self.reserve(math.prod(shape) * dtype.itemsize)
            file.seek(0)
            return np.lib.format.read_array(file, allow_pickle=False)
