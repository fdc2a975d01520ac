"""Each public function names and describes its parameters, and has an example that runs."""

import doctest
import inspect
import re
from functools import partial

import pytest

import projector

FUNCTIONS = [name for name in projector.__all__ if inspect.isfunction(getattr(projector, name))]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A working folder that holds the demo."""
    return projector.demo(tmp_path_factory.mktemp("examples") / "demo").folder.parent


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_is_named_and_described(name):
    function = getattr(projector, name)
    described = re.search(r"\nArgs:\n(.*)\nReturns:\n", inspect.getdoc(function), re.S)[1]
    for parameter in inspect.signature(function).parameters.values():
        assert parameter.kind not in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL)
        assert re.search(rf"(?m)(^ +|, ){parameter.name}[:,]", described), parameter.name


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_example_runs(name, folder, server, monkeypatch):
    (example,) = doctest.DocTestFinder().find(getattr(projector, name), globs={"projector": projector})
    monkeypatch.chdir(folder)
    monkeypatch.setattr(projector, "fetch", partial(projector.fetch, mirror=server.url))
    failed, attempted = doctest.DocTestRunner(verbose=False).run(example)
    assert attempted and not failed
