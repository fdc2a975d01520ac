"""What a draft says of its trees: confidence, status, and checksums that show whether anyone changed them."""

from dataclasses import replace

import numpy as np

from corpora.ragged import Array
from corpora.treebank import Treebank
from projector.learning.words import digest
from projector.ud.guidelines import without_attribute

CHECKSUM = "draft_checksum"  # the comment's name
_REMARK = rf"#\s*(?:confidence|{CHECKSUM})\s*=|#\s*status\s*=\s*(?:partly )?corrected"
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def checksums(trees: Treebank) -> list[str]:
    """A checksum of each sentence's words and annotation. Drafts hold these, so the method must stay."""
    columns = trees.form, trees.lemma, trees.upos, trees.xpos, trees.feats, trees.deprel
    values = trees.positions.astype(np.uint64)
    digests = [column.apply(digest, np.uint64) for column in columns]
    for part in (*digests, (trees.head + 1).astype(np.uint64)):
        values = (values ^ part) * _MULTIPLIER
        values ^= values >> np.uint64(32)
    return [f"{total & 0xFFFFFFFF:08x}" for total in np.add.reduceat(values, trees.offsets[:-1]).tolist()]


def is_unchanged(trees: Treebank) -> Array:
    """Which sentences are still as a draft had them, and are not marked as corrected."""
    recorded = [(trees.comment(row, CHECKSUM), trees.comment(row, "status")) for row in range(len(trees))]
    pairs = zip(recorded, checksums(trees), strict=True)
    return np.array([old == new and status != "corrected" for (old, status), new in pairs])


def without_remarks(trees: Treebank) -> Treebank:
    """The sentences without a draft's confidence, status and checksum, which go stale with any change."""
    return replace(trees.without_lines(_REMARK), misc=without_attribute(trees.misc, "Confidence"))
