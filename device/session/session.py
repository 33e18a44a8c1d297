"""One person's screening, from consent to thanks, through pauses and faults."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar

from msgspec.structs import replace

from ...models.messages import message
from ..hearing.audio.devices import EquipmentError, Fault
from ..languages.wording import Wording
from ..records.evidence import Screening
from ..records.person import Person
from ..records.protocol import Protocol
from ..records.result import Result
from ..records.scores import Missing
from ..scoring.examiner import Examiner
from ..store.store import Store
from .administration import Administration
from .answering import opened
from .checks import check_room, check_voice
from .clock import read_clock, trust_clock
from .details import ask_consent, ask_details
from .guide import CutOffError, Guide, LeftError, PausedError
from .panel import Panel
from .pictures import check_pictures
from .presenter import Presenter
from .prompts import Prompts
from .views import PAUSE, SoundInput, SoundOutput, View
from .waiting import with_models

T = TypeVar("T")

SAME_PERSON_S = 30.0  # After a longer pause, someone must confirm who is there.
THANKS_S = 30.0


@dataclass(frozen=True, kw_only=True)
class Session:
    """By voice alone, with no display, whoever starts it answers for consent, and a fault ends it."""

    examiner: Examiner
    panel: Panel
    microphone: SoundInput
    speaker: SoundOutput
    store: Store | None = None

    async def give(self, person: Person, protocol: Protocol, unfinished: Screening | None = None) -> Result:
        """Raises `LeftError` if they decline, pause or leave. What they had finished by then is stored."""
        guide, examiner = self.guide, self.examiner
        await guide.aside.sign("working")
        await asyncio.to_thread(guide.prompts.check, protocol)
        if self.panel.display:
            await asyncio.to_thread(check_pictures, examiner.bundle, protocol)
        loading = with_models(lambda: examiner.load(protocol))
        await self._persist(self._find_microphone)
        if self.panel.display:
            person = person if unfinished else await self._welcome(person, protocol)
            await self._persist(lambda: guide.ask("prepare"))
            await guide.sign("working")
        await loading
        administration = await with_models(lambda: self._open(person, protocol, unfinished))
        if self.panel.display:
            watch = administration.watch
            await self._persist(lambda: check_room(guide, self.microphone, watch))
            await self._persist(lambda: check_voice(guide, self.microphone, examiner.listener, watch))
        administration.granted = self.microphone.keep()
        try:
            await self._give_steps(administration)
        except BaseException:
            administration.background.drop()
            raise
        await self.panel.change(progress="", task="")
        await guide.aside.sign("working")
        result = await with_models(administration.finish)
        if self.panel.display and self._has_staff:
            with suppress(TimeoutError):
                await asyncio.wait_for(guide.aside.ask("thanks"), THANKS_S)
        return result

    @cached_property
    def guide(self) -> Guide:
        language = self.examiner.language
        return Guide(
            self.panel, Wording(language), Prompts(self.examiner.bundle, language), self.speaker, (PAUSE,)
        )

    @property
    def _has_staff(self) -> bool:
        return self.store is not None and self.store.site.mode != "home"

    async def _find_microphone(self) -> None:
        async with opened(self.microphone):
            pass

    async def _welcome(self, person: Person, protocol: Protocol) -> Person:
        consenting = await self._persist(lambda: ask_consent(self.guide, person, protocol, self._has_staff))
        return await self._persist(lambda: ask_details(self.guide, consenting, protocol, self._has_staff))

    def _open(self, person: Person, protocol: Protocol, unfinished: Screening | None) -> Administration:
        clock = partial(read_clock, trust_clock(self.store.folder if self.store else None))
        if unfinished:
            administration = Administration(self.examiner, unfinished, clock, self.store)
        else:
            administration = Administration.start(self.examiner, person, protocol, clock, self.store)
        administration.watch.load()
        administration.interrupt()
        return administration

    async def _give_steps(self, administration: Administration) -> None:
        presenter = Presenter(self.guide, self.microphone, self.examiner, administration)
        while step := administration.step:
            if step.subtest.needs_sight and not self.panel.display:
                await with_models(partial(administration.skip, "not_given"))
                continue
            try:
                await presenter.give(step)
            except (PausedError, EquipmentError) as trouble:
                following = administration.step
                is_open = following is not None and following.subtest.name == step.subtest.name
                if await self._sort_out(trouble, is_open, bool(administration.screening.answered)) == "skip":
                    status: Missing = "declined" if isinstance(trouble, PausedError) else "equipment_fault"
                    await with_models(partial(administration.skip, status))
                else:
                    if is_open and not administration.screening.evidence.begun:
                        administration.adapt(message("given-started-again"))
                    await with_models(administration.interrupt)

    async def _persist(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """`attempt`, again after each pause or fault."""
        while True:
            try:
                return await attempt()
            except (PausedError, EquipmentError) as trouble:
                await self._sort_out(trouble, may_skip=False, is_saved=False)

    async def _sort_out(self, trouble: PausedError | EquipmentError, may_skip: bool, is_saved: bool) -> str:
        """Returns "go" or "skip"."""
        if not self.panel.display:
            raise trouble
        guide, since_s = self.guide.aside, time.monotonic()
        view, for_helper = account_of(trouble, guide, is_saved)
        options = {key: label for key, label in view.options.items() if may_skip or key != "skip"}
        key = await guide.report(replace(view, options=options), for_helper)
        was_long = isinstance(trouble, PausedError) and time.monotonic() - since_s > SAME_PERSON_S
        if key == "stop" or (was_long and await guide.choose("same_person", weighty="yes") != "yes"):
            raise LeftError
        return key


def account_of(trouble: PausedError | EquipmentError, guide: Guide, is_saved: bool) -> tuple[View, str]:
    """For the person, and for whoever can put it right."""
    if isinstance(trouble, PausedError):
        return guide.card("paused" if is_saved else "paused_early", guide.label("pause_ends")), ""
    if isinstance(trouble, CutOffError):
        return guide.card("cut_off"), ""
    card = "speaker_fault" if trouble.fault == Fault.NO_SPEAKER else "microphone_fault"
    cause, recordings = guide.say(trouble.code), guide.label("recordings")
    if trouble.fault == Fault.NO_PORTAUDIO:
        return guide.card(card), f"{cause}\n{recordings}"
    return guide.card(card, cause), recordings if trouble.fault == Fault.NO_MICROPHONE else ""
