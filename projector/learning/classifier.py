"""A class for each word: tags, relations, word boundaries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpora.errors import InputError
from corpora.io.archive import State
from corpora.progress import Advance, silent, substage
from corpora.ragged import Array
from corpora.text import Column
from projector.learning.clauses import with_tags
from projector.learning.loop import Schedule, learn
from projector.learning.losses import class_loss, softmax
from projector.learning.templates import Templates
from projector.learning.weights import MAX_CLASSES, score_classes, update_classes
from projector.learning.words import Words

BLOCK_WORDS = 1024  # keys of this many words stay in the cache


def _with_guesses(words: Words, guess: Column) -> Words:
    """Add the previous pass's answers as `guess`, and as `upos` too if the words have no tags yet."""
    return (words if "upos" in words.columns else with_tags(words, guess)).with_columns(guess=guess)


@dataclass(frozen=True, eq=False)
class Classifier:
    """Softmax classifiers in passes. Each later pass may read the column `guess`, the answers of the last."""

    classes: Sequence[str]
    passes: Sequence[Sequence[str]]  # templates
    weights: Sequence[Array]

    @cached_property
    def _templates(self) -> list[Templates]:
        return [Templates(templates) for templates in self.passes]

    def scores(self, words: Words) -> Array:
        """The last pass's score for each class, as (words, classes)."""
        scores = np.empty((words.text.size, len(self.classes)), np.float32)
        for number, (templates, weights) in enumerate(zip(self._templates, self.weights, strict=True)):
            atoms = templates.atoms(_with_guesses(words, self.best(scores)) if number else words)
            for start in range(0, len(scores), BLOCK_WORDS):
                block = np.arange(start, min(start + BLOCK_WORDS, len(scores)))
                scores[block] = score_classes(weights, templates.keys(atoms, block), len(self.classes))
        return scores

    def best(self, scores: Array) -> Column:
        """The class with the highest score for each word."""
        return Column(scores.argmax(1).astype(np.int32), self.classes)

    def state(self) -> State:
        weights = [weights.astype(np.float16) for weights in self.weights]
        return {"classes": list(self.classes), "passes": self.passes, "weights": weights}

    @classmethod
    def from_state(cls, state: State) -> "Classifier":
        return cls(state["classes"], state["passes"], [w.astype(np.float32) for w in state["weights"]])


def train_classifier(
    words: Words,
    evidence: Column,
    passes: Sequence[Sequence[str]],
    schedule: Schedule,
    advance: Advance = silent,
    *,
    inventory: Sequence[str] = (),
    start: Classifier | None = None,
) -> Classifier:
    """Train a classifier on `evidence`, which holds each word's class, or "_" where that is unknown.

    Classes that all lie in `inventory` are numbered by it, so that such models can be added up.
    With `start`, training goes on from that classifier's weights.

    A later pass learns from the answers given during the last epoch of the one before. Made with words
    hidden and before each update, they err somewhat as answers on new text do.
    """
    seen = set(evidence.compact().vocabulary) - {"_"}
    known = list(start.classes if start else inventory if seen <= set(inventory) else ())
    classes = known + sorted(seen - set(known)) or ["_"]
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"{len(classes)} different labels, and the limit is {MAX_CLASSES}; check the columns"
        )
    given, guesses = evidence.index(classes), Column(np.zeros(len(evidence), np.int32), classes)

    def epoch(shown: Words) -> Callable[[Array, Array, Array], None]:
        atoms = templates.atoms(shown)

        def step(sentences: Array, weights: Array, squares: Array) -> None:
            _, batch = words.text.select(sentences)
            keys = templates.keys(atoms, batch)
            scores = score_classes(weights, keys, len(classes))
            guesses.ids[batch] = scores.argmax(1)
            coefficients = class_loss(softmax(scores), given[batch], schedule.doubt, schedule.margin)
            update_classes(weights, squares, keys, coefficients, schedule.rate)

        return step

    learned = []
    for number, names in enumerate(passes):
        templates = Templates(names)
        part = substage(advance, number / len(passes), (number + 1) / len(passes))
        initial = start.weights[number] if start else None
        learned.append(
            learn(_with_guesses(words, guesses) if number else words, epoch, schedule, part, initial)
        )
    return Classifier(classes, passes, learned)
