"""What a pause, a fault or a power cut does to a memory task."""

from msgspec.structs import replace

from ..protocols.loader import STIMULUS_KEYS, load_protocol
from ..protocols.records import Protocol, Subtest
from .records import Progress

PROMPTS_S = 60.0  # The most that one subtest's instructions take, with a repeat.


def after_interruption(state: Progress, subtest: Subtest) -> Progress | None:
    """`state` with `subtest` and its recalls in a form that the person has not met, if one is left."""
    protocol, spoilt = state.protocol, state.interrupted.count(subtest.name) + 1
    unmet: dict[object, Protocol] = {}
    for ahead in range(protocol.form_count):
        form = load_protocol(protocol.source, protocol.language, protocol.form + ahead)
        for other in form.subtests:
            if other.name == subtest.name:
                unmet.setdefault(tuple(getattr(other, key, None) for key in STIMULUS_KEYS), form)
    if spoilt >= len(unmet):
        return None
    fresh = {
        one.name: one for one in list(unmet.values())[spoilt].subtests if subtest.name in (one.name, one.of)
    }
    return replace(
        state,
        protocol=replace(protocol, subtests=tuple(fresh.get(one.name, one) for one in protocol.subtests)),
        tries=state.tries + state.pending,
        pending=(),
        begun=False,
        presented={name: moment for name, moment in state.presented.items() if name != subtest.name},
        interrupted=(*state.interrupted, subtest.name),
    )


def is_overdue(recall: Subtest, delay_s: float | None, protocol: Protocol) -> bool:
    """The delay is unknown, or longer than it could have been without a pause."""
    names = [subtest.name for subtest in protocol.subtests]
    between = protocol.subtests[names.index(recall.of) : names.index(recall.name) + 1]
    longest_s = recall.min_delay_s + sum(subtest.limit_s + PROMPTS_S for subtest in between)
    return delay_s is None or delay_s > longest_s
