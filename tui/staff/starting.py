"""Who is screened next, and on which form."""

import asyncio
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from ...device.languages.folders import builtin_languages
from ...device.languages.wording import Wording
from ...device.records.evidence import Screening
from ...device.records.person import Person, new_id
from ...device.records.protocol import Protocol
from ...device.reports.facts import name_of, started
from ...device.session.rotation import protocol_for
from ...device.session.waiting import with_models
from ...device.store.labels import plain_key
from ...device.store.store import Store
from ...models.messages import message
from ..app import VoxcogApp
from ..widgets.plain import plain
from .form import EntryError, Field, Form, Values, returning, whole_number
from .page import Action, StaffPage, text_box
from .people import LONGEST_NAME

MOST_MATCHES = 20
AGES = range(16, 121)
SCHOOLING_YEARS = range(41)
YOUNGEST_PUPIL = 3


class Appointment(NamedTuple):
    person: Person
    protocol: Protocol
    unfinished: Screening | None = None


class PersonPicker(StaffPage[Appointment]):
    """Someone who has been here before must be found, or their visits would not be compared."""

    AUTO_FOCUS = "Input"
    BINDINGS = [("down", "move(1)"), ("up", "move(-1)")]  # noqa: RUF012

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._people: list[Person] = []
        """The matches, and last a newcomer."""

    def body(self) -> ComposeResult:
        yield text_box(placeholder=self.say("picker-search"), id="search")
        yield OptionList(id="list")

    def actions(self) -> Mapping[str, Action]:
        return {"next": self._next}

    def on_mount(self) -> None:
        self.set_title(self.say("picker-title"))
        self.on_input_changed()

    def on_input_changed(self) -> None:
        typed = self.query_one(Input).value.strip()
        matches = self._store.people.search(typed, MOST_MATCHES) if typed else []
        newcomer = Person(code=typed) if self._store.site.mode == "field" else Person(name=typed)
        self._people = [*matches, newcomer]
        labels = [
            self.say("picker-known", name=name_of(one, self.say), age=one.age_years or "?") for one in matches
        ]
        options = self.query_one(OptionList)
        options.set_options(
            [Option(plain(f"{label}\n")) for label in (*labels, self.say("picker-new", name=typed))]
        )
        # A press of Enter must make neither one person of two namesakes, nor two of one.
        options.highlighted = None if matches else 0

    def on_input_submitted(self) -> None:
        self.attempt(self._next)

    def on_option_list_option_selected(self) -> None:
        self.attempt(self._next)

    def action_move(self, by: int) -> None:
        options = self.query_one(OptionList)
        options.action_cursor_down() if by > 0 else options.action_cursor_up()

    async def _next(self) -> None:
        if (at := self.query_one(OptionList).highlighted) is None:
            raise EntryError(self.say("problem-who"))
        person = self._people[at]
        if paused := self._store.unfinished(person.id):
            appointment = await ask_about_paused(self.app, self._store, paused[0])
        else:
            appointment = await self.app.push_screen_wait(await self._details(person))
        if appointment:
            self.dismiss(appointment)

    async def _details(self, person: Person) -> Form[Appointment]:
        say, history = self.say, await asyncio.to_thread(self._store.history, person.id)
        language, visits = self.app.launch.language, say("person-first-visit")
        if history:
            language = history[-1].protocol.language
            last = started(history[-1], say)
            visits = say("person-returning", visits=len(history), last=last)
        fields = [
            Field("name", person.name),
            Field("code", person.code),
            Field("age", "" if person.age_years is None else str(person.age_years)),
            Field("schooling", "" if person.schooling_years is None else str(person.schooling_years)),
            Field(
                "sex",
                person.sex or "",
                options={sex: say(f"person-sex-{sex or 'unknown'}") for sex in ("", "female", "male")},
            ),
            Field("language", language, options=language_options(language)),
        ]
        return Form("person", {"begin": partial(self._appoint, person)}, fields, facts={"visits": visits})

    async def _appoint(self, known: Person, values: Values) -> Appointment | None:
        say, store = self.say, self._store
        if not 0 < len(values["name"] + values["code"]) <= LONGEST_NAME:
            raise EntryError(say("problem-no-name", most=LONGEST_NAME))
        person = replace(
            known,
            name=values["name"],
            code=values["code"],
            age_years=whole_number(values["age"], AGES, partial(say, "problem-age")),
            schooling_years=whole_number(
                values["schooling"], SCHOOLING_YEARS, partial(say, "problem-schooling")
            ),
            sex=values["sex"] or None,
        )
        if person.age_years and (person.schooling_years or 0) > person.age_years - YOUNGEST_PUPIL:
            raise EntryError(
                say("problem-schooling-for-age", age=person.age_years, years=person.schooling_years)
            )
        if (profile := store.people.profile(known.id)) and (unlike := self._unlike(known, person)):
            facts = {"who": profile.summary, "why": message(f"unlike-{unlike}")}
            buttons = {"someone_new": returning(new_id()), "same_person": returning(known.id)}
            if not (
                id_ := await self.app.push_screen_wait(Form("unlike", buttons, facts=facts, careful=True))
            ):
                return None
            person = replace(person, id=id_)
        is_own_code = profile and person.id == known.id and plain_key(person.code) == plain_key(known.code)
        if store.people.with_code(person.code) and not is_own_code:
            raise EntryError(say("problem-code-taken"))
        if store.people.has_withdrawn(person):
            raise EntryError(say("problem-withdrawn"))
        name = self.app.launch.protocol or store.site.protocol
        return Appointment(
            person, await asyncio.to_thread(protocol_for, person, store, name, values["language"])
        )

    def _unlike(self, known: Person, person: Person) -> str | None:
        if known.code and plain_key(person.code) != plain_key(known.code):
            return "code"
        return self._store.people.unlike(person, datetime.now().astimezone().year)


def language_options(current: str) -> dict[str, str]:
    return {current: current} | {code: Wording(code)("language-name") for code in builtin_languages()}


async def ask_about_paused(app: VoxcogApp, store: Store, paused: Screening) -> Appointment | None:
    """Staff confirm who is there before a screening goes on."""
    words = Wording(app.launch.language)
    facts = {
        "name": name_of(paused.person, words),
        "started": started(paused, words),
        "done": paused.answered,
        "all": len(paused.protocol.subtests),
    }

    async def score(_: Values) -> str:
        from ...device.scoring.assess import assess
        from ..person.screening import examiner_for

        models = examiner_for(app.launch, paused.protocol.language).models
        result = await with_models(lambda: assess(paused.protocol, paused.person, paused.evidence, models))
        await asyncio.to_thread(store.save_result, result)
        return "finished"

    async def finish(_: Values) -> str | None:
        return await app.push_screen_wait(Form("finish", {"finish": score}, facts=facts, careful=True))

    async def erase(_: Values) -> str:
        await asyncio.to_thread(store.discard, paused.id)
        return "discarded"

    async def discard(_: Values) -> str | None:
        return await app.push_screen_wait(Form("discard", {"erase": erase}, facts=facts, careful=True))

    buttons = {"resume": returning("resume"), "finish": finish, "discard": discard}
    choice = await app.push_screen_wait(Form("paused", buttons, facts=facts))
    return Appointment(paused.person, paused.protocol, paused) if choice == "resume" else None
