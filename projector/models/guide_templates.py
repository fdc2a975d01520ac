"""The features that read a guide: the same words in another standard, or as another model parsed them."""

from projector.learning.edges import PairTemplates

TAGGER = (
    *("guide_upos", "guide_upos word", "guide_upos guide_deprel", "guide_upos guide_deprel word"),
    *("guide_upos word[-2:]", "guide_upos word[-3:]", "guide_upos shape", "guide_upos guide_head.guide_upos"),
    *("prev.guide_upos guide_upos", "guide_upos next.guide_upos", "guide_upos guide_children"),
)

# In the group "path", the way from the dependent to the head in the guide tree picks the weight.
PARSER: PairTemplates = {
    "path": (
        *("|", "upos | upos", "| guide_relation", "| word", "upos | guide_relation upos"),
        "guide_relation | guide_relation",
    )
}

# `guide_path` is the way from a word to its new head in the guide tree.
LABELLER = (
    *("guide_deprel", "guide_relation", "guide_path", "guide_path guide_deprel", "guide_path guide_relation"),
    *("guide_deprel word", "guide_relation upos head.upos", "guide_path guide_deprel upos head.upos"),
    *("guide_relation head.word", "guide_relation side"),
)

# A converter's guide is gold annotation, so these read it in detail and the words only a little.
CONVERTING_PARSER: PairTemplates = {
    "arc": (
        *("upos | upos", "upos |", "| upos", "word upos |", "| word upos", "word upos | upos"),
        "upos | word upos",
    ),
    "direction": ("guide_relation | guide_relation", "upos | guide_relation", "guide_upos | guide_upos"),
    "first": ("upos | upos",),
    "sibling": ("upos | upos",),
    "path": (
        *PARSER["path"],
        *("guide_relation |", "guide_deprel | guide_deprel", "guide_relation upos | upos"),
        *("guide_relation upos | guide_relation upos", "word | guide_relation", "guide_relation | word"),
        *("| guide_relation guide_head.guide_relation", "guide_relation guide_head.guide_relation |"),
        *("| guide_relation guide_head.upos guide_head.guide_relation", "| upos guide_relation guide_side"),
        "guide_relation | guide_relation guide_head.guide_relation",
        "guide_relation guide_head.guide_relation | guide_relation",
        *("guide_children | guide_relation", "guide_relation | guide_children upos"),
        *("| guide_relation guide_head.guide_children", "| guide_relation guide_marker.guide_relation"),
        *("guide_relation guide_outer.guide_relation |", "guide_relation guide_inner.guide_relation |"),
        *("| guide_relation guide_outer.guide_relation", "| guide_relation guide_inner.guide_relation"),
        "guide_relation guide_outer.guide_relation | guide_relation",
        "guide_relation | guide_relation guide_outer.guide_relation",
        "guide_relation guide_marker.guide_relation | guide_relation",
        "guide_relation guide_rightmost.guide_relation | guide_relation",
        *("guide_relation | guide_relation guide_head.word", "guide_head.upos upos | guide_relation"),
    ),
}
CONVERTING_LABELLER = (
    *LABELLER,
    *("guide_path guide_head.guide_deprel", "guide_path head.guide_deprel", "guide_path upos head.upos"),
    *("guide_path guide_relation guide_head.guide_deprel", "guide_path guide_relation head.guide_deprel"),
    *("guide_path guide_head.guide_head.guide_deprel", "guide_path guide_head.guide_deprel upos head.upos"),
    *("guide_path guide_head.guide_deprel word", "guide_path guide_head.guide_deprel head.word"),
    *("guide_path guide_head.guide_relation guide_head.upos head.upos", "guide_path guide_head.word upos"),
    *("guide_relation guide_children", "guide_relation head.guide_children"),
    *("guide_relation guide_marker.guide_deprel", "guide_relation leftmost.guide_deprel"),
    *("guide_relation rightmost.guide_deprel", "guide_relation guide_head.guide_head.upos guide_head.upos"),
    *("guide_relation outer.guide_deprel", "guide_relation inner.guide_deprel"),
    "guide_relation marker.word head.upos",
)

# A treebank in another standard also has columns that no model here predicts.
MORPHOLOGY = ("guide_xpos guide_deprel", "guide_feats guide_deprel", "guide_xpos guide_upos", "guide_feats")

# For characters. `tag` is a character's place in its guide word; `before` and `after` lead to the next words.
BOUNDARIES = tuple(
    f"tag {template}"
    for template in (
        *("", "form", "upos", "xpos", "deprel reach", "form deprel", "upos deprel reach", "form word"),
        *("before.form", "after.form", "before.form form", "form after.form", "prev.spaced spaced"),
        *("before.upos upos", "upos after.upos", "before.xpos xpos", "xpos after.xpos", "before.xpos"),
        *("before.deprel before.reach", "after.deprel after.reach", "after.xpos", "before.form xpos"),
        *("before.deprel before.reach deprel reach", "deprel reach after.deprel after.reach"),
        *("before.deprel before.reach upos", "deprel reach after.upos", "xpos after.form"),
        *("before.upos upos after.upos", "form after.after.form", "before.before.form form"),
    )
)
