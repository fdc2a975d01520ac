import subprocess
import sys
from pathlib import Path

import projector

ROOT = Path(__file__).parents[1]


def test_the_program_starts_without_the_heavy_libraries():
    code = "import sys, projector.cli.main; print({'numpy', 'numba', 'joblib', 'nltk'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"


def test_each_command_is_a_public_function(cli):
    listed = cli("--help").stdout
    for name in projector.COMMANDS:
        assert name in listed
        assert getattr(projector, name).__name__ == name
