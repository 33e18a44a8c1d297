"""The Short Blessed total as a score like any other."""

from msgspec.structs import replace

from ..records.result import Result
from ..records.scores import SubtestScore, derived
from ..records.subtests import Scale

BLESSED = "blessed"
SCALE = Scale("points", 28)


def blessed_score(result: Result) -> SubtestScore | None:
    """None if the protocol lacks that rule."""
    if not (total := result.outcome.blessed):
        return None
    if total.value is not None:
        return derived(BLESSED, SCALE, (total.value, total.lowest, total.highest))
    return replace(derived(BLESSED, SCALE, (total.lowest, total.highest)), score=None, status="not_given")
