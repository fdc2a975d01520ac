"""Building many targets from the same sources, on this machine or on a Dask cluster."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from joblib import Parallel, cpu_count, delayed, parallel_config

from corpora.errors import InputError
from corpora.io.files import PathLike
from corpora.progress import stage
from projector.api.build import Built, build
from projector.api.inputs import TreebankLike
from projector.api.sources import Sources, read_sources
from projector.pipeline.cache import open_cache
from projector.pipeline.settings import BuildSettings, Run
from projector.pipeline.source import parse_source, source_names


def build_many(
    sources: Sources,
    targets: Sequence[PathLike],
    out: PathLike,
    *,
    scheduler: str | None = None,
    cache: PathLike | None = None,
    jobs: int | None = None,
    **options: Any,
) -> dict[str, Built | InputError]:
    """Run `build` for each target, into a folder of `out` that has the target's name.

    Each source is parsed once. A target that fails has its error in the result, and the others go on.
    `scheduler` is the address of a Dask cluster whose workers see the same files.
    """
    if not sources or not targets:
        raise InputError("give at least one source and one target")
    choices = {field.name for field in fields(BuildSettings)}
    settings = BuildSettings(**{name: value for name, value in options.items() if name in choices})
    if len(targets) > 1 and (own := [name for name in options if name not in choices and options[name]]):
        raise InputError(f"--{own[0]} belongs to one target; build that target on its own")
    sources, options = _absolute(sources), _absolute_files(options, choices)
    names, workers = source_names(targets), jobs or cpu_count()
    threads = jobs or 1 if scheduler else max(workers // len(targets), 1)
    problem = "was cut off when a worker died, perhaps for lack of memory; run again with fewer --jobs"
    results: dict[str, Built | InputError] = {
        name: InputError(problem, target) for name, target in zip(names, targets, strict=True)
    }
    with _pool(scheduler, workers) as pool, open_cache(cache, out) as shared:
        with stage("parse the sources"):
            list(pool(delayed(_prepare)(source, Run(settings, shared, 1)) for source in sources))
        options |= {"cache": shared.folder, "jobs": threads}
        calls = [
            delayed(_attempt)(name, sources, _absolute(target), Path(out, name).absolute(), options)
            for name, target in zip(names, targets, strict=True)
        ]
        with stage("build the targets") as advance, suppress(BrokenExecutor):
            for done, (name, result) in enumerate(pool(calls), 1):
                results[name] = result
                advance(done / len(calls))
    return results


def _absolute(given: Any) -> Any:
    """A worker has its own working folder."""
    if type(given) in (list, tuple):
        return type(given)(map(_absolute, given))
    return Path(given).absolute() if isinstance(given, str | os.PathLike) else given


def _absolute_files(options: dict[str, Any], choices: set[str]) -> dict[str, Any]:
    return {name: value if name in choices else _absolute(value) for name, value in options.items()}


@contextmanager
def _pool(scheduler: str | None, workers: int) -> Iterator[Parallel]:
    if scheduler is None:
        yield Parallel(workers, return_as="generator_unordered", batch_size=1)
        return
    try:
        from distributed import Client

        client = Client(scheduler)
    except ImportError:
        raise InputError("--scheduler needs Dask; pip install 'treebank-projector[cluster]'") from None
    except (OSError, ValueError):
        raise InputError(
            "no Dask scheduler answers here; check it, as in tcp://HOST:8786", scheduler
        ) from None
    with client, parallel_config("dask", client=client):
        yield Parallel(-1, return_as="generator_unordered", batch_size=1, pre_dispatch="all")


def _prepare(source: tuple[TreebankLike, PathLike], run: Run) -> None:
    parse_source(read_sources([source], run)[0], run)


def _attempt(
    name: str, sources: Sources, target: Path, out: Path, options: dict[str, Any]
) -> tuple[str, Built | InputError]:
    try:
        return name, build(sources, target, out, **options)
    except InputError as error:
        return name, error
    except Exception as error:  # even a fault of ours must not cost the other targets
        return name, InputError(f"failed ({error!r}); build it on its own to see where", target)
