"""A draft treebank, tagger and parser for a new language, from a parallel text.

Each command of the `projector` program is a function of the same name here. Their examples use the files
that `projector.demo()` writes.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from projector.version import __version__ as __version__

if TYPE_CHECKING:
    from corpora.errors import InputError as InputError
    from projector.api.aer import aer as aer
    from projector.api.align import align as align
    from projector.api.build import build as build
    from projector.api.check import check as check
    from projector.api.combine import combine as combine
    from projector.api.compare import compare as compare
    from projector.api.convert import convert as convert
    from projector.api.demo import demo as demo
    from projector.api.draw import draw as draw
    from projector.api.eval import eval as eval
    from projector.api.fetch import fetch as fetch
    from projector.api.lm import lm as lm
    from projector.api.parse import parse as parse
    from projector.api.project import project as project
    from projector.api.similarity import similarity as similarity
    from projector.api.targets import build_many as build_many
    from projector.api.train import train as train
    from projector.api.translate import translate as translate
    from projector.models.model import Model as Model

COMMANDS = (
    *("demo", "fetch", "check", "build", "parse", "train", "eval", "convert", "compare"),
    *("align", "aer", "translate", "lm", "project", "similarity", "combine"),
)
_MODULES = {name: f"projector.api.{name}" for name in COMMANDS} | {
    "build_many": "projector.api.targets",
    "draw": "projector.api.draw",
    "InputError": "corpora.errors",
    "Model": "projector.models.model",
}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    """Import on first use, so that the program starts at once."""
    if name not in _MODULES:
        raise AttributeError(f"module 'projector' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
