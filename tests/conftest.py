import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora. Tests that ask for it are skipped when it is absent."""
    folder = Path(os.environ.get("PROJECTOR_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no real corpora")
    return folder


@pytest.fixture(scope="session")
def cli():
    """Run the program as a user does, and check its exit status."""

    def run(*arguments, status=0, **options):
        command = [sys.executable, ROOT / "run_projection.py", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
