"""Scoring word links."""

import numpy as np

from aligners.aer import LinkCounts, convert_links, guess_convention
from aligners.links import Links
from aligners.pharaoh import counts_from_one, read_marked_links
from corpora.errors import InputError
from corpora.io.files import PathLike
from corpora.ragged import Array

_FROM_ONE = "seems to count positions from 1"


def aer(
    gold: PathLike | Links,
    system: PathLike | Links,
    *,
    one_based: bool | None = None,
    swapped: bool | None = None,
    start: int | None = None,
) -> dict[str, float]:
    """Score word links against gold links.

    Gold that seems to count from 1, or to put the target first, is refused until you say which it does.

    Args:
        gold: The correct links, in Pharaoh or NAACL format.
        system: The links to score.
        one_based: Whether the gold counts positions from 1.
        swapped: Whether the gold puts the target first.
        start: The line of `system`, from 1, where the gold pairs begin, if it holds other pairs too.

    Returns:
        Precision, recall, F1 and AER, in per cent.

    Example:
        >>> links = projector.align("demo/sample/en.tsv", "demo/sample/es.tsv").links
        >>> round(projector.aer(links, links)["AER"])
        0
    """
    (truth, sure, gold_path), (links, _, system_path) = _read(gold), _read(system)
    if not sure.any():
        raise InputError("holds no sure link; give gold links, as in 0-0 1-2", gold_path)
    first = (start or 1) - 1
    if first < 0 or len(links) < first + len(truth) or (start is None and len(links) > len(truth)):
        remedy = "give links of the same pairs, or name the line where the gold pairs begin with --start"
        raise InputError(f"has {len(links)} pairs and the gold {len(truth)}; {remedy}", system_path)
    links = links.take(np.arange(first, first + len(truth)))
    if counts_from_one(links):
        raise InputError(f"{_FROM_ONE}; give 0-based links, and the gold first", system_path)
    if one_based and not (truth.source.min() and truth.target.min()):
        problem = "has a position 0, or is NAACL and so read from 1 anyway; drop --one-based"
        raise InputError(problem, gold_path)
    shift, swap = guess_convention(truth, links, one_based, swapped)
    if shift and one_based is None:
        raise InputError(f"{_FROM_ONE}; add --one-based, or --zero-based if not", gold_path)
    if swap and swapped is None:
        raise InputError("seems to put the target first; add --swapped, or --not-swapped if not", gold_path)
    return LinkCounts.of(convert_links(truth, shift, swap), sure, links).scores()


def _read(links: PathLike | Links) -> tuple[Links, Array, PathLike | None]:
    if isinstance(links, Links):
        return links, np.ones(links.size, bool), None
    return *read_marked_links(links), links
