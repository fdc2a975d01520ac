"""A run's output folder, which holds the old results or the new ones and never loses a user's work."""

import json
import os
import platform
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import portalocker

from corpora.errors import InputError
from corpora.io.files import PathLike, checksum, write_text
from projector.pipeline.overwriting import RUN_RECORD, check_writable
from projector.version import __version__

RUN_FORMAT = 2
_STAGING = ".staging"
_LOCK = ".lock"


@dataclass
class Staging:
    """A hidden folder that holds a run's outputs until all are complete.

    Write each output to `staging / name`, and put what run.json should say in `record`.
    """

    path: Path
    record: dict[str, Any] = field(default_factory=dict)

    def __truediv__(self, name: str) -> Path:
        return self.path / name


def provenance(inputs: Sequence[PathLike]) -> dict[str, Any]:
    """The checksums of a run's inputs and the versions of its software, for run.json."""
    versions = {"treebank-projector": __version__, "python": platform.python_version()}
    return {
        "inputs": [{"path": str(path), "sha256": checksum(path)} for path in inputs],
        "versions": versions | {name: version(name) for name in ("numpy", "numba")},
    }


@contextmanager
def output_folder(
    path: PathLike, command: str, names: Iterable[str], inputs: Iterable[PathLike | None]
) -> Iterator[Staging]:
    """Publish all that the block stages when it ends well, and nothing otherwise.

    `names` are the files that the run will write, so that a clash is refused before any work.
    run.json gains "outputs", their checksums, by which the next run knows its own files.
    """
    folder, inputs = Path(path), list(inputs)
    staging = Staging(folder / _STAGING, {"format": RUN_FORMAT, "command": command})
    try:
        with _locked(folder):
            try:
                _finish_staging(folder)  # after a run that was killed
                if (earlier := _read_record(folder).get("command", command)) != command:
                    raise InputError(f"holds the results of `{earlier}`; choose another folder", folder)
                _check(folder, names, inputs)
                yield staging
                files = sorted(file for file in staging.path.rglob("*") if file.is_file())
                outputs = {file.relative_to(staging.path).as_posix(): checksum(file) for file in files}
                _check(folder, outputs, inputs)
                staging.record["outputs"] = outputs
                record = json.dumps(staging.record, indent=1, ensure_ascii=False)
                write_text(staging / RUN_RECORD, record + "\n")
            finally:
                _finish_staging(folder)
    except OSError as error:
        problem = f"cannot be used ({error.strerror}); choose another folder"
        raise InputError(problem, error.filename or folder) from None


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The system drops the lock of a process that dies, so none goes stale."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    lock = folder / _LOCK
    with ExitStack() as stack:
        try:
            held = stack.enter_context(portalocker.Lock(lock, timeout=0, fail_when_locked=True))
            if not os.path.samestat(os.fstat(held.fileno()), lock.stat()):  # its holder has just removed it
                raise FileNotFoundError
        except (portalocker.LockException, FileNotFoundError):
            problem = "is in use by another run; wait for it, or choose another folder"
            raise InputError(problem, folder) from None
        try:
            yield
        finally:
            with suppress(OSError):
                lock.unlink()
                if is_new:
                    folder.rmdir()  # only if the run left it empty


def _read_record(folder: Path) -> dict[str, Any]:
    """The run.json of the last run here, in today's format. It is empty if there was none."""
    path = folder / RUN_RECORD
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > RUN_FORMAT:
            raise InputError("was written by a newer treebank-projector; upgrade this one", path)
        record["outputs"] = dict(record["outputs"])
        return record | {"command": _command_in_format_1(record)} if record["format"] == 1 else record
    except (ValueError, LookupError, TypeError):
        raise InputError("is not a run's record; move it, or choose another folder", path) from None


def _command_in_format_1(record: dict[str, Any]) -> str:
    """That format does not name the command, but its files tell."""
    if "results.csv" in record["outputs"]:
        return "compare"
    folders = {Path(given["path"]).parent.parts[-2:] for given in record["inputs"]}
    return "demo" if folders == {("corpora", "sample")} and "scores" in record else "build"


def _recorded(folder: Path) -> dict[str, str]:
    """The checksums of what the last run wrote here."""
    outputs = _read_record(folder).get("outputs", {}).items()
    return {
        name: digest for name, digest in outputs if not Path(name).anchor and ".." not in Path(name).parts
    }


def _may_replace(folder: Path, name: str, recorded: dict[str, str]) -> bool:
    return not (folder / name).exists() or checksum(folder / name) == recorded.get(name)


def _check(folder: Path, names: Iterable[str], inputs: list[PathLike | None]) -> None:
    recorded, names = _recorded(folder), list(names)
    check_writable([folder / name for name in sorted({*names, *recorded, RUN_RECORD})], inputs)
    for name in names:
        if name != RUN_RECORD and not _may_replace(folder, name, recorded):
            problem = "changed after the last run" if name in recorded else "not written by an earlier run"
            raise InputError(f"was {problem}; move it, or choose another folder", folder / name)


def _finish_staging(folder: Path) -> None:
    """Publish the staged files if they are complete, which a staged record shows, and clear the stage.

    Each step can be repeated. So Ctrl-C waits for the end, and the next run finishes what a kill cut short.
    """
    staging = folder / _STAGING
    try:
        if (staging / RUN_RECORD).exists():
            _publish(staging, folder)
        shutil.rmtree(staging, ignore_errors=True)
    except KeyboardInterrupt:
        _finish_staging(folder)
        raise


def _publish(staging: Path, folder: Path) -> None:
    old, new = _recorded(folder), _recorded(staging)
    # The slow checks come first, so that the folder holds parts of two runs for only an instant.
    for name in [name for name in old | new if _may_replace(folder, name, old)]:
        if name not in new:
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):
                (folder / name).parent.rmdir()  # only if it is empty now
        elif (staging / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(folder / name)
    (staging / RUN_RECORD).replace(folder / RUN_RECORD)
