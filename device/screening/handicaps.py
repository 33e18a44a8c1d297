"""When a score may be owed to how the task was given."""

from ..protocols.records import Address, Protocol, Subtest
from .records import Handicap, Progress
from .steps import gains_from_practice, nothing_right, unperceived

PROMPTS_S = 60.0  # The most that one subtest's instructions take, with a repeat.


def handicap_of(subtest: Subtest, state: Progress, delay_s: float | None, slowed: bool) -> Handicap:
    if subtest.of in state.presented and _is_overdue(subtest, delay_s, state.protocol):
        return "overdue"
    if unperceived(state.subtest(subtest.of or subtest.name), state):
        return "not_learnt"
    if subtest.of and not _was_learnt(state.subtest(subtest.of), state):
        return "not_learnt"
    earns_points = any(row.subtest == subtest.name for row in state.protocol.norms)
    return "slowed" if slowed and earns_points and subtest.scale.unit == "seconds" else ""


def is_practised(subtest: Subtest, state: Progress) -> bool:
    unrecorded = any(answer.score.status == "equipment_fault" for answer in state.pending)
    return gains_from_practice(subtest) and (state.lost_tries > 0 or unrecorded)


def _is_overdue(recall: Subtest, delay_s: float | None, protocol: Protocol) -> bool:
    """The delay is unknown, or longer than it could have been without a pause."""
    names = [subtest.name for subtest in protocol.subtests]
    between = protocol.subtests[names.index(recall.of) : names.index(recall.name) + 1]
    longest_s = recall.min_delay_s + sum(subtest.limit_s + PROMPTS_S for subtest in between)
    return delay_s is None or delay_s > longest_s


def _was_learnt(taught: Subtest, state: Progress) -> bool:
    """False if the person was asked to repeat a stimulus and nothing shows that they took it in."""
    last = state.answer(taught.name).score
    if last.status == "not_given":  # It was left out of a folder of recordings.
        return True
    if not isinstance(taught, Address):
        return last.score is not None
    tries = [answer.score for answer in (*state.tries, *state.answers) if answer.name == taught.name]
    return any(score.score is not None and not nothing_right(score) for score in tries)
