"""A build on the sample that comes with the package."""

from pathlib import Path

from corpora import sample
from corpora.io.files import PathLike, read_text, write_text
from projector.pipeline.build import BuildInputs, Built, run_build
from projector.pipeline.settings import Run


def demo(out: PathLike = "demo", *, jobs: int | None = None) -> Built:
    """Build a Spanish draft from a tiny English sample, and copy the inputs to `out`/sample.

    The examples of the other functions use the files that this writes.

    Args:
        out: The folder to write.
        jobs: Threads to use; by default one per core. It never changes a result.

    Returns:
        A `Built`, as from `build`.

    Example:
        >>> projector.demo().folder.name
        'demo'
    """
    sources = [(sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)]
    inputs = BuildInputs(sources, sample.TARGET_TEXT, test=sample.TARGET_TEST)
    built = run_build(inputs, out, Run(jobs=jobs), command="demo")
    for file in sample.FILES:
        copy = Path(out, "sample", file.name)
        if not copy.exists():  # the user may have edited it
            write_text(copy, read_text(file))
    return built
