"""Scoring links against sure and possible gold links (Och and Ney 2003)."""

from dataclasses import dataclass, replace

import numpy as np

from aligners.links import Links
from aligners.pharaoh import counts_from_one
from corpora.ragged import Array

_CLEAR_GAIN = 10  # matches; less may be chance


@dataclass(frozen=True)
class LinkCounts:
    """Counts over a whole corpus. Every sure link is also a possible one."""

    system: int
    sure: int
    sure_found: int
    possible_found: int

    @classmethod
    def of(cls, gold: Links, sure: Array, system: Links) -> "LinkCounts":
        """Count the gold links that the system has. `sure` marks the sure ones."""
        found = np.isin(gold.codes(), system.codes())
        return cls(system.size, int(sure.sum()), int((found & sure).sum()), int(found.sum()))

    def scores(self) -> dict[str, float]:
        """Precision (against the possible links), recall (against the sure ones), F1 and AER, in per cent."""
        precision, recall = self.possible_found / (self.system or 1), self.sure_found / (self.sure or 1)
        f1 = 2 * precision * recall / (precision + recall or 1)
        aer = 1 - (self.sure_found + self.possible_found) / (self.system + self.sure or 1)
        return {"precision": 100 * precision, "recall": 100 * recall, "F1": 100 * f1, "AER": 100 * aer}


def convert_links(links: Links, one_based: bool, swapped: bool) -> Links:
    """Convert links that were written 1-based or target first."""
    source, target = (links.target, links.source) if swapped else (links.source, links.target)
    return replace(links, source=source - np.int32(one_based), target=target - np.int32(one_based))


def guess_convention(
    gold: Links, system: Links, one_based: bool | None, swapped: bool | None
) -> tuple[bool, bool]:
    """Guess whether the gold counts from 1 and whether it is swapped, where the caller does not say."""
    if one_based is None:
        one_based = counts_from_one(gold)
    if swapped is None:
        plain, turned = (
            np.isin(convert_links(gold, one_based, turn).codes(), system.codes()).sum()
            for turn in (False, True)
        )
        swapped = bool(turned > plain + min(_CLEAR_GAIN, plain))
    return one_based, swapped
