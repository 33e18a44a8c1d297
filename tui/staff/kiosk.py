"""The loop of a shared device: the desk, a screening, and a waiting screen that shows nothing."""

import asyncio
import time
from datetime import date, datetime
from importlib import import_module
from types import ModuleType

from ...device.languages.wording import Wording
from ...device.session.views import View
from ...device.session.waiting import first_of
from ...device.store.store import Store
from ...models.messages import Message
from ..app import VoxcogApp
from ..person.stage import on_stage
from .dates import apply_retention, check_clock
from .desk import Desk
from .entry import recover
from .form import EntryError, Field, Form, Values
from .result import ResultScreen
from .shift import LeftEarly, Shift
from .starting import Appointment
from .tablet import following

IDLE_S = 180.0  # Staff who are called away leave results on the screen for no longer.


class Kiosk:
    def __init__(self, app: VoxcogApp, store: Store) -> None:
        self._app = app
        self._store = store
        self._shift = Shift(store)
        self._day_tidied: date | None = None

    @property
    def _say(self) -> Wording:
        return Wording(self._app.launch.language)

    async def run(self) -> None:
        """Starts at the desk, since the passphrase has just been given."""
        # The screening's code loads while staff are still typing a name.
        loading = asyncio.create_task(asyncio.to_thread(import_module, "..person.screening", __package__))
        admitted = True
        while True:
            depth = len(self._app.screen_stack)
            try:
                appointment = await first_of(self._staff_turn(admitted), self._idle())
            finally:
                self._app.locked, admitted, self._shift.reviewer = True, False, ""
            while len(self._app.screen_stack) > depth:
                await self._app.pop_screen()
            if appointment:
                await self._screen(await loading, appointment)
            await self._wait_for_staff()

    async def _screen(self, screening: ModuleType, appointment: Appointment) -> None:
        person, protocol, unfinished = appointment
        notes = self._shift.left_early
        notes[:] = [one for one in notes if one.person.id != person.id]

        def note(why: Message) -> None:
            notes.insert(0, LeftEarly(person, datetime.now().astimezone(), why))

        async with following(self._app):
            result = await screening.give_screening(
                self._app, self._store, person, protocol, unfinished, note
            )
        if result and result.simulated:  # It is not stored, so the desk would never show it.
            await self._app.push_screen_wait(ResultScreen(result))

    async def _wait_for_staff(self) -> None:
        say = self._say
        view = View(
            name="waiting",
            headline=say("waiting-title"),
            text=say("waiting-intro"),
            options={"staff": say("waiting-staff")},
        )
        async with on_stage(self._app, say.language) as panel:
            await panel.show(view)
            await panel.pressed()

    async def _staff_turn(self, admitted: bool) -> Appointment | None:
        gate = Form(
            "gate", {"unlock": self._admit, "forgotten": self._recover}, [Field("passphrase", secret=True)]
        )
        if not admitted and await self._app.push_screen_wait(gate) is None:
            return None
        self._app.locked = False
        await self._check_date()
        return await self._app.push_screen_wait(Desk(self._store, self._shift))

    async def _admit(self, values: Values) -> bool:
        if not await asyncio.to_thread(self._store.is_passphrase, values["passphrase"]):
            raise EntryError(self._say("problem-wrong-passphrase"))
        return True

    async def _recover(self, _: Values) -> bool | None:
        if not (again := await recover(self._app)):
            return None
        again.close()
        return True

    async def _check_date(self) -> None:
        """The site's retention period is applied once a day, and only by a clock that is right."""
        if await check_clock(self._app, self._store) and self._day_tidied != _today():
            await apply_retention(self._app, self._store, _today())
            self._day_tidied = _today()

    async def _idle(self) -> None:
        since_s = time.monotonic()
        while (left_s := max(since_s, self._app.last_input_s) + IDLE_S - time.monotonic()) > 0:
            await asyncio.sleep(left_s)


def _today() -> date:
    return datetime.now().astimezone().date()
