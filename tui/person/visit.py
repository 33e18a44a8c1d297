"""One person's screening, from consent to thanks, through pauses and faults."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from ...device.audio.devices import EquipmentError, Fault
from ...device.audio.microphone import Microphone
from ...device.audio.speaker import Speaker
from ...device.guidance.lines import guidance
from ...device.phrases import translated
from ...device.pictures import check_pictures
from ...device.protocols.records import Protocol
from ...device.screening.clock import clock_is_synchronised
from ...device.screening.engine import Screening
from ...device.screening.examiner import Examiner
from ...device.screening.prompts import Prompts
from ...device.screening.records import Person, Progress
from ...device.screening.result import Result
from ...device.store.store import Store
from ...models.bundle import Bundle
from ...models.errors import VoxcogError
from ..app import Launch, VoxcogApp
from .answering import opened, with_models
from .checks import check_room, check_voice
from .details import ask_consent, ask_details
from .guide import Guide, LeftError, PausedError
from .stage import PAUSE, Stage, on_stage
from .steps import Presenter

T = TypeVar("T")

SAME_PERSON_S = 30.0  # After a longer pause, someone must confirm who is there.
THANKS_S = 30.0


async def give_screening(
    app: VoxcogApp,
    store: Store,
    person: Person,
    protocol: Protocol,
    unfinished: Progress | None = None,
    clock_confirmed: bool = False,
) -> Result | None:
    """None if they decline, pause or leave. Whatever they had finished by then is in the store."""
    examiner = examiner_for(app.launch, protocol.language)
    async with on_stage(app, guidance(protocol.language).labels) as stage:
        guide = make_guide(stage, examiner, store)
        await guide.sign("working")
        try:
            return await Visit(app, store, guide, examiner, protocol).run(person, unfinished, clock_confirmed)
        except LeftError:
            return None
        except VoxcogError as error:
            await guide.notice("problem", translated(str(error), protocol.language))
            return None


@lru_cache(maxsize=1)
def examiner_for(launch: Launch, language: str) -> Examiner:
    """The models stay loaded from one person to the next."""
    return Examiner(Bundle.open(launch.bundle_folder), language, launch.reference_reason, launch.simulated)


def make_guide(stage: Stage, examiner: Examiner, store: Store) -> Guide:
    language = examiner.language
    return Guide(stage, guidance(language), Prompts(examiner.bundle, language), Speaker(store.site.speaker))


class Visit:
    def __init__(
        self, app: VoxcogApp, store: Store, guide: Guide, examiner: Examiner, protocol: Protocol
    ) -> None:
        self._app = app
        self._store = store
        self._guide = replace(guide, corners=(PAUSE,))
        self._aside = replace(guide, needs_sound=False)
        self._examiner = examiner
        self._protocol = protocol
        self._microphone = Microphone(store.site.microphone)
        self._has_staff = store.site.mode != "home"

    async def run(self, person: Person, unfinished: Progress | None, clock_confirmed: bool) -> Result:
        guide, examiner, protocol = self._guide, self._examiner, self._protocol
        await asyncio.to_thread(self._check_stimuli)
        loading = with_models(lambda: examiner.load(protocol))
        await self._persist(self._find_microphone)
        if not unfinished:
            person = await self._persist(lambda: ask_consent(guide, person, self._has_staff))
            person = await self._persist(lambda: ask_details(guide, person, protocol, self._has_staff))
        await self._persist(lambda: guide.ask("prepare"))
        await guide.sign("working")
        await loading
        screening = await with_models(lambda: self._open(person, unfinished, clock_confirmed))
        await self._persist(lambda: check_room(guide, self._microphone, screening.watch))
        await self._persist(lambda: check_voice(guide, self._microphone, examiner.listener, screening.watch))
        await self._give_steps(screening)
        guide.stage.set_progress("", 0)
        await self._aside.sign("working")
        result = await with_models(screening.finish)
        if self._has_staff:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._aside.ask("thanks"), THANKS_S)
        return result

    def _check_stimuli(self) -> None:
        self._guide.prompts.check(self._protocol)
        check_pictures(self._examiner.bundle, self._protocol)

    async def _find_microphone(self) -> None:
        async with opened(self._microphone):
            pass

    def _open(self, person: Person, unfinished: Progress | None, clock_confirmed: bool) -> Screening:
        trusted = clock_confirmed or clock_is_synchronised()
        if unfinished:
            return Screening.resume(self._examiner, unfinished, self._store, trusted)
        return Screening.start(self._examiner, person, self._protocol, self._store, trusted)

    async def _give_steps(self, screening: Screening) -> None:
        presenter = Presenter(self._guide, self._microphone, self._examiner, screening, self._app.graphics)
        while step := screening.step:
            try:
                await presenter.give(step)
            except (PausedError, EquipmentError) as trouble:
                is_open = screening.step is not None and screening.step.subtest.name == step.subtest.name
                if await self._sort_out(trouble, may_skip=is_open) == "skip":
                    screening.skip("declined" if isinstance(trouble, PausedError) else "equipment_fault")
                else:
                    if is_open and not screening.state.begun:
                        screening.adapt(self._guide.label("started_again"))
                    screening.interrupt()

    async def _persist(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """`attempt`, again after each pause or fault."""
        while True:
            try:
                return await attempt()
            except (PausedError, EquipmentError) as trouble:
                await self._sort_out(trouble, may_skip=False)

    async def _sort_out(self, trouble: PausedError | EquipmentError, may_skip: bool) -> str:
        """Returns "go" or "skip"."""
        if isinstance(trouble, PausedError):
            card, note, patience_s = "paused", "", SAME_PERSON_S
        else:
            card = "speaker_fault" if trouble.fault == Fault.NO_SPEAKER else "microphone_fault"
            note, patience_s = self._aside.label(trouble.fault), None
            if trouble.fault in (Fault.NO_PORTAUDIO, Fault.NO_MICROPHONE) and not may_skip:
                note += f"\n{self._aside.label('recordings')}"
        asking = self._aside.ask(card, note, without=() if may_skip else ("skip",))
        with suppress(TimeoutError):
            if (key := await asyncio.wait_for(asking, patience_s)) != "stop":
                return key
        raise LeftError
