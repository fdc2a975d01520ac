"""The features of the tagger, the parser and the labeller. A model file keeps its own copy."""

from collections.abc import Sequence

from projector.learning.edges import PairTemplates

_SPELLING = (
    *("", "word", "word[:]", "shape", "shape prev.shape", "shape next.shape", "length", "word shape"),
    *("word[-1:]", "word[-2:]", "word[-3:]", "word[-4:]", "word[-5:]", "word[-3:-1]", "word[-4:-2]"),
    *("word[-5:-2]", "word[:1]", "word[:2]", "word[:3]", "word[:4]", "word[:5]", "word[-2:] shape"),
    *("prev.word", "next.word", "prev.word[-2:]", "next.word[-2:]", "prev.word word", "word next.word"),
)
# The second pass reads `guess`, the tags of the first, and the clause that they show around each word.
TAGGER = (
    (*_SPELLING, "prev.prev.word", "next.next.word", "prev.word[-3:]", "next.word[-3:]"),
    (
        *_SPELLING,
        *("prev.guess", "next.guess", "prev.prev.guess prev.guess", "next.guess next.next.guess"),
        *("prev.guess next.guess", "prev.guess word", "word next.guess", "prev.guess word[-2:]"),
        *("word[-2:] next.guess", "prev.guess shape next.guess", "word next.guess next.next.guess"),
        *("prev.guess word next.guess", "prev.prev.word prev.guess", "prev.word next.guess"),
        *("predicates", "verbs_before verbs_after", "predicates word", "predicates word[-2:]"),
        *("left_pivot.word", "right_pivot.word", "left_pivot.guess word", "right_pivot.guess word"),
        *("left_pivot.guess right_pivot.guess", "left_pivot.guess right_pivot.guess word[-1:]"),
        *("left_pivot.word word[-2:]", "left_pivot.word right_pivot.guess", "left_anchor.word"),
        *("left_anchor.guess right_anchor.guess", "right_anchor.guess word"),
        "left_pivot.guess prev.guess next.guess right_pivot.guess",
    ),
)

# `learning.clauses.with_tags` defines `opener`, `pivot` and the like. `rival` is the second likeliest tag.
# That, and the templates that leave out a word's own tag, let the parser overrule the tagger.
PARSER: PairTemplates = {
    "arc": (
        *("upos | upos", "upos |", "| upos", "word upos |", "| word upos", "word upos | upos"),
        *("upos | word upos", "upos word[-2:] | upos", "upos | upos word[-2:]", "upos rival | upos"),
        *("upos next.upos | prev.upos upos", "prev.upos upos | prev.upos upos"),
        *("upos next.upos | upos next.upos", "upos | prev.upos upos", "prev.upos upos | upos"),
        *("upos next.upos | upos", "upos | upos opener.word", "upos opener.word | upos"),
        *("upos shape | upos shape", "word[-2:] | upos", "upos | word[-2:]"),
    ),
    "direction": (
        *("word | word", "word[:5] upos | upos opener.word", "upos word[-2:] | upos word[-2:]"),
        *("upos word[-1:] | upos word[-1:] opener.upos", "upos opener.word | upos opener.word"),
        *("upos prev.word | upos", "upos | upos prev.word", "upos next.word | upos"),
        *("upos verbs_before | upos opener.upos", "upos verbs_after | upos"),
        *("upos word[-3:] | upos", "upos | upos word[-3:]", "upos | rival", "upos rival | upos rival"),
        *("upos next.upos next.rival | upos", "upos | prev.upos prev.rival upos"),
        *("upos | upos next.upos next.rival", "upos predicates | upos predicates", "upos | upos predicates"),
        *("upos | upos lead.word", "upos lead.word | upos", "upos | upos left_pivot.word"),
        "upos nominals_before left_pivot.upos | upos nominals_before left_pivot.upos",
        "left_anchor.upos upos right_anchor.upos | upos",
        "upos | left_anchor.upos upos right_anchor.upos",
        *("word[-2:] | word", "word | word[-2:]", "word[-3:] | upos", "upos | word[-3:]", "prev.word | upos"),
        *("word[-1:] shape | word[-1:] shape", "upos | next.word word[-1:]"),
    ),
    "between": ("upos | upos", "upos | upos opener.upos"),
    "first": ("upos | upos", "word | upos", "upos | word", "upos rival | upos"),
    "sibling": (
        *("upos | upos", "word | upos", "upos | word", "upos opener.word | upos opener.word"),
        *("upos rival | upos", "upos | upos rival"),
    ),
}

# `context.with_tree` defines `marker`, `inner`, `outer` and the other names that read the tree.
_TREE = (
    *("", "upos", "word", "word upos", "upos word[-2:]", "upos word[-3:]", "upos shape head.shape head.upos"),
    *("upos head.upos side", "upos head.upos distance", "word head.upos side", "upos head.word side"),
    *("upos word[-2:] head.upos side", "upos word[-1:] head.word[-1:] head.upos", "word head.word"),
    *("upos head.upos head.word[-2:] side", "upos head.upos head.head.upos side"),
    *("upos marker.word head.upos", "upos marker.upos head.upos side", "marker.word head.word[:5]"),
    *("upos leftmost.word side", "upos leftmost.upos rightmost.upos head.upos"),
    *("upos children head.upos side", "upos head.children side", "upos head.upos inner.upos side"),
    *("upos head.upos outer.upos side", "upos prev.upos next.upos", "upos prev.word", "upos next.word"),
    *("upos head.upos before.word side", "upos head.upos head.marker.word"),
    *("upos rival head.upos side", "upos head.upos head.rival side", "upos lead.word head.upos side"),
    *("upos predicates head.upos side", "upos head.lead.word side", "upos head.word[-2:] side"),
    *("word[-2:] head.upos side", "word[-3:] side", "marker.word head.upos side", "word[-1:] children side"),
)
LABELLER = (
    _TREE,
    (
        *_TREE,
        *("upos head.guess side", "upos inner.guess side", "upos outer.guess side", "upos leftmost.guess"),
        *("upos leftmost.guess rightmost.guess head.upos", "upos inner.guess outer.guess head.upos"),
        *("upos head.leftmost.guess side", "upos head.rightmost.guess side"),
    ),
)

# Wider contexts, for `train`: they help on a treebank made by people, but not on transferred trees.
WIDE_TAGGER = (
    TAGGER[0],
    (
        *TAGGER[1],
        *("prev.prev.guess prev.guess word", "prev.guess next.word", "prev.prev.guess", "next.next.guess"),
        *("prev.shape shape next.shape", "prev.prev.shape prev.shape shape", "word[-3:] shape"),
        *("shape next.shape next.next.shape", "word prev.shape", "word next.shape", "prev.word shape"),
        *("shape next.word", "prev.word word[-3:]", "word[-3:] next.word", "prev.word next.word"),
        *("word next.word[-2:]", "prev.word[-2:] word", "word next.next.word", "prev.prev.word word"),
    ),
)
WIDE_PARSER: PairTemplates = {
    **PARSER,
    "direction": (
        *PARSER["direction"],
        *("upos | upos closer.word", "upos | upos next.word", "upos | word next.upos", "word | rival"),
        *("upos | prev.upos upos next.upos", "prev.upos upos next.upos | upos"),
        *("| upos verbs_before opener.word", "upos predicates | upos", "rival | upos"),
        *("upos left_pivot.upos | upos left_pivot.upos", "upos word[-2:] | upos left_pivot.upos word[-2:]"),
        *("upos | upos right_pivot.word", "upos left_pivot.word | upos"),
        *("upos closer.word | upos", "upos closer.word | upos opener.word"),
        *("upos opener.word | upos closer.word", "upos verbs_after | upos verbs_before"),
        *("upos next.upos next.next.upos | upos", "prev.prev.upos prev.upos upos | upos"),
        *("upos | upos next.upos next.next.upos", "upos | prev.prev.upos prev.upos upos"),
        *("upos shape next.shape | prev.shape upos shape", "prev.shape shape | shape next.shape"),
    ),
    "arc": (*PARSER["arc"], "upos | upos rival", "upos | upos next.upos", "prev.upos upos | upos next.upos"),
    "first": (
        *PARSER["first"],
        *("upos | upos rival", "word | word", "upos | upos opener.word", "upos word[-2:] | upos word[-2:]"),
    ),
}


def delexicalised(templates: Sequence[str]) -> list[str]:
    """The templates that read neither spelling nor the second likeliest tag."""
    return [t for t in templates if not any(name in t for name in ("word", "shape", "rival"))]
