"""Ends a shorter screening once the estimated total leaves only one group."""

from msgspec.structs import replace

from ..screening.records import Progress
from .card import is_verbal
from .estimator import Estimator


def stopped_if_clear(state: Progress, estimator: Estimator | None) -> Progress:
    """`state` without the subtests to come, if none of them is needed.

    Only picture and attention tasks are ever dropped, so no rule of the outcome loses an item.
    """
    protocol, done = state.protocol, len(state.answers)
    if not (estimator and protocol.stop_when_clear) or state.recorded:
        return state
    if all(map(is_verbal, protocol.subtests[done:])) and (total := estimator.total(state)) and total.is_clear:
        return replace(state, protocol=replace(protocol, subtests=protocol.subtests[:done]))
    return state
