"""The choices of a build, and what its stages share."""

from dataclasses import dataclass, field
from importlib import import_module

from aligners.fast_align import find_fast_align
from corpora.errors import InputError
from projector.evidence.grammar import Grammar
from projector.evidence.word_list import WordList
from projector.pipeline.cache import Cache
from projector.pipeline.choices import CHOICES


@dataclass(frozen=True)
class BuildSettings:
    """The choices that change the result of a build, besides its input files."""

    method: str = "auto"
    combine: str = "vote"
    weighting: str = "fit"
    scorer: str = "linear"
    aligner: str = "hmm"
    encoding: str = "utf-8"
    tokenized: bool = False  # both texts are cut at spaces only
    letters: str = ""  # marks that belong to the target's words
    punctuation: str = ""  # and marks that do not
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise InputError(f"no {name} is called {value}; choose from {', '.join(choices)}")
        if self.aligner == "fast_align":
            find_fast_align()  # before any work
        if self.scorer == "neural":
            if self.method in ("delex", "decomposed"):
                raise InputError(f"--method {self.method} has no neural form; drop it or --scorer neural")
            if self.combine in ("trees", "interpolate"):
                raise InputError(f"--combine {self.combine} joins linear models; drop it or --scorer neural")
            import_module("projector.neural")  # which says if PyTorch is missing


@dataclass(frozen=True)
class Run:
    """What the stages of one run share: settings, cache, threads, timings and what the user states."""

    settings: BuildSettings = BuildSettings()
    cache: Cache = Cache()
    jobs: int | None = None
    seconds: dict[str, float] = field(default_factory=dict)  # per stage
    word_list: WordList = WordList()
    grammar: Grammar = Grammar()  # as the user states it
