"""A build on the sample that comes with the package."""

from pathlib import Path

from corpora import sample
from corpora.io.files import PathLike, read_text, write_text
from projector.api.build import Built, run_build


def demo(out: PathLike = "demo", *, jobs: int | None = None) -> Built:
    """Build a Spanish draft from English in the folder `out`, and leave the inputs in `out`/sample to try."""
    built = run_build(
        "demo",
        [(sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)],
        sample.TARGET_TEXT,
        out,
        test=sample.TARGET_TEST,
        jobs=jobs,
    )
    for file in sample.FILES:
        copy = Path(out, "sample", file.name)
        if not copy.exists():  # the user may have edited it
            write_text(copy, read_text(file))
    return built
