"""At home there are no staff: the person starts a screening, reads its result and erases it all."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from dataclasses import replace as changed
from itertools import count

from msgspec.structs import replace

from ...device.languages.folders import builtin_languages
from ...device.languages.wording import Wording
from ...device.protocols.loader import load_protocol
from ...device.records.evidence import Screening
from ...device.records.person import Person
from ...device.reports.files import remove_doctors_page
from ...device.session.guide import Guide, LeftError
from ...device.session.prompts import Prompts, prompts_part
from ...device.session.time_check import check_time_at_home
from ...device.session.waiting import first_of, with_models
from ...device.store.labels import plain_key
from ...device.store.opening import erase_everything
from ...device.store.store import Store
from ...models.bundle import Bundle
from ...models.errors import VoxcogError, cause_of
from ..app import VoxcogApp
from .results import show_result
from .screening import equipment, examiner_for, give_screening
from .stage import on_stage

SOMEONE_NEW, BACK = "new", "back"


async def run_home(app: VoxcogApp, store: Store) -> None:
    while language := await _run_in(app.launch.language, app, store):
        app.launch = changed(app.launch, language=language)
        store.save_site(replace(store.site, language=language))


async def _run_in(language: str, app: VoxcogApp, store: Store) -> str | None:
    """Returns another language, if they choose one."""
    async with on_stage(app, language, for_person=True) as panel:
        if app.launch.simulated:
            await panel.change(progress=Wording(language)("label-simulated"))
        bundle = Bundle.open(app.launch.bundle_folder)
        guide = Guide(
            panel, Wording(language), Prompts(bundle, language), equipment(app, store.site)[1]
        ).aside
        home = Home(
            app, store, guide, language, [one for one in builtin_languages() if prompts_part(one) in bundle]
        )
        # A head start. If it fails, the screening loads them again and says why.
        loading = with_models(lambda: examiner_for(app.launch, language).listener.load())
        loading.add_done_callback(asyncio.Future.exception)
        with suppress(LeftError):
            await check_time_at_home(guide, store.folder)
        while (choice := await home.menu()) not in home.languages:
            with suppress(LeftError):
                if await home.act(choice):
                    return None
        return choice


@dataclass(frozen=True)
class Home:
    app: VoxcogApp
    store: Store
    guide: Guide
    language: str
    languages: list[str]
    """Those that the bundle can speak."""

    async def menu(self) -> str:
        """It speaks once and then waits in silence, for days if need be."""
        guide = self.guide
        waiting = dict.fromkeys(one.person.name for one in self.store.unfinished())
        note = guide.label("unfinished", names=", ".join(waiting)) if waiting else ""
        view = guide.card("home", note if self.language in self.languages else guide.label("no_voice"))
        others = {one: Wording(one)("language-name") for one in self.languages if one != self.language}
        await guide.panel.show(replace(view, options=view.options | others))

        async def invite() -> str:
            await guide.speak(guide.line("home"))
            return await asyncio.Future[str]()

        return await first_of(guide.pressed(), invite())

    async def act(self, choice: str) -> bool:
        """Whether the app is to end."""
        try:
            match choice:
                case "start":
                    await self._screen_someone()
                case "results":
                    await self._look_back()
                case "erase":
                    return await self._erase()
                case _:
                    return await self.guide.is_sure("quit")
        except (VoxcogError, OSError) as error:
            await self.guide.report(self.guide.card("problem"), self.guide.say(cause_of(error)))
        return False

    async def _screen_someone(self) -> None:
        people = [] if self.app.launch.simulated else self.store.people.search()
        person = await self._who("who", people, {SOMEONE_NEW: self.guide.label("someone_new")})
        unfinished = next(iter(self.store.unfinished(person.id)), None)
        last = unfinished or next(reversed(self.store.history(person.id)), None)
        if unfinished := unfinished and await self._unless_afresh(unfinished):
            protocol = unfinished.protocol
        else:
            name = self.app.launch.protocol or self.store.site.protocol
            protocol = load_protocol(name, self.language, last.next_form if last else 1)
            person = await self._named(person, [one for one in people if one.id != person.id])
        if result := await give_screening(self.app, self.store, person, protocol, unfinished):
            await show_result(self.guide, result, self.store.history(person.id), self._is_in_browser)

    async def _unless_afresh(self, unfinished: Screening) -> Screening | None:
        while await self.guide.choose("unfinished") == "no":
            if await self.guide.is_sure("afresh"):
                await asyncio.to_thread(self.store.discard, unfinished.id)
                return None
        return unfinished

    async def _named(self, person: Person, others: list[Person]) -> Person:
        """Whoever cannot type, or will not say, gets a number and is asked again next time."""
        guide, taken, note = self.guide, {plain_key(one.name) for one in others}, ""
        stem, _, number = person.name.rpartition(" ")
        if person.name and not (number.isdecimal() and guide.label("person", number="").strip() == stem):
            return person
        while True:
            await guide.offer(
                replace(guide.card("name", note), entry=guide.label("first_name")), guide.line("name")
            )
            if plain_key(name := " ".join(guide.panel.typed.split())) not in taken - {""}:
                break
            note = guide.label("name_taken")
        numbered = (guide.label("person", number=number) for number in count(1))
        return replace(
            person, name=name or person.name or next(one for one in numbered if plain_key(one) not in taken)
        )

    async def _look_back(self) -> None:
        if people := [person for person in self.store.people.search() if self.store.entries_of(person.id)]:
            history = self.store.history((await self._who("whose", people, {})).id)
            await show_result(self.guide, history[-1], history, self._is_in_browser)
        else:
            await self.guide.notice("no_results")

    async def _erase(self) -> bool:
        if not await self.guide.is_sure("erase"):
            return False
        for entry in self.store.all_entries():
            remove_doctors_page(entry.id)
        await asyncio.to_thread(erase_everything, self.store)
        with suppress(LeftError):
            await self.guide.notice("erased")
        return True

    async def _who(self, card: str, people: list[Person], others: dict[str, str]) -> Person:
        """Two people who share a device must share neither a history nor a result."""
        if not people:
            return Person()
        guide = self.guide
        names = {
            one.id: f"{one.name or one.code}, {one.age_years}" if one.age_years else one.name or one.code
            for one in people
        }
        if (key := await guide.choose(card, names | others | {BACK: guide.label(BACK)})) == BACK:
            raise LeftError
        return self.store.people.get(key) or Person()

    @property
    def _is_in_browser(self) -> bool:
        return self.app.persons_page is not None
