"""Which parallel form a person gets on a device that many people use."""

from collections.abc import Sequence

from ..protocols.loader import load_protocol
from ..records.person import Person
from ..records.protocol import Protocol
from ..store.store import Store


def protocol_for(person: Person, store: Store, name_or_path: str, language: str) -> Protocol:
    form_count = load_protocol(name_or_path, language).form_count
    # The clock cannot say whether the last finished or the last paused screening came later, so both count.
    overheard = [entry.summary.form for entry in store.entries("newest_first", limit=1)]
    overheard += [paused.protocol.form for paused in store.unfinished()[:1]]
    had = [
        (form - 1) % form_count + 1
        for result in store.history(person.id)
        for form in range(result.protocol.form, result.next_form)  # An interruption brings in a further form.
    ]
    return load_protocol(name_or_path, language, next_form(form_count, overheard, had))


def next_form(form_count: int, overheard: Sequence[int], had: Sequence[int]) -> int:
    """Not their own last form, nor one just given in the room; then the one they `had` longest ago."""
    last_had = {form: visit for visit, form in enumerate(had)}

    def familiarity(form: int) -> tuple[bool, bool, int, int]:
        turn = (form - 1 - sum(overheard[:1])) % form_count
        return form in had[-1:], form in overheard, last_had.get(form, -1), turn

    return min(range(1, form_count + 1), key=familiarity)
