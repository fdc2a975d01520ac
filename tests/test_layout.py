import ast
import subprocess
import sys
from pathlib import Path

import pytest

import projector

ROOT = Path(__file__).parents[1]
LAYERS = ["corpora", "aligners", "mt", "projector", "run_projection", "benchmarks"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")[0]


@pytest.mark.parametrize("package", LAYERS[:4])
def test_imports_run_one_way(package):
    above = set(LAYERS[LAYERS.index(package) + 1 :])
    assert not [path for path in (ROOT / package).rglob("*.py") if above & set(imported(path))]


def test_the_program_starts_without_the_heavy_libraries():
    code = "import sys, projector.cli.main; print({'numpy', 'numba', 'joblib', 'nltk'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"


def test_each_command_is_a_public_function(cli):
    listed = cli("--help").stdout
    for name in projector.COMMANDS:
        assert name in listed
        assert getattr(projector, name).__name__ == name
