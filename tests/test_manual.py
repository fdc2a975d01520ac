"""The manual's commands and examples, run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

from typer.main import get_command

import projector
from projector.cli.main import program

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S)


def test_the_tutorial_runs_as_written(server, tmp_path):
    program = f'projector() {{ "{sys.executable}" "{ROOT / "run_projection.py"}" "$@"; }}'
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    script = "\n".join([program, *blocks("tutorial.md", "sh")])
    done = subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "round3" / "treebank.conllu").read_text("utf-8").count("# status = corrected") == 1


def test_the_api_page_runs_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks("api.md", "python")), names)
    assert names["scores"]["LAS"] > 50


def test_the_references_name_every_command_option_and_function():
    commands, api = ((ROOT / "docs" / page).read_text("utf-8") for page in ("commands.md", "api.md"))
    sections = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", commands, re.M | re.S))
    for name, command in get_command(program()).commands.items():
        for option in (o for parameter in command.params for o in parameter.opts if o.startswith("--")):
            assert re.search(rf"{option}\b", sections[name] + sections["Everywhere"]), (name, option)
    assert [name for name in projector.__all__ if f"`{name}" not in api] == []
