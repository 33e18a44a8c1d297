"""A protocol's parallel forms."""

from msgspec.structs import replace

from ..records.protocol import Protocol
from .loader import STIMULUS_KEYS, load_protocol


def all_forms(protocol: Protocol) -> list[Protocol]:
    """As its file now has them, starting with this one."""
    numbers = range(protocol.form, protocol.form + protocol.form_count)
    return [load_protocol(protocol.source, protocol.language, number) for number in numbers]


def subtests_that_vary(protocol: Protocol) -> frozenset[str]:
    others = all_forms(protocol)[1:]
    return frozenset(
        one.name for one in protocol.subtests if any(one not in form.subtests for form in others)
    )


def unmet_form(protocol: Protocol, name: str, spoilt: int) -> Protocol | None:
    """`protocol` with this subtest and its recalls in the next form after `spoilt` others, if one is left."""
    by_stimulus: dict[object, Protocol] = {}
    for form in all_forms(protocol):
        for other in form.subtests:
            if other.name == name:
                by_stimulus.setdefault(tuple(getattr(other, key, None) for key in STIMULUS_KEYS), form)
    if spoilt >= len(by_stimulus):
        return None
    fresh = {
        one.name: one for one in list(by_stimulus.values())[spoilt].subtests if name in (one.name, one.of)
    }
    return replace(protocol, subtests=tuple(fresh.get(one.name, one) for one in protocol.subtests))
