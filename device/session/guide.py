"""Speaks to the person, shows the same words, and waits for their press."""

import asyncio
from collections.abc import Awaitable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import NoReturn, TypeVar

from msgspec.structs import replace

from ...models.errors import VoxcogError
from ...models.messages import message
from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..hearing.audio.devices import EquipmentError, Fault
from ..languages.wording import Wording
from ..records.stimuli import Spoken
from .panel import Panel
from .prompts import Prompts
from .views import AGAIN, PAUSE, SoundOutput, Speech, View
from .waiting import first_of, in_thread

T = TypeVar("T")

REPEAT_AFTER_S = 25.0  # Someone who has only the space bar cannot ask for a repeat.
WALKED_AWAY_S = 300.0
SCAN_STEP_S = 2.5
SILENT_READING_S = 4.0


class PausedError(Exception):
    """The person pressed Pause."""


class LeftError(Exception):
    """The person chose to stop, or nobody is there any more."""


class DeclinedError(LeftError):
    """They did not consent."""


class CutOffError(EquipmentError):
    """The screen that plays and records was reloaded or interrupted, or stayed out of reach."""

    def __init__(self) -> None:
        super().__init__(Fault.STALLED)
        self.code = message("page-cut-off")


@dataclass(frozen=True)
class Guide:
    panel: Panel
    say: Wording
    prompts: Prompts
    speaker: SoundOutput
    corners: tuple[str, ...] = ()
    """Offered on every view."""
    needs_sound: bool = True
    """If not, it carries on in silence when the speaker fails or a prompt is missing."""

    @property
    def aside(self) -> "Guide":
        """For what lies around the tests: it cannot be paused, and needs no sound."""
        return Guide(self.panel, self.say, self.prompts, self.speaker, needs_sound=False)

    def label(self, key: str, **values: object) -> str:
        return self.say(f"label-{key}", by="hand" if self.panel.by_hand else "space", **values)

    def card(self, name: str, note: str = "") -> View:
        card = self.say.card(name, self.panel.by_hand)
        return View(
            name=name,
            headline=card.headline,
            text=card.text,
            note=note,
            options=card.options,
            corners=self.corners,
        )

    def line(self, name: str) -> Spoken:
        return Spoken(self.card(name).text)

    async def sign(self, key: str) -> None:
        await self.panel.show(View(name=key, headline=self.label(key), corners=self.corners))

    async def notice(self, key: str, note: str = "") -> None:
        """A sign that stays until it is acknowledged."""
        options = {"ok": self.label("ok")}
        await self.offer(View(name=key, headline=self.label(key), note=note, options=options), None)

    async def play(self, samples: Samples) -> None:
        with self._unless_needed():
            await in_thread(lambda: self.speaker.play(samples), self.speaker.stop)

    async def present(self, stimulus: Spoken) -> None:
        """Once, and never shown."""
        await self.play(await asyncio.to_thread(self.prompts.audio, stimulus))

    async def speak(self, spoken: Spoken, shown: bool = False) -> None:
        """From its start again, if a reload cuts it off."""
        with self._unless_needed():
            samples = await asyncio.to_thread(self.prompts.audio, spoken)
            if shown:
                await self.panel.change(speech=Speech(spoken.text, len(samples) / SAMPLE_RATE_HZ))
            try:
                await in_thread(lambda: self.speaker.play(samples), self.speaker.stop)
            except CutOffError:
                await self.play(samples)
        if shown:
            await self.panel.change(speech=None)

    async def tell(self, spoken: Spoken) -> None:
        """Show and say it to the end."""
        await self.panel.show(View(text=spoken.text, corners=self.corners))
        await self.unless_paused(self.speak(spoken, shown=True))

    async def ask(self, name: str, note: str = "", weighty: str = "") -> str:
        """Show and say a card, and return the key of the option that is pressed."""
        return await self.offer(replace(self.card(name, note), weighty=weighty), self.line(name))

    async def choose(
        self, name: str, options: Mapping[str, str] | None = None, first: int = 0, weighty: str = ""
    ) -> str:
        """Like `ask`, but among equals, and the mark moves by itself."""
        view = self.card(name)
        view = replace(view, options=dict(options or view.options), weighty=weighty)
        return await self.offer(view, self.line(name), first)

    async def is_sure(self, name: str, note: str = "") -> bool:
        """Before what cannot be undone. The mark stays on "no", so that a late press does no harm."""
        return await self.ask(name, note, weighty="yes") == "yes"

    async def offer(
        self,
        view: View,
        spoken: Spoken | Sequence[Spoken] | None,
        scan_from: int | None = None,
        first_say: Spoken | None = None,
    ) -> str:
        """By voice alone nothing can be pressed, so it is said and the first option is taken."""
        lines = (spoken,) if isinstance(spoken, Spoken) else tuple(spoken or ())
        if not self.panel.display:
            for line in lines:
                await self.speak(line)
            return next(iter(view.options))
        corners = (*view.corners, *[AGAIN] * bool(lines))
        while True:
            await self.panel.show(
                replace(view, corners=corners, marked=scan_from or 0, equal=scan_from is not None)
            )
            key = await first_of(self.pressed(), self._attend(lines, scan_from, first_say))
            if key != AGAIN:
                return key
            first_say = None

    async def report(self, view: View, for_helper: str = "") -> str:
        """Of a pause or a fault. Commands and error numbers lie behind a button of their own."""
        options = view.options | ({"helper": self.label("helper")} if for_helper else {})
        view = replace(view, options=options, halted=True)
        self.panel.hold_presses()  # It comes unasked, under a finger that was on its way to something else.
        while (key := await self.offer(view, Spoken(view.text))) == "helper":
            await self.notice("helper", for_helper)
        return key

    async def pressed(self) -> str:
        if (key := await self.panel.pressed()) == PAUSE:
            raise PausedError
        return key

    async def unless_paused(self, work: Awaitable[T]) -> T:
        async def only_pause() -> NoReturn:
            while True:
                await self.pressed()

        return await first_of(work, only_pause())

    @contextmanager
    def _unless_needed(self) -> Iterator[None]:
        with suppress(*() if self.needs_sound else (VoxcogError,)):
            yield

    async def _attend(
        self, lines: Sequence[Spoken], scan_from: int | None, first_say: Spoken | None
    ) -> NoReturn:
        for line in (first_say,) if first_say else lines:
            await self.speak(line, shown=not first_say)
        if not lines:
            await asyncio.sleep(SILENT_READING_S)
        with suppress(TimeoutError):
            async with asyncio.timeout(WALKED_AWAY_S):
                for index in () if scan_from is None else count(scan_from):
                    if self.panel.by_hand:
                        break
                    await self.panel.change(marked=index % len(self.panel.view.options), scanning=True)
                    await asyncio.sleep(SCAN_STEP_S)
                await asyncio.sleep(REPEAT_AFTER_S)
                if len(lines) == 1:  # A whole page is said again only on request.
                    await self.speak(lines[0], shown=True)
                await asyncio.Event().wait()
        raise LeftError
