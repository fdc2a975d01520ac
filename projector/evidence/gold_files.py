"""Merging the corrected sentences of `--gold`, and noticing those that no person has checked."""

import logging
from collections.abc import Sequence

import numpy as np

from corpora.errors import InputError
from corpora.io.files import PathLike
from corpora.ragged import Array
from corpora.tokenize.spans import spellings
from corpora.treebank import UNKNOWN, Treebank
from projector.evidence.remarks import checksums, is_unchanged

_SUSPECT_SHARE = 0.9  # no draft is so good that a person leaves this share of its sentences as they are
_SUSPECT_SENTENCES = 10

_log = logging.getLogger(__name__)


def merge_gold(files: Sequence[tuple[PathLike, Treebank]]) -> Treebank | None:
    """Join the files' sentences, each once, and leave out draft sentences that nobody has changed."""
    parts, seen = [], dict[tuple[str, str], tuple[PathLike, str]]()
    for path, trees in files:
        kept = ~is_unchanged(trees)
        if not kept.all():
            _log.warning(
                f"{path}: {(~kept).sum():,} of its {len(trees):,} sentences are unchanged since the draft, "
                "and were left out; give those that you found right the line `# status = corrected`"
            )
        for row, (spelling, checksum) in enumerate(zip(spellings(trees.text), checksums(trees), strict=True)):
            if not kept[row] or not (name := trees.comment(row, "sent_id")):
                continue
            if (name, spelling) in seen:
                other, earlier = seen[name, spelling]
                if checksum != earlier:
                    raise InputError(f"sentence {name} has another tree in {other}; keep one of them", path)
                kept[row] = False
            seen[name, spelling] = path, checksum
        parts.append(trees.take(np.flatnonzero(kept)))
    return Treebank.concat(parts) if any(map(len, parts)) else None


def warn_if_copied(gold: Treebank, parsed: Treebank) -> None:
    """Warn if nearly all the gold equals the model's parse: it may be a draft that lost its checksums."""
    agreeing: Array = gold.upos.equals(parsed.upos) & (gold.head == parsed.head) & (gold.head != UNKNOWN)
    copies = int((gold.sums(agreeing & gold.deprel.equals(parsed.deprel)) == gold.lengths).sum())
    if copies >= max(_SUSPECT_SHARE * len(gold), _SUSPECT_SENTENCES):
        _log.warning(
            f"--gold: {copies:,} of the {len(gold):,} sentences are unchanged from the model's own parse; "
            "give only sentences that a person has checked"
        )
