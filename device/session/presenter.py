"""Gives one step of a screening: what is said, what is shown, and the answer."""

import asyncio
import math
from dataclasses import dataclass

from msgspec.structs import replace

from ..records.evidence import Reading
from ..records.stimuli import Exhibit
from ..records.subtests import Questionnaire, Subtest
from ..scoring.examiner import Examiner
from .administration import Administration
from .answering import Answering, after_stop_tone
from .guide import Guide
from .pacing import Pacing
from .pages import Pages
from .questions import ask_questions
from .steps import Step
from .turn import Turn
from .views import SoundInput, View
from .waiting import with_models

SHORTEST_LOOK_S = 2.0  # At one page of pictures.
UNANNOUNCED_WAIT_S = 5.0


@dataclass(frozen=True)
class Presenter:
    guide: Guide
    microphone: SoundInput
    examiner: Examiner
    administration: Administration

    async def give(self, step: Step) -> None:
        guide, subtest, administration = self.guide, step.subtest, self.administration
        done, total = administration.position
        await guide.panel.change(
            progress=guide.label("progress", position=done + 1, count=total),
            done_share=done / total,
            task=subtest.label,
        )
        if isinstance(subtest, Questionnaire):
            choices = await ask_questions(guide, subtest)
            await with_models(
                lambda: administration.choose(choices) if choices else administration.skip("not_given")
            )
            return
        await self._rest()
        if step.failed and step.failed.score.status not in ("could_not_hear", "could_not_see"):
            quality = step.failed.quality
            await (
                guide.ask("unclear", guide.say(quality.advice))
                if quality and quality.problems
                else guide.ask("louder")
            )
        pages = await self._pages(subtest.exhibit) if subtest.exhibit else None
        await self._instruct(step)
        if step.stimulus:
            await guide.sign("listen")
            with administration.presenting():
                await guide.unless_paused(guide.present(step.stimulus))
        pacing, readings = (
            Pacing(guide, self.microphone, self.examiner.listener, subtest),
            tuple[Reading, ...](),
        )
        if step.to_read:
            with administration.presenting():
                readings = await pacing.read(
                    step.to_read, administration.reads_by_voice or not guide.panel.display
                )
        if question := subtest.spoken.get("question"):
            await guide.tell(question)
        if subtest.cues:
            with administration.recording():
                samples, starts_s = await pacing.ask()
            await guide.sign("stop")
            await after_stop_tone(
                guide, lambda: administration.answer(samples, cue_starts_s=starts_s), done + 1 == total
            )
            return
        turn = await with_models(lambda: Turn(self.examiner.listener, subtest))
        question = question or (None if step.stimulus else step.instruction)
        answering = Answering(
            guide, turn, question, subtest.spoken.get("reminder"), pages, administration.adapt
        )
        with administration.presenting() if subtest.teaches_exhibit else administration.recording():
            samples = await answering.record(self.microphone)
        await after_stop_tone(
            guide, lambda: administration.answer(samples, readings), is_last=done + 1 == total
        )
        if subtest.second_showing_s and (following := administration.step) and not following.failed:
            await self._show_again(subtest)

    async def _rest(self) -> None:
        guide = self.guide
        if self.administration.wait_s > UNANNOUNCED_WAIT_S:
            await guide.tell(guide.line("rest"))
            while (wait_s := self.administration.wait_s) > 0:
                minutes = guide.label("minutes_left", minutes=math.ceil(wait_s / 60))
                await guide.panel.show(replace(guide.card("rest"), headline=minutes, steady=True))
                await guide.unless_paused(asyncio.sleep(wait_s % 60))
        await asyncio.sleep(self.administration.wait_s)

    async def _instruct(self, step: Step) -> None:
        """What comes only once, or is timed, waits until the person is ready."""
        if not step.instruction:
            return
        guide, subtest = self.guide, step.subtest
        await guide.tell(step.instruction)
        if (
            guide.panel.display
            and step.attempt == 1
            and (step.stimulus or step.to_read or subtest.cues or subtest.exhibit or subtest.runs_whole_time)
        ):
            ready = guide.card("ready")
            view = replace(
                ready, headline=f"{subtest.ready_sign} {ready.headline}".strip(), text=step.instruction.text
            )
            await guide.offer(view, step.instruction, first_say=guide.line("ready"))

    async def _show_again(self, subtest: Subtest) -> None:
        guide, pages = self.guide, await self._pages(Exhibit(pictures=subtest.all_pictures))
        await guide.tell(guide.line("learn"))
        await guide.panel.show(View(text=guide.line("learn").text, page=pages.page, corners=guide.corners))
        if guide.panel.display:
            pages.fit(await guide.panel.display.room())
        for at in range(len(pages)):
            pages.at = at
            await guide.panel.change(page=pages.page)
            await guide.unless_paused(
                asyncio.sleep(max(SHORTEST_LOOK_S, subtest.second_showing_s / len(pages)))
            )

    async def _pages(self, exhibit: Exhibit) -> Pages:
        return await asyncio.to_thread(Pages, exhibit, self.examiner.bundle)
