import inspect
import subprocess
import sys
from pathlib import Path

from typer.main import get_command

import projector
from projector.cli.main import program

ROOT = Path(__file__).parents[1]


def test_the_program_starts_without_the_heavy_libraries():
    code = "import sys, projector.cli.main; print({'numpy', 'numba', 'joblib', 'nltk'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"


def test_each_command_is_a_public_function(cli):
    listed = cli("--help").stdout
    for name in projector.COMMANDS:
        assert name in listed
        assert getattr(projector, name).__name__ == name


def test_each_option_is_a_keyword_of_the_function():
    """Commands pass their options on by name, but for those that they use themselves."""
    own = {"as_json", "everything", "only_list", "scheduler", "show", "weight"}
    for name, command in get_command(program()).commands.items():
        keywords = inspect.signature(getattr(projector, name)).parameters
        assert {parameter.name for parameter in command.params} - own <= set(keywords), name
