"""Speaks to the person, shows the same words, and waits for their press."""

import asyncio
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import NoReturn, TypeVar

from ...device.audio.devices import EquipmentError
from ...device.audio.speaker import Speaker
from ...device.guidance.lines import Guidance
from ...device.protocols.spoken import Spoken
from ...device.screening.prompts import Prompts
from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..widgets.lettering import caption_scale, captions
from .stage import AGAIN, PAUSE, Stage, View
from .waiting import first_of, in_thread

T = TypeVar("T")

REPEAT_AFTER_S = 25.0  # Someone who has only the space bar cannot ask for a repeat.
WALKED_AWAY_S = 300.0
SCAN_STEP_S = 2.5


class PausedError(Exception):
    """The person pressed Pause."""


class LeftError(Exception):
    """The person chose to stop, or nobody is there any more."""


@dataclass(frozen=True)
class Guide:
    stage: Stage
    wording: Guidance
    prompts: Prompts
    speaker: Speaker
    corners: tuple[str, ...] = ()
    """Offered on every view."""
    needs_sound: bool = True
    """If not, it carries on in silence when the speaker fails."""

    def label(self, key: str, **values: object) -> str:
        return self.wording.labels[key].format(**values)

    def card(self, name: str, note: str = "") -> View:
        card = self.wording.cards[name]
        text = f"{card.text}\n{note}".strip()
        return View(headline=card.headline, text=text, options=card.options, corners=self.corners)

    async def sign(self, key: str) -> None:
        await self.stage.show(View(headline=self.label(key), corners=self.corners))

    async def notice(self, key: str, text: str = "") -> None:
        """A sign that stays until it is acknowledged."""
        await self.stage.show(View(headline=self.label(key), text=text, options={"ok": self.label("ok")}))
        await self.stage.pressed()

    async def play(self, samples: Samples) -> None:
        try:
            await in_thread(lambda: self.speaker.play(samples), self.speaker.stop)
        except EquipmentError:
            if self.needs_sound:
                raise

    async def say(self, spoken: Spoken) -> None:
        """Without showing it."""
        await self.play(await asyncio.to_thread(self.prompts.audio, spoken))

    async def read_out(self, spoken: Spoken) -> None:
        """The large letters follow the voice, for someone who neither hears nor sees well."""
        samples = await asyncio.to_thread(self.prompts.audio, spoken)
        await first_of(self.play(samples), self._caption(spoken.text, len(samples) / SAMPLE_RATE_HZ))
        if self.stage.view.headline:
            self.stage.headline.update(self.stage.view.headline)

    async def tell(self, spoken: Spoken) -> None:
        """Show and say it to the end."""
        await self.stage.show(View(text=spoken.text, corners=self.corners))
        await self.unless_paused(self.read_out(spoken))

    async def ask(self, name: str, note: str = "", without: tuple[str, ...] = ()) -> str:
        """Show and say a card, and return the key of the option that is pressed."""
        view = self.card(name, note)
        view = replace(
            view, options={key: label for key, label in view.options.items() if key not in without}
        )
        return await self.offer(view, Spoken(self.wording.cards[name].text))

    async def choose(self, name: str, options: Mapping[str, str] | None = None, first: int = 0) -> str:
        """Like `ask`, but the mark moves by itself, so that the space bar can reach every option."""
        view = self.card(name)
        view = replace(view, options=options or view.options)
        return await self.offer(view, Spoken(self.wording.cards[name].text), scan_from=first)

    async def offer(
        self, view: View, spoken: Spoken, scan_from: int | None = None, first_say: Spoken | None = None
    ) -> str:
        await self.stage.show(replace(view, corners=(*view.corners, AGAIN)))
        while True:
            self.stage.headline.update(view.headline)
            if scan_from is not None:
                self.stage.mark(scan_from)
            key = await first_of(self.pressed(), self._attend(spoken, scan_from, first_say))
            if key != AGAIN:
                return key
            first_say = None

    async def pressed(self) -> str:
        if (key := await self.stage.pressed()) == PAUSE:
            raise PausedError
        return key

    async def unless_paused(self, work: Awaitable[T]) -> T:
        async def only_pause() -> NoReturn:
            while True:
                await self.pressed()

        return await first_of(work, only_pause())

    async def _attend(self, spoken: Spoken, scan_from: int | None, first_say: Spoken | None) -> NoReturn:
        await (self.say(first_say) if first_say else self.read_out(spoken))
        with suppress(TimeoutError):
            async with asyncio.timeout(WALKED_AWAY_S):
                if scan_from is not None:
                    await self._scan(scan_from)
                await asyncio.sleep(REPEAT_AFTER_S)
                await self.read_out(spoken)
                await asyncio.Event().wait()
        raise LeftError

    async def _scan(self, first: int) -> None:
        for index in count(first):
            if self.stage.by_hand:
                return
            label = self.stage.mark(index)
            if not self.stage.view.steady:
                self.stage.headline.update(label)
            await asyncio.sleep(SCAN_STEP_S)

    async def _caption(self, text: str, duration_s: float) -> None:
        headline = self.stage.headline
        await self.stage.laid_out()
        for caption in () if self.stage.view.steady else captions(text, headline.size):
            headline.update(caption, caption_scale(headline.size))
            await asyncio.sleep(duration_s * len(caption) / len(text))
        await asyncio.Event().wait()  # It is the voice that ends the reading.
