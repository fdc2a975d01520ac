"""How the models of a build are trained."""

from dataclasses import replace

from projector.learning.loop import Schedule
from projector.models import templates
from projector.models.model import Recipe
from projector.models.parser import ParserRecipe

SOURCE = Recipe(parser=ParserRecipe(templates.PARSER, punctuation_rule=True))

# Transferred annotation is plentiful and often wrong.
TARGET = Recipe(
    tag_schedule=Schedule(epochs=2, rate=0.05, doubt=0.03),
    parser=ParserRecipe(
        templates.PARSER,
        edge_schedule=Schedule(epochs=2, rate=0.03, doubt=0.01),
        label_schedule=Schedule(epochs=2, rate=0.05, doubt=0.02),
        punctuation_rule=True,
    ),
)

# The mix is so large that a second pass over its edges gains nothing.
MIXED = replace(
    TARGET, parser=replace(TARGET.parser, edge_schedule=replace(TARGET.parser.edge_schedule, epochs=1))
)
