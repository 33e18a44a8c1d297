"""The Short Blessed Test's weights and bands (Katzman et al. 1983, Am J Psychiatry 140:734-739)."""

from collections.abc import Iterable

from ...records.protocol import BLESSED_ERRORS
from ...records.result import Bounded
from ...records.scores import SubtestScore

QUESTIONABLE_FROM = 5
IMPAIRED_FROM = 10


# By subtest name.
WEIGHTS = {"year": 4, "month": 3, "time": 3, "countdown": 2, "months_backward": 2, "address_recall": 2}


def blessed_total(scores: Iterable[SubtestScore]) -> Bounded:
    """The weighted errors, from 0 to 28. An item that is not among `scores` is missing."""
    by_name = {score.name: score for score in scores}
    total = lowest = highest = 0.0
    complete = True
    for name, weight in WEIGHTS.items():
        errors = by_name.get(name)
        lowest += weight * (errors.lowest if errors else 0)
        highest += weight * (errors.highest if errors else BLESSED_ERRORS[name])
        if errors is None or errors.score is None:
            complete = False
        else:
            total += weight * errors.score
    return Bounded(round(total) if complete else None, round(lowest), round(highest))
