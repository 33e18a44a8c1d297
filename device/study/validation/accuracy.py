"""Shares and AUCs, each with its counts and its 95% interval."""

import math
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from msgspec import Struct

from .distributions import Z_95, root

Interval = tuple[float, float]
"""95%."""


class Share(Struct, frozen=True):
    count: int
    total: int
    value: float | None
    interval: Interval | None
    """Wilson's."""

    @classmethod
    def of(cls, flags: Iterable[bool]) -> Self:
        listed = list(flags)
        count, total = int(sum(listed)), len(listed)
        if not total:
            return cls(0, 0, None, None)
        middle, reach = count + Z_95**2 / 2, Z_95 * math.sqrt(count * (total - count) / total + Z_95**2 / 4)
        low, high = (min(max((middle + side * reach) / (total + Z_95**2), 0.0), 1.0) for side in (-1, 1))
        return cls(count, total, count / total, (low, high))

    def __str__(self) -> str:
        if self.value is None or self.interval is None:
            return "nobody"
        low, high = (round(100 * end) for end in self.interval)
        return f"{self.count}/{self.total}, {self.value:.0%} ({low}–{high})"


class Estimate(Struct, frozen=True):
    value: float
    interval: Interval | None = None

    def __str__(self) -> str:
        ends = f" ({self.interval[0]:z.2f} to {self.interval[1]:z.2f})" if self.interval else ""
        return f"{self.value:z.2f}{ends}"


def auc(impaired: Sequence[float], healthy: Sequence[float]) -> Estimate | None:
    """The chance that an impaired person has the higher value. A tie counts half."""
    if not (impaired and healthy):
        return None
    ordered = np.sort(healthy)
    below = np.searchsorted(ordered, impaired, "left") + np.searchsorted(ordered, impaired, "right")
    value = float(below.mean() / 2 / len(healthy))
    return Estimate(value, auc_interval(value, len(impaired), len(healthy)))


def auc_interval(value: float, positives: int, negatives: int) -> Interval:
    """Newcombe's score interval, which unlike a bootstrap stays wide when a few people separate perfectly."""
    pairs = (positives + negatives) / 2 - 1

    def excess(true: float) -> float:
        spread = 1 + pairs * ((1 - true) / (2 - true) + true / (1 + true))
        return abs(value - true) - Z_95 * math.sqrt(true * (1 - true) * spread / (positives * negatives))

    return root(lambda true: -excess(true), 0, value), root(excess, value, 1)
