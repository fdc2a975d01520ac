"""UPOS, UAS, LAS and CLAS, as the CoNLL 2018 scorer defines them."""

from dataclasses import dataclass

import numpy as np

from corpora.errors import InputError
from corpora.ragged import Array
from corpora.text import Text
from corpora.tokenize.spans import matching_words, spellings
from corpora.treebank import UNKNOWN, Treebank
from projector.ud.labels import FUNCTION_RELATIONS, RELATIONS, universal

METRICS = ("UPOS", "UAS", "LAS", "CLAS")
CONTENT_RELATIONS = tuple(r for r in RELATIONS if r not in (*FUNCTION_RELATIONS, "punct"))


def f_score(counts: Array) -> Array:
    """The percentage from counts of (right, gold, system) along the last axis."""
    return 200 * counts[..., 0] / np.maximum(counts[..., 1] + counts[..., 2], 1)


@dataclass(frozen=True, eq=False)
class Scores:
    """Counts of (right, gold, system), which feed both the scores and their bootstrap."""

    sentences: dict[str, Array]  # per metric: (sentences, 3)
    relations: dict[str, Array]  # per relation: (3,)

    def __getitem__(self, metric: str) -> float:
        return float(f_score(self.sentences[metric].sum(0)))

    def summary(self) -> dict[str, float]:
        """Each metric as a percentage."""
        return {metric: round(self[metric], 2) for metric in self.sentences}

    def by_relation(self) -> dict[str, dict[str, float]]:
        """Labelled precision, recall and F1, the commonest relation first."""
        return {
            relation: {
                "gold": int(counts[1]),
                "system": int(counts[2]),
                "precision": round(float(100 * counts[0] / max(counts[2], 1)), 2),
                "recall": round(float(100 * counts[0] / max(counts[1], 1)), 2),
                "F1": round(float(f_score(counts)), 2),
            }
            for relation, counts in sorted(self.relations.items(), key=lambda item: (-item[1][1], item[0]))
        }


def first_difference(one: Treebank, other: Treebank) -> int | None:
    """The first sentence whose words differ, if any."""
    if np.array_equal(one.offsets, other.offsets) and one.form.equals(other.form).all():
        return None
    ours, theirs, shared = one.text, other.text, min(len(one), len(other))
    return next((i for i in range(shared) if ours[i] != theirs[i]), shared)


def score(gold: Treebank, system: Treebank, subtypes: bool = False) -> Scores:
    """Score trees over the same words.

    Punctuation counts, and relation subtypes count if asked for. What the gold leaves unknown does not.
    """
    if (first := first_difference(gold, system)) is not None:
        raise InputError(
            f"gold and system differ in their words from sentence {first + 1} on (they have {len(gold)} "
            f"and {len(system)} sentences); parse the gold CoNLL-U file itself, which keeps its words"
        )
    wanted, given = (t.deprel if subtypes else t.deprel.map(universal) for t in (gold, system))
    tagged, headed = ~gold.upos.among("_"), gold.head != UNKNOWN
    known = headed & ~wanted.among("_")
    attached = headed & (gold.head == system.head)
    labelled = known & attached & wanted.equals(given)
    content = [known & column.map(universal).among(*CONTENT_RELATIONS) for column in (wanted, given)]
    masks = {
        "UPOS": (tagged & gold.upos.equals(system.upos), tagged, tagged),
        "UAS": (attached, headed, headed),
        "LAS": (labelled, known, known),
        "CLAS": (labelled & content[0], *content),
    }
    counted = wanted[labelled], wanted[known], given[known]
    names = sorted({name for column in counted for name in column.compact().vocabulary})
    tallies = [np.bincount(column.index(names), minlength=len(names)) for column in counted]
    return Scores(
        {metric: np.stack([gold.sums(mask) for mask in triple], 1) for metric, triple in masks.items()},
        dict(zip(names, np.stack(tallies, 1), strict=True)),
    )


def word_f1(gold: Text, system: Text) -> float:
    """The percentage of words with the right span. Sentences may be cut differently."""
    if "".join(spellings(gold)) != "".join(spellings(system)):
        raise InputError("the gold and the system differ in their characters; segment the gold's own text")
    return float(f_score(np.array([(matching_words(gold, system) >= 0).sum(), gold.size, system.size])))
