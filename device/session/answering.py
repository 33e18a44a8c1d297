"""Records one answer, between a tone and a sign at each end."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from ...models.messages import Message, message
from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..hearing.audio.microphone import meter_level
from ..hearing.audio.speaker import LATENCY_S, START_TONE, STOP_TONE
from ..records.stimuli import Spoken
from .guide import Guide, PausedError
from .pages import Pages
from .turn import Turn
from .views import AGAIN, PAUSE, Recorder, SoundInput, View
from .waiting import first_of, in_thread, with_models

T = TypeVar("T")
TONE_HEARD_S = LATENCY_S + len(STOP_TONE) / SAMPLE_RATE_HZ


@asynccontextmanager
async def opened(microphone: SoundInput) -> AsyncIterator[Recorder]:
    stack = ExitStack()
    try:
        yield await in_thread(lambda: stack.enter_context(microphone.open()))
    finally:
        await in_thread(stack.close)


@dataclass
class Answering:
    guide: Guide
    turn: Turn
    question: Spoken | None = None
    """Stays on the screen, and is said again on request."""
    reminder: Spoken | None = None
    pages: Pages | None = None
    adapt: Callable[[Message, bool], None] = lambda _how, _slowing: None
    """Notes a departure from the usual way of giving it, and whether that costs the person time."""
    word: str = ""
    """It stays on the screen, to be read or judged."""
    task: str = ""
    """What to do, where there is no question to say again."""

    def __post_init__(self) -> None:
        self._hearing: list[asyncio.Future[None]] = []
        self._pressed_in_silence = False

    async def record(self, microphone: SoundInput) -> Samples:
        pages, turn = self.pages, self.turn
        if pages:
            await self._fit(pages)
            if len(pages) > 1:
                self.adapt(message("given-in-pages", count=len(pages)), True)
        async with opened(microphone) as recorder:
            await self._listen(recorder)
        await self.guide.sign("stop")
        await self._caught_up()
        return turn.samples

    async def take(self, recorder: Recorder) -> Samples:
        """One of several answers in a row, for which the microphone stays open."""
        await self._listen(recorder)
        await self._caught_up()
        return self.turn.samples

    async def _fit(self, pages: Pages) -> None:
        if display := self.guide.panel.display:
            await self.guide.panel.show(replace(self._view(), listening=False))
            pages.fit(await display.room())

    async def _listen(self, recorder: Recorder) -> None:
        pages, turn = self.pages, self.turn
        await self._begin(recorder)
        while not turn.is_over or (pages and pages.has_more):
            await self._hear(await in_thread(recorder.read))
            if await self._is_ended_by_press(recorder):
                break
            if self.reminder and turn.needs_reminder:
                reminder, self.reminder = self.reminder, None
                await self._interject(reminder, recorder)
            if pages and pages.has_more and turn.is_over:
                await self._turn_page(pages, 1)

    async def _begin(self, recorder: Recorder) -> None:
        if not self.word:  # A tone before each word would get between the words and the person.
            await self.guide.play(START_TONE)
        recorder.skip_to_now()
        await self.guide.panel.show(self._view())

    def _view(self) -> View:
        guide, pages = self.guide, self.pages
        if self.turn.runs_whole_time or self.word:
            options = {}
        elif pages and pages.has_more:
            options = {"next": guide.label("next_page", page=pages.at + 1, count=len(pages))}
        else:
            options = {"finished": guide.label("finished")}
        if pages and pages.at:
            options["back"] = guide.label("back")
        repeatable = self.question and not self.turn.runs_whole_time
        return View(
            name="word" if self.word else "speak",
            headline=self.word or guide.label("speak"),
            text=self.question.text if self.question else self.task,
            hint=self._hint(),
            page=pages.page if pages else None,
            options=options,
            corners=(*guide.corners, AGAIN) if repeatable else guide.corners,
            steady=bool(self.word),
            listening=True,
        )

    def _hint(self) -> str:
        if self._pressed_in_silence and not self.turn.has_spoken:
            return self.guide.label("speak_first")
        if self.turn.is_hesitating and not (self.pages or self.word):
            return self.guide.label("keep_going" if self.turn.runs_whole_time else "take_your_time")
        return ""

    async def _hear(self, block: Samples) -> None:
        while self._hearing and self._hearing[0].done():
            self._hearing.pop(0).result()
        self._hearing.append(with_models(partial(self.turn.hear, block)))
        await self.guide.panel.change(
            level=meter_level(block, self.guide.panel.view.level), hint=self._hint()
        )

    async def _caught_up(self) -> None:
        while self._hearing:
            await self._hearing.pop(0)

    async def _is_ended_by_press(self, recorder: Recorder) -> bool:
        key = self.guide.panel.waiting_press()
        if key == PAUSE:
            raise PausedError
        if key == AGAIN and self.question:
            self.adapt(message("given-repeated"), False)
            await self._interject(self.question, recorder)
        elif key in ("next", "back") and self.pages:
            await self._turn_page(self.pages, 1 if key == "next" else -1)
        elif key == "finished":
            await self._hear(await in_thread(recorder.read_to_now))
            if not self.turn.has_spoken:
                await self._caught_up()
            # Many people press to begin speaking. Only a second press means that they have no answer.
            if self.turn.has_spoken or self._pressed_in_silence:
                return True
            self._pressed_in_silence = True
        return False

    async def _turn_page(self, pages: Pages, by: int) -> None:
        pages.at += by
        self.guide.panel.hold_presses()  # A press that was meant for the last page would skip this one.
        await self.guide.panel.show(self._view())
        await with_models(self.turn.begin_page)

    async def _interject(self, spoken: Spoken, recorder: Recorder) -> None:
        """The recording stands still meanwhile, so the device's voice is never part of the answer."""
        await self._hear(await in_thread(recorder.read_to_now))
        await self.guide.tell(spoken)
        await with_models(self.turn.wait_afresh)
        await self._begin(recorder)


async def after_stop_tone(guide: Guide, work: Callable[[], T], is_last: bool = False) -> T:
    """The models work while the tone sounds. An answer that was given counts even if the tone fails."""
    outcome = with_models(work)
    tone = guide.aside.play(STOP_TONE)
    if is_last:  # The result need not wait for the silence that pushes the tone out of the device.
        await first_of(tone, asyncio.gather(asyncio.wait([outcome]), asyncio.sleep(TONE_HEARD_S)))
    else:
        await tone
    if not outcome.done():
        await guide.sign("working")
    return await outcome
