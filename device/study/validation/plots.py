"""Where the marks of a Bland-Altman plot go. The template draws them as SVG."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from .agreement import Agreement, Pair

LEFT, RIGHT, TOP, BOTTOM = 46, 300, 10, 190
MOST_TICKS = 6
LEAST_RADIUS, MOST_RADIUS = 2.6, 13.0


@dataclass(frozen=True)
class Plot:
    dots: list[tuple[float, float, float, str, int]]
    """Each one's x, y, radius, group, and how many people it stands for."""
    lines: list[tuple[float, str]]
    x_ticks: list[tuple[float, float]]
    y_ticks: list[tuple[float, float]]
    zero_y: float


def bland_altman_plot(pairs: Sequence[tuple[str, Pair]], agreement: Agreement) -> Plot:
    """Whole scores fall on each other, so a dot's area shows how many it holds."""
    counts = Counter(
        ((one.ours + one.examiners) / 2, one.ours - one.examiners, group)
        for group, one in pairs
        if one.ours is not None
    )
    levels = [one.value for one in (agreement.lower_limit, agreement.bias, agreement.upper_limit) if one]
    reach = 1.2 * max([1.0, *(abs(value) for value in (*levels, *(key[1] for key in counts)))])
    low, high = min(key[0] for key in counts), max(key[0] for key in counts)
    margin = max(0.08 * (high - low), 0.25)
    low, high = low - margin, high + margin
    unit = min(LEAST_RADIUS, MOST_RADIUS / math.sqrt(max(counts.values())))

    def x(value: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (value - low) / (high - low), 1)

    def y(value: float) -> float:
        return round(TOP + (BOTTOM - TOP) * (reach - value) / (2 * reach), 1)

    return Plot(
        [
            (x(mean), y(gap), round(max(2, unit * math.sqrt(count)), 1), group, count)
            for (mean, gap, group), count in counts.most_common()
        ],
        [(y(value), f"{value:z.1f}") for value in dict.fromkeys(levels)],
        [(x(value), value) for value in _ticks(low, high)],
        [(y(value), value) for value in _ticks(-reach, reach)],
        y(0),
    )


def _ticks(low: float, high: float) -> list[float]:
    step = next(
        size * 10**power
        for power in range(9)
        for size in (1, 2, 5)
        if (high - low) / (size * 10**power) < MOST_TICKS
    )
    return [step * at for at in range(math.ceil(low / step), math.floor(high / step) + 1)]
