"""A screening by voice alone, for a device with no screen. Tasks that must be seen are not given."""

import time

from ...models.speech import Samples
from ..audio.microphone import Microphone
from ..audio.speaker import START_TONE, STOP_TONE, Speaker
from ..guidance.turn import Turn
from ..protocols.records import Protocol
from ..protocols.spoken import Spoken
from ..store.store import Store
from .clock import clock_is_synchronised
from .engine import Screening
from .examiner import Examiner
from .prompts import Prompts
from .records import Person
from .result import Result
from .steps import Step


class HandsFree:
    def __init__(self, examiner: Examiner, microphone: Microphone, speaker: Speaker) -> None:
        self._examiner = examiner
        self._prompts = Prompts(examiner.bundle, examiner.language)
        self._microphone = microphone
        self._speaker = speaker

    def screen(self, person: Person, protocol: Protocol, store: Store | None = None) -> Result:
        self._prompts.check(protocol)
        with self._microphone.open():
            self._examiner.load(protocol)
        screening = Screening.start(self._examiner, person, protocol, store, clock_is_synchronised())
        while step := screening.step:
            if step.subtest.needs_sight:
                screening.skip("not_given")
            else:
                self._give(step, screening)
        return screening.finish()

    def _give(self, step: Step, screening: Screening) -> None:
        time.sleep(screening.wait_s)
        self._say(step.instruction)
        if step.stimulus:
            with screening.presenting():
                self._say(step.stimulus)
        self._say(step.question)
        with screening.recording():
            samples = self._record(step)
        screening.answer(samples)
        self._speaker.play(STOP_TONE)

    def _record(self, step: Step) -> Samples:
        turn, reminder = Turn(self._examiner.listener, step.subtest), step.reminder
        with self._microphone.open() as capture:
            self._speaker.play(START_TONE)
            capture.skip_to_now()
            while not turn.is_over:
                turn.hear(capture.read())
                if reminder and turn.needs_reminder:
                    self._say(reminder)
                    reminder = None
                    capture.skip_to_now()
        return turn.samples

    def _say(self, spoken: Spoken | None) -> None:
        if spoken:
            self._speaker.play(self._prompts.audio(spoken))
