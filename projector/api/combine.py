"""Combining existing parses or models."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast
from zipfile import is_zipfile

from corpora.errors import InputError
from corpora.io.files import STANDARD_STREAM, PathLike
from corpora.treebank import Treebank
from projector.evaluation.scores import first_difference
from projector.evidence.voting import combine_trees
from projector.models.combine import COMBINERS
from projector.models.model import PARSER_MODEL, Model
from projector.pipeline.inputs import (
    TreebankLike,
    as_annotated,
    for_new_trees,
    path_of,
    paths_in,
    write_or_return,
)
from projector.pipeline.overwriting import TREEBANK, check_outputs

if TYPE_CHECKING:
    from conllu import SentenceList


def combine(
    inputs: Sequence["TreebankLike | Model"],
    output: PathLike | None = None,
    *,
    weights: Sequence[float] | None = None,
    by: str | None = None,
    encoding: str = "utf-8",
) -> "Model | SentenceList | None":
    """Make one model of several models, or one parse of several parses of the same words.

    Args:
        inputs: Two or more models, or two or more parses.
        output: The file to write; "-" is stdout.
        weights: A weight for each input; by default they are equal.
        by: For models, "interpolate" (the default) adds their weights, and "trees" lets them vote.
        encoding: The encoding of input files that are not UTF-8.

    Returns:
        The model. For parses, the sentences, or None if they were written to `output`.

    Example:
        >>> parses = [projector.parse("demo/parser.model", text="El perro duerme.")] * 3
        >>> len(projector.combine(parses, weights=[2, 1, 1]))
        1
    """
    if len(inputs) < 2:
        raise InputError("nothing to combine; give two or more models, or two or more parses")
    weights = [1.0] * len(inputs) if weights is None else weights
    if len(weights) != len(inputs) or min(weights) < 0 or not 0 < sum(weights) < math.inf:
        raise InputError(
            f"give a --weight for each of the {len(inputs)} inputs: none negative, and not all 0"
        )
    if by not in (None, *COMBINERS):
        raise InputError(f"cannot combine by {by}; choose from {', '.join(COMBINERS)}")
    are_models = [isinstance(given, Model) or any(map(is_zipfile, paths_in(given))) for given in inputs]
    check_outputs({PARSER_MODEL if any(are_models) else TREEBANK: output}, paths_in(*inputs))
    if any(are_models):
        if output == STANDARD_STREAM:
            raise InputError("a model is no text; name its file with -o")
        models = [m if isinstance(m, Model) else Model.load(cast(PathLike, m)) for m in inputs]
        model = COMBINERS[by or "interpolate"](models, weights)
        if output is not None:
            model.save(output)
        return model
    if by == "interpolate":
        raise InputError("only models can be interpolated; give models, or leave out --by")
    trees = combine_trees(_read_parses(cast("Sequence[TreebankLike]", inputs), encoding), weights)[0]
    trees = for_new_trees(trees, inputs[0])
    return write_or_return(trees, output)


def _read_parses(inputs: Sequence[TreebankLike], encoding: str) -> list[Treebank]:
    parses = [as_annotated(given, encoding, needs_words=False) for given in inputs]
    for given, trees in zip(inputs, parses, strict=True):
        if (sentence := first_difference(parses[0], trees)) is not None:
            raise InputError(
                f"has other words than the first input, from sentence {sentence + 1} on; parse one CoNLL-U "
                "file with each model",
                path_of(given),
            )
    return parses
