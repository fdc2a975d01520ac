"""The report of a build."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from aligners.lexicon import Lexicon
from corpora.document import Document
from corpora.treebank import UNKNOWN, Treebank
from projector.models.punctuation import is_punctuation
from projector.pipeline.bridge import Bridge
from projector.report.page import render
from projector.report.profile import baselines, tally, word_order
from projector.report.trees import tree_svg
from projector.review.draft import Draft

# These keep the page small, whatever the size of the text.
ENTRIES = 15_000
ENTRY_LETTERS = 40
LISTED = 100
PAIRS = 12
PAIR_WORDS = 16


def _coverage(bridge: Bridge) -> dict[str, float]:
    """The shares of the target's words, punctuation aside, that got so far."""
    trees = bridge.projection.treebank
    words, paired = ~trees.form.apply(is_punctuation), np.zeros(trees.size, bool)
    paired[bridge.pairing.target_words] = True
    stages = {"paired": paired, "tagged": ~trees.upos.among("_"), "attached": trees.head != UNKNOWN}
    return {name: (reached & words).sum() / max(words.sum(), 1) for name, reached in stages.items()}


def _dictionary(lexicon: Lexicon, keys: Sequence[str]) -> list[tuple[object, ...]]:
    words = np.flatnonzero(~lexicon.target.apply(is_punctuation) & ~lexicon.source.apply(is_punctuation))
    best = words[np.argsort(-lexicon.count[words], kind="stable")[:ENTRIES]]
    texts = (
        lexicon.target[best].strings(),
        lexicon.source[best].strings(),
        [keys[i] for i in lexicon.pair[best]],
    )
    target, source, verses = ([cell[:ENTRY_LETTERS] for cell in column] for column in texts)
    shares = (100 * lexicon.reverse[best]).round().astype(int).tolist()
    return list(zip(target, source, lexicon.count[best].tolist(), shares, verses, strict=True))


def _tree_pairs(bridge: Bridge, parsed: Treebank) -> list[dict[str, Any]]:
    """Pairs of short single sentences, at even steps through the text: typical ones, not the best."""
    parallel = bridge.parallel
    sides = (
        (parallel.bitext.source, parallel.source, parallel.source_words),
        (parallel.bitext.target, parsed, parallel.target_words),
    )
    rows = [trees.rows[words[text.offsets[:-1]]] for text, trees, words in sides]
    fitting = np.ones(len(parallel.bitext), bool)
    for (text, trees, _), row in zip(sides, rows, strict=True):
        fitting &= (trees.lengths[row] == text.lengths) & (text.lengths > 3) & (text.lengths <= PAIR_WORDS)
    pairs = np.flatnonzero(fitting)
    pairs = pairs[np.linspace(0, len(pairs) - 1, min(PAIRS, len(pairs))).astype(int)]
    return [
        {
            "verse": bridge.pairing.labels[pair],
            "svg": tree_svg(
                parallel.source.take([rows[0][pair]]), parsed.take([rows[1][pair]]), parallel.links[pair]
            ),
        }
        for pair in pairs.tolist()
    ]


def build_page(
    record: dict[str, Any],
    target: Document,
    bridges: Sequence[Bridge],
    parsed: Treebank,
    draft: Draft,
    lexicon: Lexicon,
    test: Treebank | None,
) -> str:
    """`parsed` is the target text as the model has it, before any corrected sentences went in."""
    first, trees = bridges[0], draft.treebank
    best = max(bridges, key=lambda bridge: record["weights"][bridge.source.name])
    source = best.source.treebank
    return render(
        "build.html",
        record=record,
        name=Path(target.path).name,
        sources=[(bridge.source, bridge.pairing.report, _coverage(bridge)) for bridge in bridges],
        first=first.source.name,
        best=best.source.name,
        listed=LISTED,
        baselines=None if test is None else baselines(test, best.projection.treebank),
        orders=zip(word_order(trees), word_order(source), strict=True),
        tallies={
            "tag": (tally(trees.upos), tally(source.upos)),
            "relation": (tally(trees.deprel), tally(source.deprel)),
        },
        dictionary=_dictionary(lexicon, first.pairing.labels),
        pairs=_tree_pairs(first, parsed),
    )
