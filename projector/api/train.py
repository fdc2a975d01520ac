"""Training a tagger and a parser on a treebank."""

from dataclasses import replace

from corpora.errors import InputError
from corpora.files import PathLike, check_outputs
from corpora.progress import stage
from corpora.tokenizer import Tokenizer
from projector.api.inputs import TreebankLike, as_annotated, paths_in
from projector.learning.decoders import DECODERS
from projector.models.model import Model, Recipe, train_model


def train(
    treebank: TreebankLike,
    output: PathLike | None = None,
    *,
    delex: bool = False,
    decoder: str = "eisner",
    encoding: str = "utf-8",
    seed: int = 0,
    jobs: int | None = None,
) -> Model:
    """Train on whole or partial trees, and save the model if `output` is given.

    With `delex` the parser reads tags alone, and the model has no tagger.
    """
    if decoder not in DECODERS:
        raise InputError(f"no decoder is called {decoder}; choose from {', '.join(DECODERS)}")
    check_outputs([output], paths_in(treebank))
    trees = as_annotated(treebank, encoding)
    recipe = Recipe().seeded(seed)
    recipe = replace(recipe, parser=replace(recipe.parser, decoder=decoder))
    with stage("train") as advance:
        model = train_model(
            trees,
            Tokenizer.from_treebank(trees),
            recipe.delexicalised() if delex else recipe,
            advance=advance,
        )
    if output is not None:
        model.save(output)
    return model
