"""The staff's first screen: paused screenings, then results with the unread first."""

import asyncio
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import cycle

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from ...device.records.evidence import Screening
from ...device.reports.document import COLOURS
from ...device.reports.facts import LEVEL_MARKS, name_of, when
from ...device.reports.outcome import headline
from ...device.store.entries import Entry
from ...device.store.store import Store
from ..widgets.plain import plain
from .form import Form, confirm_quit, returning
from .page import Action, StaffPage, text_box
from .people import PeopleScreen
from .result import ResultScreen
from .settings import edit_settings, needs_headset
from .shift import LeftEarly, Shift
from .starting import Appointment, PersonPicker, ask_about_paused
from .tablet import have_paired, manage_tablet

PAGE_ROWS = 100
BY_CONCERN = ("see_a_clinician", "worth_a_follow_up", "could_not_tell", "no_concern_found")

Row = LeftEarly | Screening | Entry | None


class Desk(StaffPage[Appointment]):
    AUTO_FOCUS = "#list"
    leave = "lock"

    def __init__(self, store: Store, shift: Shift) -> None:
        super().__init__()
        self._store = store
        self._shift = shift
        self._orders = cycle(("unread_first", "concern_first", "worst_first"))
        self._order = next(self._orders)
        self._limit = PAGE_ROWS
        self._rows: list[Row] = []
        """None stands for the rows that are not listed yet."""

    def body(self) -> ComposeResult:
        yield text_box(placeholder=self.say("desk-search"), id="search")
        yield OptionList(id="list")

    def actions(self) -> Mapping[str, Action]:
        return {
            "start": self._start,
            "order": self._reorder,
            "settings": self._settings,
            "check": self._check,
            "people": self._people,
            **({"tablet": partial(manage_tablet, self.app, self.app.tablet)} if self.app.tablet else {}),
            "quit": self._quit,
        }

    def on_screen_resume(self) -> None:
        self._list()
        notices = [*map(self.say, self._store.notices)]
        if conflicts := len(self._store.conflicts()):
            notices.append(self.say("desk-conflicts", count=conflicts))
        self.tell(" ".join(notices), "bold $warning")

    def on_input_changed(self) -> None:
        self._list()

    def on_input_submitted(self) -> None:
        self.focus_next()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.attempt(partial(self._open, self._rows[event.option_index]))

    def _list(self) -> None:
        store, search, options = self._store, self.query_one(Input).value, self.query_one(OptionList)
        entries, notes = self._entries(search), () if search else self._shift.left_early
        self._rows = [
            *notes,
            *store.unfinished(search=search),
            *entries,
            *[None] * (len(entries) == self._limit),
        ]
        place = options.highlighted or 0
        options.set_options([Option(Content.assemble(*self._line(row), "\n")) for row in self._rows])
        options.highlighted = min(place, len(self._rows) - 1) if self._rows else None
        if not self._rows:
            options.add_option(Option(self.say("desk-empty"), disabled=True))
        title = self.say(f"desk-{self._order}", unread=store.unread_count())
        self.set_title(" · ".join(filter(None, (store.site.name, title))))

    def _entries(self, search: str) -> list[Entry]:
        if self._order != "concern_first":
            return self._store.entries(
                "worst_first" if self._order == "worst_first" else "unread_first", search, self._limit
            )
        # The store does not index outcomes. Within each, the unread stay first.
        entries = self._store.entries("unread_first", search, limit=-1)
        return sorted(entries, key=lambda one: BY_CONCERN.index(one.summary.level))[: self._limit]

    def _line(self, row: Row) -> Iterator[Content]:
        say = self.say
        if row is None:
            yield plain(say("desk-more"), "bold")
            return
        if isinstance(row, LeftEarly):
            sign, started, notes = "–", f"{row.at:%H:%M}", list[str]()
            state = plain(say(row.why), "bold")
        elif isinstance(row, Screening):
            sign, started = "‖", when(row.started_at, row.clock_trusted, say)
            state = plain(say("desk-paused", done=row.answered, all=len(row.protocol.subtests)), "bold")
            notes = []
        else:
            level = row.summary.level
            sign, started = (
                "●" if row.unread else " ",
                when(row.summary.started_at, row.summary.clock_trusted, say, row.summary.day_only),
            )
            state = plain(headline(level, row.summary.at_least, say), f"bold {COLOURS[LEVEL_MARKS[level]]}")
            flags = {"unread": row.unread, "review": row.doubt, "corrected": row.summary.corrections}
            notes = [say(f"desk-{flag}") for flag, holds in flags.items() if holds]
        person = (
            replace(row.person, code=row.participant)
            if isinstance(row, Entry) and row.shares_code
            else row.person
        )
        yield plain(f"{sign} {name_of(person, say)}\n  ", "bold")
        yield state
        yield plain(" · ".join(["", started, *notes]))

    async def _open(self, row: Row) -> None:
        if row is None:
            self._limit += PAGE_ROWS
        elif isinstance(row, LeftEarly):
            facts = {"name": name_of(row.person, self.say), "at": f"{row.at:%H:%M}", "why": row.why}
            if await self.app.push_screen_wait(Form("left", {"remove": returning(True)}, facts=facts)):
                self._shift.left_early.remove(row)
        elif isinstance(row, Entry):
            result = await asyncio.to_thread(self._store.result, row.id)
            self._store.mark_read(row.id)
            await self.app.push_screen_wait(ResultScreen(result, self._shift))
        elif (
            appointment := await ask_about_paused(self.app, self._store, row)
        ) and await self._is_equipped():
            self.dismiss(appointment)
            return
        self._list()

    async def _start(self) -> None:
        if await self._is_equipped() and (
            appointment := await self.app.push_screen_wait(PersonPicker(self._store))
        ):
            self.dismiss(appointment)

    async def _is_equipped(self) -> bool:
        if self.app.tablet:
            return await have_paired(self.app, self.app.tablet)
        return not await needs_headset(self._store) or await edit_settings(self.app, self._store)

    async def _people(self) -> None:
        await self.app.push_screen_wait(PeopleScreen(self._store))

    async def _reorder(self) -> None:
        self._order = next(self._orders)
        self.query_one(OptionList).highlighted = 0
        self._list()

    async def _settings(self) -> None:
        if await edit_settings(self.app, self._store):
            await self.recompose()  # The language may have changed.
            self._list()
            self.query_one(OptionList).focus()

    async def _check(self) -> None:
        from ...device.session.doctor.report import examine

        self.tell(self.say("check-working"))
        launch = self.app.launch
        checks = await asyncio.to_thread(
            list, examine(launch.bundle_folder, launch.protocol, launch.language)
        )
        checks.sort(key=lambda one: one.status == "ok")
        lines = "\n".join(
            self.say(
                f"check-{one.status}", name=self.say(f"doctor-{one.check}"), message=self.say(one.message)
            )
            for one in checks
        )
        self.tell("")
        await self.app.push_screen_wait(Form[None]("check", {}, facts={"lines": lines}))

    async def _quit(self) -> None:
        if await confirm_quit(self.app):
            self.app.exit()
