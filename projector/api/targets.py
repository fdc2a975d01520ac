"""Building many targets from the same sources, on this machine or on a Dask cluster."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from joblib import Parallel, cpu_count, delayed, parallel_config

from corpora.errors import InputError
from corpora.io.files import PathLike
from corpora.progress import stage
from projector.pipeline.build import BuildInputs, Built, run_build
from projector.pipeline.cache import open_cache
from projector.pipeline.inputs import TreebankLike
from projector.pipeline.reading import Sources, read_sources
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
    gold: "TreebankLike | None" = None,
    lexicon: PathLike | Sequence[PathLike] = (),
    grammar: PathLike | None = None,
    test: "TreebankLike | None" = None,
    monolingual: PathLike | None = None,
    lm: PathLike | None = None,
    links: Sequence[PathLike] = (),
    write_tokens: bool = False,
    method: str = "auto",
    combine: str = "vote",
    weighting: str = "fit",
    scorer: str = "linear",
    aligner: str = "hmm",
    encoding: str = "utf-8",
    tokenized: bool = False,
    letters: str = "",
    punctuation: str = "",
    seed: int = 0,
) -> dict[str, Built | InputError]:
    """Build each target into a folder of `out` that has its name, parsing each source only once.

    Args:
        sources: Pairs of a treebank and a text in its language.
        targets: The same text in each new language.
        out: The folder to write.
        scheduler: The address of a Dask cluster whose workers see the same files.
        cache: A folder that keeps slow stages for later runs.
        jobs: Processes to use; on a cluster, threads for each target.
        gold, lexicon, grammar, test, monolingual, lm, links, write_tokens, method, combine, weighting,
            scorer, aligner, encoding, tokenized, letters, punctuation, seed: As in `build`. Files that
            describe one language are refused with several targets.

    Returns:
        For each target's name, its `Built`, or its `InputError` if it failed. The others go on.

    Example:
        >>> sources = [("demo/sample/en.conllu", "demo/sample/en.tsv")]
        >>> list(projector.build_many(sources, ["demo/sample/es.tsv"], "many", method="delex", jobs=1))
        ['es']
    """
    if not sources or not targets:
        raise InputError("give at least one source and one target")
    settings = BuildSettings(
        method, combine, weighting, scorer, aligner, encoding, tokenized, letters, punctuation, seed
    )
    files: dict[str, object] = {"gold": gold, "lexicon": lexicon, "test": test}
    files |= {"monolingual": monolingual, "lm": lm, "links": links, "grammar": grammar}
    if len(targets) > 1 and (own := [name for name in files if files[name]]):
        raise InputError(f"--{own[0]} belongs to one target; build that target on its own")
    sources, absolute = _absolute(sources), {name: _absolute(given) for name, given in files.items()}
    inputs = [BuildInputs(sources, _absolute(target), **absolute) for target in targets]
    names, workers = source_names(targets), jobs or cpu_count()
    threads = jobs or 1 if scheduler else max(workers // len(targets), 1)
    problem = "was cut off when a worker died, perhaps for lack of memory; run again with fewer --jobs"
    results: list[Built | InputError] = [InputError(problem, target) for target in targets]
    with _pool(scheduler, workers) as pool, open_cache(cache, out) as shared:
        with stage("parse the sources"):
            list(pool(delayed(_cache_parses)(source, Run(settings, shared, 1)) for source in sources))
        run, folder = Run(settings, shared, threads), Path(out).absolute()
        calls = [
            delayed(_try_build)(i, inputs[i], folder / name, run, write_tokens)
            for i, name in enumerate(names)
        ]
        with stage("build the targets") as advance, suppress(BrokenExecutor):
            for done, (i, result) in enumerate(pool(calls), 1):
                results[i] = result
                advance(done / len(calls))
    return dict(zip(names, results, strict=True))


def _absolute(given: Any) -> Any:
    """The same value with absolute paths, because a worker has its own working folder."""
    if type(given) in (list, tuple):
        return type(given)(map(_absolute, given))
    return Path(given).absolute() if isinstance(given, str | os.PathLike) else given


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
        problem = "no Dask scheduler answers here; check it, as in tcp://HOST:8786"
        raise InputError(problem, scheduler) from None
    with client, parallel_config("dask", client=client):
        yield Parallel(-1, return_as="generator_unordered", batch_size=1, pre_dispatch="all")


def _cache_parses(source: tuple[TreebankLike, PathLike], run: Run) -> None:
    parse_source(read_sources([source], run)[0], run)


def _try_build(
    index: int, inputs: BuildInputs, out: Path, run: Run, write_tokens: bool
) -> tuple[int, Built | InputError]:
    """One target's result, with its `index` because results arrive in any order."""
    try:
        return index, run_build(inputs, out, replace(run, seconds={}), write_tokens)
    except InputError as error:
        return index, error
    except Exception as error:  # even a fault of ours must not cost the other targets
        return index, InputError(f"failed ({error!r}); build it on its own to see where", inputs.target)
