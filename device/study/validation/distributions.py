"""Quantiles of F and t. The plain install has no SciPy."""

import math
from collections.abc import Callable

Z_95 = 1.959963984540054
UPPER_TAIL = 0.975
MOST_TERMS = 2000
HALVINGS = 60


def root(rising: Callable[[float], float], low: float, high: float) -> float:
    """Where a function that changes sign once, upwards, passes zero."""
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return (low + high) / 2


def f_95(numerator_df: float, denominator_df: float) -> float:
    """The upper end of the central 95%."""
    share = root(lambda x: _beta(x, numerator_df / 2, denominator_df / 2) - UPPER_TAIL, 0, 1)
    return denominator_df * share / (numerator_df * max(1 - share, 1e-15))


def t_95(df: float) -> float:
    share = root(lambda x: _beta(x, 0.5, df / 2) - (2 * UPPER_TAIL - 1), 0, 1)
    return math.sqrt(df * share / (1 - share))


def _beta(x: float, a: float, b: float) -> float:
    """The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22)."""
    if not 0 < x < 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta(1 - x, b, a)
    front = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b) + a * math.log(x) + b * math.log1p(-x)
    fraction = 1.0
    for term in range(min(MOST_TERMS, 40 + 8 * int(math.sqrt(a + b))), 0, -1):
        m = term // 2
        factor = -(a + m) * (a + b + m) if term % 2 else m * (b - m)
        fraction = 1 + factor * x / ((a + term - 1) * (a + term)) / fraction
    return math.exp(front) / a / fraction
