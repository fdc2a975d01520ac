"""Scoring a parser's output."""

from typing import Any

from projector.evaluation.scores import score
from projector.pipeline.inputs import TreebankLike, as_annotated, as_treebank


def eval(
    gold: TreebankLike, system: TreebankLike, *, subtypes: bool = False, encoding: str = "utf-8"
) -> dict[str, Any]:
    """Score parsed sentences against correct ones.

    Args:
        gold: The correct trees.
        system: The same words, parsed.
        subtypes: Count relation subtypes too.
        encoding: The encoding of input files that are not UTF-8.

    Returns:
        UPOS, UAS, LAS and CLAS in per cent, and under "relations" the scores of each relation.

    Example:
        >>> test = "demo/sample/es-test.conllu"
        >>> projector.eval(test, projector.parse("demo/parser.model", test))["LAS"] > 50
        True
    """
    scores = score(as_annotated(gold, encoding, needs_words=False), as_treebank(system, encoding), subtypes)
    return {**scores.summary(), "relations": scores.by_relation()}
