"""Learning to turn one standard's annotation into another's, from a treebank in each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from corpora.io.archive import load_archive, save_archive
from corpora.io.files import PathLike
from corpora.progress import Advance, silent, stage
from corpora.text import Text
from corpora.tokenize.spans import matching_words, spellings
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.evidence.annotation import Annotation
from projector.learning.classifier import Classifier
from projector.learning.loop import Schedule
from projector.models import guide_templates as guide
from projector.models import templates
from projector.models.model import Model, Recipe, train_model
from projector.models.parser import ParserRecipe
from projector.models.segmenter import learn_tokenizer, running_text
from projector.standards.boundaries import recut, resegment, restore_unchanged, train_boundaries

CONVERTER = "converter"
_ENOUGH_SHARED = 2000  # words; so many shared ones teach more than any number of noisy ones
# The share of words that two treebanks must cut differently, before that is taken for a convention.
_RECUT_SHARED, _RECUT_NOISY = 0.01, 0.05


def _recipe(
    seed: int, more: Sequence[str] = (), select: Callable[[Sequence[str]], list[str]] = list
) -> Recipe:
    parser = ParserRecipe(
        {group: select(names) for group, names in guide.CONVERTING_PARSER.items()},
        [select((*names, *guide.CONVERTING_LABELLER, *more)) for names in templates.LABELLER],
        edge_schedule=Schedule(epochs=2, rate=0.08),
        decoder="mst",  # function heads make edges cross
    )
    return Recipe([select((*templates.TAGGER[0], *guide.TAGGER, *more))], parser=parser).with_seed(seed)


@dataclass(frozen=True, eq=False)
class Converter:
    """A model that rewrites annotation in one standard as annotation in another."""

    model: Model
    boundaries: Classifier | None  # only where the standards cut words differently
    relations: Sequence[str]  # of the standard that it reads
    shared: int  # how many sentences it saw in both standards

    def convert(self, treebank: Treebank, jobs: int | None = None, advance: Advance = silent) -> Annotation:
        """Rewrite UPOS, HEAD and DEPREL, and the word boundaries if the standards differ in them."""
        if self.boundaries is None:
            return self.model.annotate(treebank, guide=treebank, jobs=jobs, advance=advance)
        text, spaced = resegment(self.boundaries, treebank)
        answers = recut(treebank, text)
        converted = self.model.annotate(answers, guide=answers, jobs=jobs, advance=advance)
        return replace(converted, treebank=restore_unchanged(converted.treebank, treebank, spaced))

    def save(self, path: PathLike) -> None:
        """Write the converter to a file."""
        parts = {"model": self.model.state(), "boundaries": self.boundaries and self.boundaries.state()}
        save_archive(path, CONVERTER, vars(self) | parts)

    @classmethod
    def load(cls, path: PathLike) -> "Converter":
        """Read a converter that `save` wrote."""
        state = load_archive(path, CONVERTER)
        boundaries = Classifier.from_state(state["boundaries"]) if state["boundaries"] else None
        return cls(Model.from_state(state["model"]), boundaries, state["relations"], state["shared"])


def _shared_sentences(old: Treebank, new: Treebank) -> tuple[list[int], list[int]]:
    """The sentences that have the same characters in both treebanks."""
    rows = {spelling: row for row, spelling in enumerate(spellings(old.text))}
    found = [row for row, spelling in enumerate(spellings(new.text)) if spelling in rows]
    return [rows[spelling] for spelling in spellings(new.text.take(found))], found


def _share_cut_differently(one: Text, other: Text) -> float:
    return float((matching_words(one, other) < 0).mean())


def _parse_in_old_standard(
    old: Treebank, new: Treebank, seed: int, jobs: int | None, advance: Advance
) -> Treebank:
    """The text of `new`, as a model trained on `old` cuts and annotates it."""
    model = train_model(old, learn_tokenizer(old, seed), Recipe().with_seed(seed), advance=advance)
    tokens = model.tokenizer.tokens(running_text(new))
    cut = Treebank.concat([tokens.treebank(tokens.offsets), new])
    # Expanding a multiword token can change the characters. Such a sentence keeps its words.
    changed = np.array(spellings(tokens.text), object) != np.array(spellings(new.text), object)
    cut = cut.take(np.arange(len(new)) + len(new) * changed)
    sentences = cut if _share_cut_differently(new.text, cut.text) > _RECUT_NOISY else new
    return model.annotate(Treebank.of(sentences.text, misc=sentences.misc), jobs=jobs).treebank


def _denoise(guessed: Treebank, new: Treebank, seed: int, jobs: int | None) -> Treebank:
    """Convert `new` back, with too few features to learn the guess's errors by heart.

    What is left is the systematic difference. A converter trained on raw guesses would distrust its input.
    """
    back = train_model(guessed, Tokenizer(), _recipe(seed, select=templates.delexicalised), guide=new)
    return back.annotate(guessed, guide=new, jobs=jobs).treebank


def train_converter(old: Treebank, new: Treebank, seed: int = 0, jobs: int | None = None) -> Converter:
    """Learn from the sentences that the treebanks share, or else from `new` as a model of `old` parses it."""
    relations = sorted(old.deprel.compact().vocabulary)
    old_rows, new_rows = _shared_sentences(old, new)
    direct = new.lengths[new_rows].sum() >= min(_ENOUGH_SHARED, old.size / 2, new.size / 2)
    if direct:
        old, new = old.take(old_rows), new.take(new_rows)
    else:
        with stage("learn the old standard") as advance:
            old = _parse_in_old_standard(old, new, seed, jobs, advance)
    with stage("learn the conversion") as advance:
        boundaries = (
            train_boundaries(new, old, seed)
            if _share_cut_differently(new.text, old.text) > _RECUT_SHARED
            else None
        )
        answers = recut(old, new.text) if direct else _denoise(recut(old, new.text), new, seed, jobs)
        recipe = _recipe(seed, guide.MORPHOLOGY if direct else ())
        model = train_model(new, Tokenizer(), recipe, guide=answers, advance=advance)
    return Converter(model, boundaries, relations, len(new_rows) if direct else 0)
