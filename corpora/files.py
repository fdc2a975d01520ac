"""Reading and writing whole files, plain or compressed."""

import gzip
import lzma
import os
import sys
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from corpora.errors import InputError

PathLike = str | os.PathLike[str]
STANDARD_STREAM = "-"

_OPENERS: dict[str, Callable[..., Any]] = {".gz": partial(gzip.GzipFile, mtime=0), ".xz": lzma.open}


def read_text(path: PathLike, encoding: str = "utf-8") -> str:
    """The text of a file, or of standard input for "-", with LF line ends and no BOM."""
    try:
        if path == STANDARD_STREAM:
            data = sys.stdin.buffer.read()
        else:
            with _OPENERS.get(Path(path).suffix.lower(), open)(path, "rb") as file:
                data = file.read()
        return data.decode(encoding).removeprefix("\ufeff").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"not {encoding} text; name its encoding with --encoding", path, line) from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read ({reason}); check the name and the file", path) from None


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """A scratch file that takes `path`'s place when the block ends well, and vanishes otherwise."""
    path = Path(path)
    scratch = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror}); choose another place", path) from None
    finally:
        if scratch.exists():
            scratch.unlink()


def write_text(path: PathLike, text: str) -> None:
    """Write UTF-8 text, whole or not at all, to a file or to standard output for "-"."""
    if path == STANDARD_STREAM:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
        return
    with replacing(path) as scratch, _OPENERS.get(Path(path).suffix.lower(), open)(scratch, "wb") as file:
        file.write(text.encode())
