"""Scoring a parser's output."""

from typing import Any

from projector.api.inputs import TreebankLike, as_annotated, as_treebank
from projector.evaluation.scores import score


def eval(
    gold: TreebankLike, system: TreebankLike, *, subtypes: bool = False, encoding: str = "utf-8"
) -> dict[str, Any]:
    """UPOS, UAS, LAS and CLAS in per cent, and under "relations" the scores of each relation."""
    scores = score(as_annotated(gold, encoding, needs_words=False), as_treebank(system, encoding), subtypes)
    return {**scores.summary(), "relations": scores.by_relation()}
