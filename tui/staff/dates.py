"""What rests on the device's clock, which may be wrong: scoring the date, and erasing old screenings."""

import asyncio
from datetime import date, datetime

from ...device.languages.wording import Wording
from ...device.reports.facts import when
from ...device.session.clock import clock_is_synchronised
from ...device.store.store import Store
from ..app import VoxcogApp
from .form import EntryError, Field, Form, Values, returning

DATE_PARTS = ("day", "month", "year")


async def check_clock(app: VoxcogApp, store: Store) -> bool:
    """Whether it is right. Only then is the site's retention period applied."""
    now = datetime.now().astimezone()
    if not await asyncio.to_thread(clock_is_synchronised):
        buttons = {"right_date": returning(True), "wrong_date": returning(False)}
        facts = {"now": when(now, True, Wording(app.launch.language))}
        is_right = await app.push_screen_wait(Form("clock", buttons, leave="", facts=facts))
        if not is_right:
            return False
    if due := await asyncio.to_thread(store.retention_due):
        await _erase_old(app, store, due, now.date())
    else:
        await asyncio.to_thread(store.apply_retention, now.date())
    return True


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
