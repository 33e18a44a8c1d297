"""Gives one step of a screening: what is said, what is shown, and the answer."""

import asyncio
import math
from dataclasses import dataclass, replace
from typing import Any

from ...device.audio.microphone import Microphone
from ...device.guidance.turn import Turn
from ...device.pictures import load_picture, load_scene
from ...device.protocols.records import (
    Counting,
    Description,
    Fluency,
    Naming,
    Picture,
    Recall,
    Recognition,
    Sequence,
    Subtest,
)
from ...device.protocols.spoken import Spoken
from ...device.screening.engine import Screening
from ...device.screening.examiner import Examiner
from ...device.screening.steps import Step
from ..widgets.graphics import Graphics
from ..widgets.stimuli import Gallery, Rows, Scene, Stimulus
from .answering import Answering, Request, after_stop_tone, with_models
from .guide import Guide
from .stage import View

SHORTEST_LOOK_S = 2.0  # At one page of pictures.
UNANNOUNCED_WAIT_S = 5.0


@dataclass(frozen=True)
class Presenter:
    guide: Guide
    microphone: Microphone
    examiner: Examiner
    screening: Screening
    graphics: Graphics | None

    async def give(self, step: Step) -> None:
        guide, subtest = self.guide, step.subtest
        done, total = self.screening.position
        guide.stage.set_progress(guide.label("progress", position=done + 1, count=total), done / total)
        await self._rest()
        if step.failed and step.failed.score.status not in ("could_not_hear", "could_not_see"):
            quality = step.failed.quality
            await (
                guide.ask("unclear", quality.advice) if quality and quality.problems else guide.ask("louder")
            )
        exhibit = await self._exhibit(subtest)
        await self._instruct(step, waits=bool(step.stimulus or exhibit or isinstance(subtest, Fluency)))
        if step.stimulus:
            await guide.sign("listen")
            with self.screening.presenting():
                await guide.unless_paused(guide.say(step.stimulus))
        if step.question:
            await guide.tell(step.question)
        await self._take_answer(step, exhibit)
        following = self.screening.step
        if isinstance(subtest, Recall) and subtest.show_after_s and following and not following.failed:
            await self._show_again(subtest)

    async def _rest(self) -> None:
        if self.screening.wait_s > UNANNOUNCED_WAIT_S:
            card = self.guide.card("rest")
            await self.guide.tell(Spoken(card.text))
            while (wait_s := self.screening.wait_s) > 0:
                minutes = self.guide.label("minutes_left", minutes=math.ceil(wait_s / 60))
                await self.guide.stage.show(replace(card, headline=minutes))
                await self.guide.unless_paused(asyncio.sleep(wait_s % 60))
        await asyncio.sleep(self.screening.wait_s)

    async def _instruct(self, step: Step, waits: bool) -> None:
        """What comes only once, or is timed, `waits` until the person is ready."""
        if not step.instruction:
            return
        await self.guide.tell(step.instruction)
        if waits and step.attempt == 1:
            ready = self.guide.card("ready")
            view = replace(ready, text=step.instruction.text)
            if isinstance(step.subtest, Counting):
                view = replace(view, headline=f"{step.subtest.target} {view.headline}")
            await self.guide.offer(view, step.instruction, first_say=Spoken(ready.text))

    async def _take_answer(self, step: Step, exhibit: Stimulus[Any] | None) -> None:
        request = Request(
            question=step.question or (step.instruction if not step.stimulus else None),
            reminder=step.reminder,
            exhibit=exhibit,
            adapt=self.screening.adapt,
        )
        turn = await with_models(lambda: Turn(self.examiner.listener, step.subtest))
        with self.screening.presenting() if isinstance(step.subtest, Naming) else self.screening.recording():
            samples = await Answering(self.guide, turn, request).record(self.microphone)
        done, total = self.screening.position
        await after_stop_tone(self.guide, lambda: self.screening.answer(samples), is_last=done + 1 == total)

    async def _show_again(self, subtest: Recall) -> None:
        guide, gallery = self.guide, await self._gallery(subtest.pictures)
        await guide.tell(Spoken(guide.card("learn").text))
        await guide.stage.show(View(exhibit=gallery, corners=guide.corners))
        await guide.stage.laid_out()
        for _ in range(gallery.page_count):
            await guide.unless_paused(
                asyncio.sleep(max(SHORTEST_LOOK_S, subtest.show_after_s / gallery.page_count))
            )
            gallery.turn()

    async def _exhibit(self, subtest: Subtest) -> Stimulus[Any] | None:
        match subtest:
            case Sequence() | Counting() if subtest.shown:
                return Rows(subtest.shown)
            case Naming():
                return await self._gallery(subtest.pictures)
            case Recognition():
                return await self._gallery(subtest.mixed)
            case Description():
                scene = await asyncio.to_thread(load_scene, self.examiner.bundle, subtest.scene)
                return Scene(scene, self.graphics)
        return None

    async def _gallery(self, pictures: tuple[Picture, ...]) -> Gallery:
        bundle = self.examiner.bundle
        images = await asyncio.to_thread(lambda: [load_picture(bundle, picture) for picture in pictures])
        return Gallery(images, self.graphics)
