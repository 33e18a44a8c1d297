"""Everyone in the store, with or without a result, and putting right who is who."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from ...device.reports.facts import when
from ...device.reports.outcome import headline
from ...device.session.waiting import with_models
from ...device.store.conflicts import Profile, spare
from ...device.store.entries import Entry
from ...device.store.erasure import has_traces
from ...device.store.store import Store
from ..widgets.plain import plain
from .form import EntryError, Field, Form, Values, returning
from .page import Action, StaffPage, T, text_box

if TYPE_CHECKING:
    from ...device.store.uniting import ModelsFor

MOST_LISTED = 100
LONGEST_NAME = 100


class _PeopleList(StaffPage[T]):
    AUTO_FOCUS = "Input"
    BINDINGS = [("down", "move(1)"), ("up", "move(-1)")]  # noqa: RUF012

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._people: list[Profile] = []

    def body(self) -> ComposeResult:
        yield text_box(placeholder=self.say("desk-search"), id="search")
        yield OptionList(id="list")

    def on_input_changed(self) -> None:
        self._list()

    def action_move(self, by: int) -> None:
        options = self.query_one(OptionList)
        options.action_cursor_down() if by > 0 else options.action_cursor_up()

    def _rows(self, search: str) -> list[tuple[Profile, str]]:
        raise NotImplementedError

    def _list(self) -> None:
        """Nobody is marked until staff mark them."""
        rows, options = self._rows(self.query_one(Input).value), self.query_one(OptionList)
        self._people = [profile for profile, _ in rows]
        options.set_options([Option(plain(f"{self.say(one.summary)}\n{note}")) for one, note in rows])
        options.highlighted = None

    @property
    def _marked(self) -> Profile:
        if (at := self.query_one(OptionList).highlighted) is None:
            raise EntryError(self.say("problem-nobody-marked"))
        return self._people[at]


class OtherPerson(_PeopleList[Profile]):
    def __init__(self, store: Store, first: Profile, title: str) -> None:
        super().__init__(store)
        self._first = first
        self._title = title

    def actions(self) -> Mapping[str, Action]:
        return {"next": self._next}

    def on_mount(self) -> None:
        self.set_title(self.say(self._title, who=self._first.summary))
        self._list()

    def on_input_submitted(self) -> None:
        self.attempt(self._next)

    def on_option_list_option_selected(self) -> None:
        self.attempt(self._next)

    def _rows(self, search: str) -> list[tuple[Profile, str]]:
        people = self._store.people
        namesakes = [] if search else people.all_with_code(self._first.person.code)
        found = dict.fromkeys([*namesakes, *people.profiles(search, MOST_LISTED)])
        return [(one, "") for one in found if one.person.id != self._first.person.id]

    async def _next(self) -> None:
        self.dismiss(self._marked)


class PeopleScreen(_PeopleList[None]):
    """Those with a conflict come first."""

    def actions(self) -> Mapping[str, Action]:
        changes = {
            "rename": self._rename,
            "join": self._join,
            "split": self._split,
            "move": self._move,
            "keep": self._keep,
            "erase": self._erase,
        }
        return {name: partial(self._change, change) for name, change in changes.items()}

    def on_mount(self) -> None:
        self.set_title(self.say("people-title"))
        self._list()

    def _rows(self, search: str) -> list[tuple[Profile, str]]:
        notes = {
            one: self.say(f"people-{conflict.fit or 'shared-code'}")
            for conflict in reversed(self._store.conflicts())
            for one in conflict.people
        }
        found = self._store.people.profiles(search, MOST_LISTED)
        first = [one for one in notes if not search or one in found]
        return [(one, notes.get(one, "")) for one in dict.fromkeys([*first, *found])]

    async def _change(self, change: Callable[[Profile], Awaitable[bool | None]]) -> None:
        if await change(self._marked):
            self._list()
            self.tell(self.say("store-traces" if has_traces(self._store.database) else "people-done"))

    async def _rename(self, profile: Profile) -> bool | None:
        async def save(values: Values) -> bool:
            self._store.people.save(replace(profile.person, **self._labels(values)))
            return True

        fields = [Field("name", profile.person.name), Field("code", profile.person.code)]
        return await self.app.push_screen_wait(
            Form("rename", {"save": save}, fields, facts={"who": profile.summary})
        )

    async def _join(self, profile: Profile) -> bool:
        from ...device.store.refiling import join_people

        other = await self.app.push_screen_wait(OtherPerson(self._store, profile, "join-pick"))
        if not (other and await self._confirmed("join", who=profile.summary, other=other.summary)):
            return False
        await with_models(partial(join_people, self._store, profile.person.id, other.person.id, self._models))
        return True

    async def _split(self, profile: Profile) -> bool | None:
        async def split(values: Values) -> bool:
            self._store.people.split([values["screening"]], **self._labels(values))
            return True

        fields = [self._screening_field(profile), Field("name"), Field("code")]
        return await self.app.push_screen_wait(
            Form("split", {"split": split}, fields, facts={"who": profile.summary})
        )

    async def _move(self, profile: Profile) -> bool | None:
        from ...device.store.refiling import move_screening

        field = self._screening_field(profile)
        if not (other := await self.app.push_screen_wait(OtherPerson(self._store, profile, "move-pick"))):
            return False

        async def move(values: Values) -> bool:
            await with_models(
                partial(move_screening, self._store, values["screening"], other.person.id, self._models)
            )
            return True

        facts = {"who": profile.summary, "other": other.summary}
        return await self.app.push_screen_wait(Form("move", {"move": move}, [field], facts=facts))

    async def _keep(self, profile: Profile) -> bool:
        if not any(one.fit and profile in one.people for one in self._store.conflicts()):
            raise EntryError(self.say("problem-no-withdrawal"))
        return await self._confirmed("keep", who=profile.summary) and spare(
            self._store.database, profile.person.id
        )

    async def _erase(self, profile: Profile) -> bool:
        if not await self._confirmed("erase", "erase_person", who=profile.summary):
            return False
        await asyncio.to_thread(self._store.erase_person, profile.person.id)
        return True

    async def _confirmed(self, button: str, form: str = "", **facts: object) -> bool:
        question = Form(form or button, {button: returning(True)}, facts=facts, careful=True)
        return bool(await self.app.push_screen_wait(question))

    @property
    def _models(self) -> "ModelsFor":
        from ...device.store.uniting import models_in

        return models_in(self.app.launch.bundle_folder)

    def _labels(self, values: Values) -> dict[str, str]:
        if not 0 < len(values["name"] + values["code"]) <= LONGEST_NAME:
            raise EntryError(self.say("problem-no-name", most=LONGEST_NAME))
        return {"name": values["name"], "code": values["code"]}

    def _screening_field(self, profile: Profile) -> Field:
        if not (entries := self._store.entries_of(profile.person.id)):
            raise EntryError(self.say("problem-no-result"))
        return Field("screening", entries[-1].id, options={one.id: self._line(one) for one in entries})

    def _line(self, entry: Entry) -> str:
        summary = entry.summary
        return self.say(
            "people-screening",
            visit=entry.visit,
            started=when(summary.started_at, summary.clock_trusted, self.say, summary.day_only),
            age=summary.person.age_years or "?",
            outcome=headline(summary.level, summary.at_least, self.say),
        )
