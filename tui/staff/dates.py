"""What rests on the device's clock, which may be wrong: scoring the date, and erasing old screenings."""

import asyncio
from datetime import date

from ...device.languages.wording import Wording
from ...device.reports.facts import when
from ...device.session.clock import confirm_clock, examine_clock
from ...device.store.store import Store
from ..app import VoxcogApp
from .form import EntryError, Field, Form, Values, returning

DATE_PARTS = ("day", "month", "year")


async def check_clock(app: VoxcogApp, store: Store) -> bool:
    """Whether it is right. Staff are asked at set-up, and whenever there is reason to doubt it."""
    state = await asyncio.to_thread(examine_clock, store.folder)
    if not state.needs_asking:
        return True
    buttons = {"right_date": returning(True), "wrong_date": returning(False)}
    facts = {"now": f"{when(state.now, True, Wording(app.launch.language))} ({state.zone})"}
    is_right = bool(await app.push_screen_wait(Form("clock", buttons, leave="", facts=facts, careful=True)))
    await asyncio.to_thread(confirm_clock, store.folder, is_right)
    return is_right


async def apply_retention(app: VoxcogApp, store: Store, today: date) -> None:
    if due := await asyncio.to_thread(store.retention_due):
        await _erase_old(app, store, due, today)
    else:
        await asyncio.to_thread(store.apply_retention, today)


async def _erase_old(app: VoxcogApp, store: Store, due: int, today: date) -> None:
    """The date is typed: with a clock that has jumped ahead, one habitual tap would erase everything."""

    async def erase(values: Values) -> bool:
        if any(values[part].lstrip("0") != str(getattr(today, part)) for part in DATE_PARTS):
            raise EntryError(Wording(app.launch.language)("problem-other-date"))
        await asyncio.to_thread(store.apply_retention, today)
        return True

    facts = {"due": due, "days": store.site.retention_days}
    fields = [Field(part) for part in DATE_PARTS]
    await app.push_screen_wait(Form("retention", {"erase": erase}, fields, "not_now", facts))
