"""How the models of `train` and `build` are trained."""

from dataclasses import replace
from typing import Any

from projector.learning.loop import Schedule
from projector.models import templates
from projector.models.model import Recipe
from projector.models.parser import ParserRecipe

# Models of a build are used on another kind of text than they learn from, so they meet more wrong tags.
# Masking rare words shows the parser such tags in training, which adds 0.35 LAS.
SOURCE = Recipe(parser=ParserRecipe(templates.PARSER, punctuation_rule=True), masking=3e-4)

# Transferred annotation is plentiful and often wrong. So the tagger learns at half the usual rate
# (0.4 UPOS better), and the losses have a margin (0.5 LAS better).
TARGET = Recipe(
    tag_schedule=Schedule(epochs=2, rate=0.05, dropout=0.5, doubt=0.08, margin=4.0),
    parser=ParserRecipe(
        templates.PARSER,
        edge_schedule=Schedule(epochs=2, rate=0.03, doubt=0.01, margin=5.0),
        label_schedule=Schedule(epochs=1, rate=0.05, doubt=0.02, margin=3.0),
        punctuation_rule=True,
    ),
    masking=3e-4,
)


def _with_edge_schedule(recipe: Recipe, **changes: Any) -> Recipe:
    schedule = replace(recipe.parser.edge_schedule, **changes)
    return replace(recipe, parser=replace(recipe.parser, edge_schedule=schedule))


# Wider contexts add 0.7 LAS on the English treebank, but nothing on transferred trees.
GOLD = _with_edge_schedule(
    Recipe(templates.WIDE_TAGGER, parser=ParserRecipe(templates.WIDE_PARSER)), epochs=4, rate=0.042
)
PROJECTED = _with_edge_schedule(TARGET, rate=0.02, doubt=0.03)
DECOMPOSED = _with_edge_schedule(TARGET, rate=0.04)
MIXED = _with_edge_schedule(TARGET, epochs=1)  # the mix is so large that a second pass gains nothing
