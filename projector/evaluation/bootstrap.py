"""Intervals and paired significance, by resampling the test sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from corpora.ragged import Array
from projector.evaluation.scores import f_score


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """The scores of several systems on one test set, and on the same resamples of it."""

    observed: Array  # (systems,)
    resampled: Array  # (samples, systems)

    @classmethod
    def of(cls, counts: Sequence[Array], samples: int, seed: int) -> Self:
        """Resample the sentences. `counts` holds each system's entry of `Scores.sentences`."""
        table, random = np.stack(counts, 1), np.random.default_rng(seed)
        size = len(table)
        draws = (np.bincount(random.integers(size, size=size), minlength=size) for _ in range(samples))
        return cls(f_score(table.sum(0)), np.stack([f_score(np.tensordot(d, table, 1)) for d in draws]))

    def interval(self, system: int) -> tuple[float, float]:
        """The 95% percentile interval."""
        low, high = np.percentile(self.resampled[:, system], [2.5, 97.5])
        return float(low), float(high)

    def p_value(self, one: int, other: int) -> float:
        """The two-sided p-value: how often resampling moves the difference by as much as its own size."""
        difference = self.observed[one] - self.observed[other]
        moved = np.abs(self.resampled[:, one] - self.resampled[:, other] - difference) >= abs(difference)
        return float((moved.sum() + 1) / (len(moved) + 1))
