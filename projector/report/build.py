"""The report of a build."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from aligners.dictionary import Dictionary
from corpora.spelling import is_punctuation
from corpora.tokenize.document import Document
from corpora.treebank import UNKNOWN, Treebank
from projector.draft.assembly import Draft
from projector.evidence.grammar_files import grammar_lines
from projector.projection.aligned import AlignedSource
from projector.report.page import render
from projector.report.profile import baselines, tally, word_order
from projector.report.trees import tree_svg

# These keep the page small, whatever the size of the text.
ENTRIES = 15_000
ENTRY_LETTERS = 40
LISTED = 100
PAIRS = 12
PAIR_WORDS = 16


def _coverage(aligned: AlignedSource) -> dict[str, float]:
    """The shares of the target's words, punctuation aside, that were paired, tagged and attached."""
    trees = aligned.projection.treebank
    words, paired = ~trees.form.apply(is_punctuation), np.zeros(trees.size, bool)
    paired[aligned.pairing.target_words] = True
    stages = {"paired": paired, "tagged": ~trees.upos.among("_"), "attached": trees.head != UNKNOWN}
    return {name: (reached & words).sum() / max(words.sum(), 1) for name, reached in stages.items()}


def _dictionary(lexicon: Dictionary, keys: Sequence[str]) -> list[tuple[object, ...]]:
    words = np.flatnonzero(~lexicon.target.apply(is_punctuation) & ~lexicon.source.apply(is_punctuation))
    best = words[np.argsort(-lexicon.count[words], kind="stable")[:ENTRIES]]
    pair_keys = [keys[i] for i in lexicon.pair[best]]
    texts = lexicon.target[best].strings(), lexicon.source[best].strings(), pair_keys
    target, source, verses = ([cell[:ENTRY_LETTERS] for cell in column] for column in texts)
    shares = (100 * lexicon.reverse[best]).round().astype(int).tolist()
    return list(zip(target, source, lexicon.count[best].tolist(), shares, verses, strict=True))


def _tree_pairs(aligned: AlignedSource, parsed: Treebank) -> list[dict[str, Any]]:
    """Pairs of short single sentences, at even steps through the text: typical ones, not the best."""
    sides = (
        (aligned.bitext.source, aligned.parsed.treebank, aligned.pairing.source_words),
        (aligned.bitext.target, parsed, aligned.pairing.target_words),
    )
    rows = [trees.rows[words[text.offsets[:-1]]] for text, trees, words in sides]
    fitting = np.ones(len(aligned.bitext), bool)
    for (text, trees, _), row in zip(sides, rows, strict=True):
        fitting &= (trees.lengths[row] == text.lengths) & (text.lengths > 3) & (text.lengths <= PAIR_WORDS)
    pairs = np.flatnonzero(fitting)
    pairs = pairs[np.linspace(0, len(pairs) - 1, min(PAIRS, len(pairs))).astype(int)]
    drawings = []
    for pair in pairs.tolist():
        source, target = aligned.parsed.treebank.take([rows[0][pair]]), parsed.take([rows[1][pair]])
        svg = tree_svg(source, target, aligned.links[pair])
        drawings.append({"verse": aligned.pairing.labels[pair], "svg": svg})
    return drawings


def build_page(
    record: dict[str, Any],
    target: Document,
    sources: Sequence[AlignedSource],
    parsed: Treebank,
    draft: Draft,
    lexicon: Dictionary,
    test: Treebank | None,
) -> str:
    """Render report.html. `parsed` is the model's parse of the target, before corrected sentences went in."""
    first, trees = sources[0], draft.treebank
    best = max(sources, key=lambda aligned: record["weights"][aligned.source.name])
    source = best.source.treebank
    return render(
        "build.html",
        record=record,
        name=Path(target.path).name,
        sources=[(aligned.source, aligned.pairing.report, _coverage(aligned)) for aligned in sources],
        first=first.source.name,
        best=best.source.name,
        listed=LISTED,
        baselines=None if test is None else baselines(test, best.projection.treebank),
        grammar=list(grammar_lines(first.grammar)),
        orders=zip(word_order(trees), word_order(source), strict=True),
        tallies={
            "tag": (tally(trees.upos), tally(source.upos)),
            "relation": (tally(trees.deprel), tally(source.deprel)),
        },
        dictionary=_dictionary(lexicon, first.pairing.labels),
        pairs=_tree_pairs(first, parsed),
    )
