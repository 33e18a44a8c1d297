"""At home there are no staff: the person starts a screening, reads its result and erases it all."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from ...device.hearing.audio.speaker import Speaker
from ...device.languages.wording import Wording
from ...device.protocols.loader import load_protocol
from ...device.records.person import Person
from ...device.session.guide import Guide, LeftError
from ...device.session.prompts import Prompts
from ...device.session.waiting import first_of, with_models
from ...device.store.opening import erase_everything
from ...device.store.store import Store
from ..app import VoxcogApp
from .results import doctors_page, show_result
from .screening import examiner_for, give_screening
from .stage import on_stage

SOMEONE_NEW = "new"


async def run_home(app: VoxcogApp, store: Store) -> None:
    language = app.launch.language
    async with on_stage(app, language) as panel:
        if app.launch.simulated:
            await panel.change(progress=Wording(language)("label-simulated"))
        examiner = examiner_for(app.launch, language)
        guide = Guide(
            panel, Wording(language), Prompts(examiner.bundle, language), Speaker(store.site.speaker)
        )
        home = Home(app, store, guide.aside, language)
        # A head start. If it fails, the screening loads them again and says why.
        with_models(examiner.listener.load).add_done_callback(asyncio.Future.exception)
        while (choice := await home.menu()) != "quit":
            with suppress(LeftError):
                if choice == "start":
                    await home.screen_someone()
                elif choice == "results":
                    await home.look_back()
                elif await home.erase():
                    return


@dataclass(frozen=True)
class Home:
    app: VoxcogApp
    store: Store
    guide: Guide
    language: str

    async def menu(self) -> str:
        """It speaks once and then waits in silence, for days if need be."""
        view = self.guide.card("home")
        await self.guide.panel.show(view)

        async def invite() -> str:
            await self.guide.speak(self.guide.line("home"))
            return await asyncio.Future[str]()

        return await first_of(self.guide.pressed(), invite())

    async def screen_someone(self) -> None:
        people = [] if self.app.launch.simulated else self.store.people.search()
        newcomer = Person(name=self.guide.label("person", number=len(people) + 1))
        person = await self._who(people, {SOMEONE_NEW: self.guide.label("someone_new")}) or newcomer
        unfinished = next(iter(self.store.unfinished(person.id)), None)
        last = unfinished or next(reversed(self.store.history(person.id)), None)
        if unfinished and await self.guide.choose("unfinished") == "no":
            await asyncio.to_thread(self.store.discard, unfinished.id)
            unfinished = None
        if unfinished:
            protocol = unfinished.protocol
        else:
            name = self.app.launch.protocol or self.store.site.protocol
            protocol = load_protocol(name, self.language, last.next_form if last else 1)
        if result := await give_screening(self.app, self.store, person, protocol, unfinished):
            await show_result(self.guide, result, self.store.history(person.id))

    async def look_back(self) -> None:
        people = [person for person in self.store.people.search() if self.store.history(person.id)]
        if person := people[0] if len(people) == 1 else await self._who(people, {}):
            history = self.store.history(person.id)
            await show_result(self.guide, history[-1], history)
        else:
            await self.guide.notice("no_results")

    async def erase(self) -> bool:
        # The mark never moves by itself here: one late press must not erase everything.
        if await self.guide.ask("erase") != "yes":
            return False
        for entry in self.store.all_entries():
            doctors_page(entry.id).unlink(missing_ok=True)
        await asyncio.to_thread(erase_everything, self.store)
        await self.guide.notice("erased")
        return True

    async def _who(self, people: list[Person], others: dict[str, str]) -> Person | None:
        """Two people who share a device must not share a history."""
        if not people:
            return None
        ages = {one.id: self.guide.label("age", years=one.age_years or "?") for one in people}
        key = await self.guide.choose(
            "who", {one.id: f"{one.name}, {ages[one.id]}" for one in people} | others
        )
        return self.store.people.get(key)
