"""How well two sets of scores of the same answers agree. Every interval is 95%."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from .accuracy import Estimate, Share
from .distributions import Z_95, f_95, t_95

Scores = NDArray[np.float64]
"""Shape (people, 2): voxcog's, and the examiner's."""

FEWEST_PAIRS = 5
LIMIT_SDS = 1.96


class Pair(NamedTuple):
    examiners: float
    ours: float | None
    lowest: float
    highest: float


class Agreement(Struct, frozen=True, kw_only=True):
    scored: Share
    """Of the answers that the examiner scored, those that voxcog did. All else is of these."""
    same: Share
    in_doubt: Share
    """voxcog gave a range, and asked for review."""
    outside_range: Share
    """The examiner's score is one that voxcog ruled out."""
    our_mean: float | None
    examiners_mean: float | None
    icc: Estimate | None = None
    kappa: Estimate | None = None
    weighted_kappa: Estimate | None = None
    bias: Estimate | None = None
    """The mean of voxcog's minus the examiner's."""
    lower_limit: Estimate | None = None
    upper_limit: Estimate | None = None


def agreement_of(pairs: Sequence[Pair], is_counted: bool, tolerance: float) -> Agreement:
    """Kappa is only for what `is_counted`. Scores within `tolerance` of each other are the same."""
    both = [(one.ours, one) for one in pairs if one.ours is not None]
    scores = np.array([(ours, one.examiners) for ours, one in both], np.float64)
    is_enough = len(both) >= FEWEST_PAIRS
    bias, lower, upper = bland_altman(scores) if is_enough else (None, None, None)
    return Agreement(
        scored=Share.of(one.ours is not None for one in pairs),
        same=Share.of(abs(ours - one.examiners) <= tolerance for ours, one in both),
        in_doubt=Share.of(one.lowest < one.highest for _, one in both),
        outside_range=Share.of(
            not one.lowest - tolerance <= one.examiners <= one.highest + tolerance for _, one in both
        ),
        our_mean=float(scores[:, 0].mean()) if both else None,
        examiners_mean=float(scores[:, 1].mean()) if both else None,
        icc=icc(scores) if is_enough else None,
        kappa=kappa(scores, weighted=False) if is_enough and is_counted else None,
        weighted_kappa=kappa(scores, weighted=True) if is_enough and is_counted else None,
        bias=bias,
        lower_limit=lower,
        upper_limit=upper,
    )


def icc(scores: Scores) -> Estimate | None:
    """McGraw and Wong's ICC(A,1): two-way, absolute agreement, one rating. None if nothing varies."""
    n = len(scores)
    people, raters = 2 * float(scores.mean(axis=1).var(ddof=1)), n * float(scores.mean(axis=0).var(ddof=1))
    error = float(np.diff(scores).var(ddof=1)) / 2
    if not people + error:
        return None
    value = (people - error) / (people + error + 2 * (raters - error) / n)
    if value > 1 - 1e-12:
        return Estimate(1.0)
    a = 2 * value / (n * (1 - value))
    b = 1 + a * (n - 1)
    df = (a * raters + b * error) ** 2 / ((a * raters) ** 2 + (b * error) ** 2 / (n - 1) or math.nan)
    if not df > 0.01:
        return Estimate(value)
    low, high, rest = f_95(n - 1, df), f_95(df, n - 1), 2 * raters + (n - 2) * error
    ends = (
        n * (people - low * error) / (low * rest + n * people),
        n * (high * people - error) / (rest + n * high * people),
    )
    return Estimate(value, ends)


def kappa(scores: Scores, weighted: bool) -> Estimate | None:
    """Cohen's, plain or with quadratic weights, with Fleiss, Cohen and Everitt's standard error."""
    values, places = np.unique(scores, return_inverse=True)
    if len(values) < 2:
        return None
    shares = np.zeros((len(values), len(values)))
    np.add.at(shares, tuple(places.reshape(scores.shape).T), 1 / len(scores))
    weights = (
        1 - (np.subtract.outer(values, values) / np.ptp(values)) ** 2 if weighted else np.eye(len(values))
    )
    ours, theirs = shares.sum(axis=1), shares.sum(axis=0)
    by_chance = float(ours @ weights @ theirs)
    value = (float((shares * weights).sum()) - by_chance) / (1 - by_chance)
    terms = weights - np.add.outer(weights @ theirs, ours @ weights) * (1 - value)
    variance = float((shares * terms**2).sum()) - (value - by_chance * (1 - value)) ** 2
    if variance < 1e-12:  # An interval of no width would claim certainty.
        return Estimate(value)
    reach = Z_95 * math.sqrt(variance / len(scores)) / (1 - by_chance)
    return Estimate(value, (max(value - reach, -1.0), min(value + reach, 1.0)))


def bland_altman(scores: Scores) -> tuple[Estimate, Estimate, Estimate]:
    """The mean difference, and the lower and upper limits of agreement."""
    differences, n = scores[:, 0] - scores[:, 1], len(scores)
    mean, sd = float(differences.mean()), float(differences.std(ddof=1))

    def estimate(value: float, variances: int) -> Estimate:
        reach = t_95(n - 1) * sd * math.sqrt(variances / n)
        return Estimate(value, (value - reach, value + reach) if reach else None)

    return estimate(mean, 1), estimate(mean - LIMIT_SDS * sd, 3), estimate(mean + LIMIT_SDS * sd, 3)
