"""Consent, age and schooling, with no typing."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..records.person import Person
from ..records.protocol import Protocol
from ..records.stimuli import Spoken
from .guide import DeclinedError, Guide

AGES = (range(18, 28), range(28, 40), *(range(start, start + 10) for start in range(40, 110, 10)))
SCHOOLING = (range(9), range(9, 13), range(13, 17), range(17, 27))
LIKELIEST_AGE = 60
SKIP = "skip"


async def ask_consent(guide: Guide, person: Person, protocol: Protocol, has_staff: bool) -> Person:
    """It is asked at every screening. Only staff can listen to a recording, so only they ask to keep it."""
    card = guide.card("consent_staff" if has_staff else "consent")
    view = replace(card, text=protocol.consent or card.text, weighty="yes")
    if await guide.offer(view, Spoken(view.text)) != "yes":
        raise DeclinedError
    keeps_audio = has_staff and await guide.choose("keep_audio", weighty="yes") == "yes"
    return replace(person, consented=True, keeps_audio=keeps_audio)


async def ask_details(guide: Guide, person: Person, protocol: Protocol, has_staff: bool) -> Person:
    """What the norms need. Whatever staff have not just entered, the person confirms."""
    age, schooling = person.age_years, person.schooling_years
    confirmed = has_staff and age is not None and schooling is not None
    while not confirmed:
        if age is None:
            age = await _pick(guide, "age", AGES, LIKELIEST_AGE)
        if schooling is None:
            schooling = await _pick(guide, "schooling", SCHOOLING, 0)
        if not (confirmed := await _confirm(guide, age, schooling)):
            age = schooling = None
    person = replace(person, age_years=age, schooling_years=schooling)
    if not person.sex and any(one.needs_sex for one in protocol.subtests):
        sex = await guide.choose("sex")
        person = replace(person, sex=None if sex == SKIP else sex)
    return person


async def _pick(guide: Guide, card: str, groups: Sequence[range], likeliest: int) -> int | None:
    options = {str(index): f"{group[0]}-{group[-1]}" for index, group in enumerate(groups)}
    first = next(index for index, group in enumerate(groups) if likeliest in group)
    key = await guide.choose(card, {**options, SKIP: guide.label(SKIP)}, first)
    if key == SKIP:
        return None
    return int(await guide.choose("exactly", {str(years): str(years) for years in groups[int(key)]}))


async def _confirm(guide: Guide, age: int | None, schooling: int | None) -> bool:
    years = {"age": age, "schooling": schooling}
    lines = (guide.label(key, years="?" if value is None else value) for key, value in years.items())
    card = guide.card("confirm")
    view = replace(card, headline="\n".join(lines), steady=True)
    return await guide.offer(view, Spoken(card.text), scan_from=0) == "yes"
