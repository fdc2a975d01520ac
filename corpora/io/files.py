"""Reading and writing whole files, plain or compressed."""

import bz2
import gzip
import hashlib
import lzma
import os
import shutil
import sys
import tempfile
import uuid
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from corpora.errors import InputError
from corpora.limits import MAX_FILE

PathLike = str | os.PathLike[str]
STANDARD_STREAM = "-"

# What the standard library raises on a damaged or encrypted archive.
UNPACKING_ERRORS = (OSError, EOFError, RuntimeError, lzma.LZMAError, zlib.error, zipfile.BadZipFile)

_CODECS: dict[str, Any] = {".gz": gzip, ".xz": lzma, ".bz2": bz2}
_PACKERS: dict[str, Callable[[bytes], bytes]] = {suffix: codec.compress for suffix, codec in _CODECS.items()}
_PACKERS[".gz"] = partial(gzip.compress, mtime=0)
_BLOCK = 1 << 24


def _check_size(size: int, path: PathLike) -> None:
    if size > MAX_FILE:
        raise InputError(f"holds more than the limit of {MAX_FILE >> 20} MB; use a part of it", path)


def _read_limited(file: IO[bytes], path: PathLike) -> bytes:
    blocks: list[bytes] = []
    while block := file.read(_BLOCK):
        blocks.append(block)
        _check_size(sum(map(len, blocks)), path)
    return b"".join(blocks)


def open_unpacked(path: PathLike) -> IO[bytes]:
    """Open a file for reading, through the codec that its suffix names."""
    codec = _CODECS.get(Path(path).suffix.lower())
    return (codec.open if codec else open)(path, "rb")


def read_bytes(path: PathLike) -> bytes:
    """The unpacked content of a file, or of standard input for "-"."""
    try:
        if path == STANDARD_STREAM:
            return _read_limited(sys.stdin.buffer, path)
        with open_unpacked(path) as file:
            return _read_limited(file, path)
    except UNPACKING_ERRORS as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read ({reason}); check the name and the file", path) from None


def decode(data: bytes, encoding: str, path: PathLike) -> str:
    """Decode a file's bytes to text with LF line ends and no BOM."""
    # One option covers all of a command's files, and must not garble the UTF-8 treebank among them.
    if encoding != "utf-8" and b"\0" not in data and data.decode(errors="ignore").encode() == data:
        encoding = "utf-8"
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise InputError(f"--encoding {encoding} is not known; try utf-8, utf-16 or cp1252") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"not {encoding} text; name its encoding with --encoding", path, line) from None
    if "\0" in text:
        remedy = "save it as plain text, or name its encoding with --encoding"
        raise InputError(f"not {encoding} text; {remedy}", path)
    # A lone CR ends lines only in a file that has no other line end.
    return text.replace("\r\n" if "\n" in text else "\r", "\n") if "\r" in text else text


def read_text(path: PathLike, encoding: str = "utf-8") -> str:
    """Read a text file, plain or compressed, or standard input for "-"."""
    return decode(read_bytes(path), encoding, path)


def read_members(path: PathLike, suffixes: tuple[str, ...]) -> dict[str, bytes]:
    """The files of a folder or a zip that end in these suffixes, by path. Nothing is unpacked to disk."""

    def wanted(name: str) -> bool:
        file = Path(name.lower())
        plain = file.with_suffix("") if file.suffix in _CODECS else file
        return plain.suffix in suffixes and not file.name.startswith(".")

    try:
        if Path(path).is_dir():
            return {str(file): read_bytes(file) for file in sorted(Path(path).iterdir()) if wanted(file.name)}
        with zipfile.ZipFile(BytesIO(read_bytes(path))) as archive:
            members = sorted((m for m in archive.infolist() if wanted(m.filename)), key=lambda m: m.filename)
            _check_size(sum(member.file_size for member in members), path)
            return {f"{path}/{m.filename}": archive.open(m).read(m.file_size) for m in members}
    except (*UNPACKING_ERRORS, ValueError) as error:
        raise InputError(f"cannot be read ({error}); check the name and the file", path) from None


def is_folder_or_zip(path: PathLike) -> bool:
    """Whether the path is a folder or a zip, which `read_members` reads."""
    return path != "" and (os.path.isdir(path) or Path(path).suffix.lower() == ".zip")  # noqa: PTH112


def checksum(path: PathLike) -> str | None:
    """SHA-256 of a file, or of the files of a folder. A pipe has none: it can be read only once."""
    path = Path(path)
    if path.is_dir():
        parts = [f"{file.name} {checksum(file)}" for file in sorted(path.iterdir()) if file.is_file()]
        return hashlib.sha256(os.fsencode("\n".join(parts))).hexdigest()
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_stream(path: Path) -> bool:
    """Whether the path is a device, a pipe or the file behind /dev/stdout, which must never be replaced."""
    return path.as_posix().startswith(("/dev/std", "/dev/fd/")) or path.exists() and not path.is_file()


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a scratch file that takes `path`'s place if the block succeeds, and is deleted otherwise."""
    with _write_errors(path):
        writer = _streaming if path == STANDARD_STREAM or is_stream(Path(path)) else _renaming
        with writer(path) as scratch:
            yield scratch


@contextmanager
def _write_errors(path: PathLike) -> Iterator[None]:
    """Turn a failure to write into an `InputError`."""
    try:
        yield
    except BrokenPipeError:  # no fault: the reader, such as `head`, has seen enough
        raise
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror}); choose another place", path) from None


@contextmanager
def _renaming(path: PathLike) -> Iterator[Path]:
    real = Path(os.path.realpath(path))  # a symbolic link stays one
    real.parent.mkdir(parents=True, exist_ok=True)
    scratch = real.with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield scratch
        if real.exists():
            shutil.copymode(real, scratch)
        scratch.replace(real)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def _streaming(path: PathLike) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "output")
        yield scratch
        _send(path, scratch.read_bytes())


def _send(path: PathLike, data: bytes) -> None:
    with _write_errors(path):
        if path == STANDARD_STREAM:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        else:
            with Path(path).open("ab") as stream:
                stream.write(data)


def write_text(path: PathLike, text: str) -> None:
    """Write UTF-8 text, whole or not at all, to a file or to standard output for "-"."""
    data = text.encode(errors="backslashreplace")  # a file's name may hold any bytes
    if path == STANDARD_STREAM:
        _send(path, data)
        return
    with replacing(path) as scratch:
        scratch.write_bytes(_PACKERS.get(Path(path).suffix.lower(), bytes)(data))
