"""Speaks to the person, shows the same words, and waits for their press."""

import asyncio
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NoReturn, TypeVar

from msgspec.structs import replace

from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..hearing.audio.devices import EquipmentError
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


@dataclass(frozen=True)
class Guide:
    panel: Panel
    say: Wording
    prompts: Prompts
    speaker: SoundOutput
    corners: tuple[str, ...] = ()
    """Offered on every view."""
    needs_sound: bool = True
    """If not, it carries on in silence when the speaker fails."""

    @property
    def aside(self) -> "Guide":
        """For what lies around the tests: it cannot be paused, and needs no sound."""
        return Guide(self.panel, self.say, self.prompts, self.speaker, needs_sound=False)

    def label(self, key: str, **values: object) -> str:
        return self.say(f"label-{key}", **values)

    def card(self, name: str, note: str = "") -> View:
        card = self.say.card(name)
        text = f"{card.text}\n{note}".strip()
        return View(headline=card.headline, text=text, options=card.options, corners=self.corners)

    def line(self, name: str) -> Spoken:
        return Spoken(self.say.card(name).text)

    async def sign(self, key: str) -> None:
        await self.panel.show(View(headline=self.label(key), corners=self.corners))

    async def notice(self, key: str, text: str = "") -> None:
        """A sign that stays until it is acknowledged."""
        await self.panel.show(View(headline=self.label(key), text=text, options={"ok": self.label("ok")}))
        await self.panel.pressed()

    async def play(self, samples: Samples) -> None:
        try:
            await in_thread(lambda: self.speaker.play(samples), self.speaker.stop)
        except EquipmentError:
            if self.needs_sound:
                raise

    async def speak(self, spoken: Spoken) -> None:
        """Without showing it."""
        await self.play(await asyncio.to_thread(self.prompts.audio, spoken))

    async def read_out(self, spoken: Spoken) -> None:
        samples = await asyncio.to_thread(self.prompts.audio, spoken)
        await self.panel.change(speech=Speech(spoken.text, len(samples) / SAMPLE_RATE_HZ))
        await self.play(samples)
        await self.panel.change(speech=None)

    async def tell(self, spoken: Spoken) -> None:
        """Show and say it to the end."""
        await self.panel.show(View(text=spoken.text, corners=self.corners))
        await self.unless_paused(self.read_out(spoken))

    async def ask(self, name: str, note: str = "", without: tuple[str, ...] = ()) -> str:
        """Show and say a card, and return the key of the option that is pressed."""
        view = self.card(name, note)
        options = {key: label for key, label in view.options.items() if key not in without}
        return await self.offer(replace(view, options=options), self.line(name))

    async def choose(self, name: str, options: Mapping[str, str] | None = None, first: int = 0) -> str:
        """Like `ask`, but the mark moves by itself."""
        view = self.card(name)
        return await self.offer(replace(view, options=dict(options or view.options)), self.line(name), first)

    async def offer(
        self, view: View, spoken: Spoken | None, scan_from: int | None = None, first_say: Spoken | None = None
    ) -> str:
        """By voice alone nothing can be pressed, so it is said and the first option is taken."""
        if not self.panel.display:
            if spoken:
                await self.speak(spoken)
            return next(iter(view.options))
        while True:
            await self.panel.show(
                replace(view, corners=(*view.corners, *[AGAIN] * bool(spoken)), marked=scan_from or 0)
            )
            key = await first_of(self.pressed(), self._attend(spoken, scan_from, first_say))
            if key != AGAIN:
                return key
            first_say = None

    async def pressed(self) -> str:
        if (key := await self.panel.pressed()) == PAUSE:
            raise PausedError
        return key

    async def unless_paused(self, work: Awaitable[T]) -> T:
        async def only_pause() -> NoReturn:
            while True:
                await self.pressed()

        return await first_of(work, only_pause())

    async def _attend(
        self, spoken: Spoken | None, scan_from: int | None, first_say: Spoken | None
    ) -> NoReturn:
        if first_say:
            await self.speak(first_say)
        elif spoken:
            await self.read_out(spoken)
        else:
            await asyncio.sleep(SILENT_READING_S)
        with suppress(TimeoutError):
            async with asyncio.timeout(WALKED_AWAY_S):
                for index in () if scan_from is None else count(scan_from):
                    if self.panel.by_hand:
                        break
                    await self.panel.change(marked=index % len(self.panel.view.options), scanning=True)
                    await asyncio.sleep(SCAN_STEP_S)
                await asyncio.sleep(REPEAT_AFTER_S)
                if spoken:
                    await self.read_out(spoken)
                await asyncio.Event().wait()
        raise LeftError
