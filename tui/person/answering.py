"""Records one answer, between a tone and a sign at each end."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ...device.audio.microphone import Capture, Microphone, meter_level
from ...device.audio.speaker import LATENCY_S, START_TONE, STOP_TONE
from ...device.guidance.turn import Turn
from ...device.protocols.spoken import Spoken
from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..widgets.stimuli import Stimulus
from .guide import Guide, PausedError
from .stage import AGAIN, PAUSE, View
from .waiting import first_of, in_thread

T = TypeVar("T")

TONE_HEARD_S = LATENCY_S + len(STOP_TONE) / SAMPLE_RATE_HZ

_models = ThreadPoolExecutor(max_workers=1, thread_name_prefix="models")


def with_models(work: Callable[[], T]) -> asyncio.Future[T]:
    """All model work goes through one thread, in order, and never through the screen's."""
    return asyncio.wrap_future(_models.submit(work))


@asynccontextmanager
async def opened(microphone: Microphone) -> AsyncIterator[Capture]:
    stack = ExitStack()
    try:
        yield await in_thread(lambda: stack.enter_context(microphone.open()))
    finally:
        await in_thread(stack.close)


@dataclass(frozen=True, kw_only=True)
class Request:
    """What goes with a recording."""

    question: Spoken | None = None
    """Stays on the screen, and is said again on request."""
    reminder: Spoken | None = None
    exhibit: Stimulus[Any] | None = None
    adapt: Callable[[str, bool], None] = lambda _how, _slowing: None
    """Notes a departure from the usual way of giving it, and whether that costs the person time."""


class Answering:
    def __init__(self, guide: Guide, turn: Turn, request: Request) -> None:
        self._guide = guide
        self._turn = turn
        self._request = request
        self._reminder = request.reminder
        self._hearing: list[Future[None]] = []
        self._pressed_in_silence = False

    async def record(self, microphone: Microphone) -> Samples:
        async with opened(microphone) as capture:
            await self._begin(capture)
            if (exhibit := self._request.exhibit) and exhibit.page_count > 1:
                self._request.adapt(self._guide.label("in_pages", count=exhibit.page_count), True)
            while not self._turn.is_over or (exhibit and exhibit.has_more):
                self._hear(await in_thread(capture.read))
                if await self._is_ended_by_press(capture):
                    break
                if self._reminder and self._turn.needs_reminder:
                    reminder, self._reminder = self._reminder, None
                    await self._interject(reminder, capture)
                if exhibit and exhibit.has_more and self._turn.is_done_with_page:
                    await self._turn_page(exhibit)
                self._reassure()
        await self._guide.sign("stop")
        await self._caught_up()
        return self._turn.samples

    async def _begin(self, capture: Capture) -> None:
        await self._guide.play(START_TONE)
        capture.skip_to_now()
        await self._guide.stage.show(self._view())
        if self._request.exhibit:
            await self._guide.stage.laid_out()
            await self._guide.stage.show(self._view())  # Only now is the number of pages known.

    def _view(self) -> View:
        guide, exhibit, question = self._guide, self._request.exhibit, self._request.question
        if self._turn.runs_whole_time:
            options = {}
        elif exhibit and exhibit.has_more:
            options = {"next": guide.label("next_page", page=exhibit.page + 1, count=exhibit.page_count)}
        else:
            options = {"finished": guide.label("finished")}
        repeatable = question and not exhibit and not self._turn.runs_whole_time
        return View(
            headline=guide.label("speak"),
            text=self._text(""),
            exhibit=exhibit,
            options=options,
            corners=(*guide.corners, AGAIN) if repeatable else guide.corners,
            listening=True,
        )

    def _text(self, hint: str) -> str:
        """The hint has a line of its own, so that nothing moves when it appears."""
        question = self._request.question
        return "" if self._request.exhibit else f"{question.text if question else ''}\n{hint} "

    def _hear(self, block: Samples) -> None:
        meter = self._guide.stage.meter
        meter.fraction = meter_level(block, meter.fraction)
        while self._hearing and self._hearing[0].done():
            self._hearing.pop(0).result()
        self._hearing.append(_models.submit(self._turn.hear, block))

    async def _caught_up(self) -> None:
        while self._hearing:
            await asyncio.wrap_future(self._hearing.pop(0))

    async def _is_ended_by_press(self, capture: Capture) -> bool:
        key, request = self._guide.stage.waiting_press(), self._request
        if key == PAUSE:
            raise PausedError
        if key == AGAIN and request.question:
            request.adapt(self._guide.label("repeated"), False)
            await self._interject(request.question, capture)
        elif key == "next" and request.exhibit:
            await self._turn_page(request.exhibit)
        elif key == "finished":
            self._hear(await in_thread(capture.read_to_now))
            if not self._turn.has_spoken:
                await self._caught_up()
            # Many people press to begin speaking. Only a second press means that they have no answer.
            if self._turn.has_spoken or self._pressed_in_silence:
                return True
            self._pressed_in_silence = True
        return False

    async def _turn_page(self, exhibit: Stimulus[Any]) -> None:
        exhibit.turn()
        self._guide.stage.hold_presses()  # A press that was meant for the last page would skip this one.
        await self._guide.stage.show(self._view())
        await with_models(self._turn.begin_page)

    async def _interject(self, spoken: Spoken, capture: Capture) -> None:
        """The recording stands still meanwhile, so the device's voice is never part of the answer."""
        self._hear(await in_thread(capture.read_to_now))
        await self._guide.tell(spoken)
        await with_models(self._turn.wait_afresh)
        await self._begin(capture)

    def _reassure(self) -> None:
        turn = self._turn
        if self._pressed_in_silence and not turn.has_spoken:
            hint = self._guide.label("speak_first")
        elif turn.is_hesitating:
            hint = self._guide.label("keep_going" if turn.runs_whole_time else "take_your_time")
        else:
            hint = ""
        self._guide.stage.set_text(self._text(hint))


async def after_stop_tone(guide: Guide, work: Callable[[], T], is_last: bool = False) -> T:
    """The models work while the tone sounds. An answer that was given counts even if the tone fails."""
    outcome = with_models(work)
    tone = replace(guide, needs_sound=False).play(STOP_TONE)
    if is_last:  # The result need not wait for the silence that pushes the tone out of the device.
        await first_of(tone, asyncio.gather(asyncio.wait([outcome]), asyncio.sleep(TONE_HEARD_S)))
    else:
        await tone
    if not outcome.done():
        await guide.sign("working")
    return await outcome
