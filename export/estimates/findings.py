"""What `heads.json` holds. Every figure is of people who were left out of the fit."""

import numpy as np
from msgspec import Struct

from ...device.scoring.estimates.card import StateSource, TotalScale
from .hearings import Mask, Values

RESAMPLES = 2000
RISK = 0.025


class Fit(Struct, frozen=True):
    people: int
    rmse: float | None
    r: float | None
    """Pearson's. None where either side does not vary."""


class CorrectionFinding(Struct, frozen=True, kw_only=True):
    variants: dict[str, dict[str, Fit]]
    """By variant, then for `all`, each group, and the answers that the rules got wrong and right."""
    source: StateSource
    least_change: float
    """That a device applies to a doubtful score, in the score's unit."""
    corrects: bool
    """It beat the rules and follows the experts, so devices show its score."""


class StepFinding(Struct, frozen=True, kw_only=True):
    subtest: str
    linear: Fit
    fused: Fit
    uses_fused: bool
    margin: float
    confusion: list[list[int]]
    """The expert's group in rows, the estimate's in columns."""
    stopped: int
    """People for whom a shorter screening would have ended here, with the group clear."""
    stopped_rightly: int


class Ranking(Struct, frozen=True):
    order: list[str]
    """The best, with no regard to what can be given."""
    fits: list[Fit]
    """After each step. Each fold finds its own order, so choosing it flatters none of these."""


class TotalFinding(Struct, frozen=True, kw_only=True):
    scale: TotalScale
    rankings: dict[str, Ranking]
    steps: list[StepFinding]
    """In the order that can be given."""
    in_bundle: bool
    """It beat the cohort's mean."""


class HeadsReport(Struct, frozen=True, kw_only=True):
    version: str
    cohort: str
    simulated: bool
    people: int
    correction: dict[str, CorrectionFinding]
    total: TotalFinding | None
    parity: dict[str, float]
    """The largest difference between each ONNX head and torch, in the unit of its score."""
    notes: list[str]


def fit_of(estimates: Values, truth: Values, among: Mask | bool = True) -> Fit:
    known = np.isfinite(estimates + truth) & among
    estimates, truth = estimates[known], truth[known]
    if not known.any():
        return Fit(0, None, None)
    varies = np.ptp(estimates) > 0 and np.ptp(truth) > 0
    r = float(np.corrcoef(estimates, truth)[0, 1]) if varies else None
    return Fit(int(known.sum()), float(np.sqrt(np.mean((estimates - truth) ** 2))), r)


def beats(estimates: Values, rival: Values | float, truth: Values) -> bool:
    """The squared error is smaller, by more than a bootstrap over people leaves to chance."""
    gains = (rival - truth) ** 2 - (estimates - truth) ** 2
    gains = gains[np.isfinite(gains)]
    means = np.random.default_rng(0).choice(gains, (RESAMPLES, len(gains))).mean(axis=1)
    return bool(np.quantile(means, RISK) > 0)
