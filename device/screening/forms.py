"""Parallel forms: another after an interruption, and noticing that recordings belong to another."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..protocols.loader import STIMULUS_KEYS, load_protocol
from ..protocols.records import Protocol, Subtest
from .records import Progress, Sitting

if TYPE_CHECKING:
    from .examiner import Examiner

CLEARLY_MORE_ITEMS = 3


def all_forms(protocol: Protocol) -> list[Protocol]:
    """As its file now has them, starting with this one."""
    numbers = range(protocol.form, protocol.form + protocol.form_count)
    return [load_protocol(protocol.source, protocol.language, number) for number in numbers]


def after_interruption(state: Progress, subtest: Subtest) -> Progress | None:
    """`state` with `subtest` and its recalls in a form that the person has not met, if one is left."""
    protocol, spoilt = state.protocol, state.interrupted.count(subtest.name) + 1
    by_stimulus: dict[object, Protocol] = {}
    for form in all_forms(protocol):
        for other in form.subtests:
            if other.name == subtest.name:
                by_stimulus.setdefault(tuple(getattr(other, key, None) for key in STIMULUS_KEYS), form)
    if spoilt >= len(by_stimulus):
        return None
    form = list(by_stimulus.values())[spoilt]
    fresh = {one.name: one for one in form.subtests if subtest.name in (one.name, one.of)}
    return replace(
        state,
        protocol=replace(protocol, subtests=tuple(fresh.get(one.name, one) for one in protocol.subtests)),
        tries=state.tries + state.pending,
        pending=(),
        begun=False,
        presented={name: moment for name, moment in state.presented.items() if name != subtest.name},
        interrupted=(*state.interrupted, subtest.name),
    )


def likelier_form(sitting: Sitting, examiner: "Examiner") -> int | None:
    """Another form whose key the answers clearly fit better. With the wrong key, anyone looks amnesic."""
    gains = {}
    for form in all_forms(sitting.protocol)[1:]:
        gains[form.form] = sum(
            len(examiner.score(other, answer).score.credited) - len(answer.score.credited)
            for given, other, answer in zip(
                sitting.protocol.subtests, form.subtests, sitting.answers, strict=True
            )
            if other != given
        )
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] >= CLEARLY_MORE_ITEMS else None
