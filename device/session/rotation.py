"""Which parallel form a person gets on a device that many people use."""

from collections.abc import Sequence

from ..protocols.loader import load_protocol
from ..records.evidence import Screening
from ..records.person import Person
from ..records.protocol import Protocol
from ..store.store import Store


def protocol_for(person: Person, store: Store, name_or_path: str, language: str) -> Protocol:
    form_count = load_protocol(name_or_path, language).form_count
    # The clock cannot say whether the last finished or the last paused screening came later, so both count.
    latest = [
        *(store.result(one.id) for one in store.entries("newest_first", limit=1)),
        *store.unfinished()[:1],
    ]
    overheard = [_forms_met(one, form_count) for one in latest]
    had = [form for result in store.history(person.id) for form in _forms_met(result, form_count)]
    last_spoken = [forms[-1] for forms in overheard]
    earlier = [form for forms in overheard for form in forms[:-1]]
    return load_protocol(name_or_path, language, next_form(form_count, last_spoken, had, earlier))


def next_form(
    form_count: int, overheard: Sequence[int], had: Sequence[int], earlier: Sequence[int] = ()
) -> int:
    """Not their own last form, nor the room's last or `earlier` ones; then the one `had` longest ago."""
    last_had = {form: visit for visit, form in enumerate(had)}

    def familiarity(form: int) -> tuple[bool, bool, bool, int, int]:
        turn = (form - 1 - sum(overheard[:1])) % form_count
        return form in had[-1:], form in overheard, form in earlier, last_had.get(form, -1), turn

    return min(range(1, form_count + 1), key=familiarity)


def _forms_met(screening: Screening, form_count: int) -> list[int]:
    """In order. An interruption brings in a further form."""
    return [(form - 1) % form_count + 1 for form in range(screening.protocol.form, screening.next_form)]
