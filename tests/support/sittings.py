"""Screenings whose answers are typed, so that the rules can be tested without a recogniser."""

from calendar import month_name
from datetime import timedelta

import numpy as np
from msgspec.structs import replace
from support.answers import NOW, spoken

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.screening.clock import Moment
from voxcog.device.screening.engine import Screening
from voxcog.device.screening.examiner import Examiner
from voxcog.device.screening.records import Answer, Person, Progress
from voxcog.device.subtests.score import unscored

PERSON = Person(name="Ada", age_years=72, schooling_years=11)
ANIMALS = "dog cat horse sheep pig goat lion tiger zebra camel fox eagle parrot salmon spider"
FAULTLESS = {
    "practice": "six nine three",
    "year": "2027",
    "month": "March",
    "address_learning": "George Wilson, 58 Garden Road, Boston",
    "time": "half past ten",
    "countdown": " ".join(str(number) for number in range(20, 0, -1)),
    "months_backward": " ".join(month_name[:0:-1]),
    "address_recall": "George Wilson, 58 Garden Road, Boston",
    "story": "Helen Carter fell asleep on the early train.",
    "animals": ANIMALS,
    "story_delayed": "She baked him a lemon cake.",
}


class TypedExaminer(Examiner):
    """It hears `next_answer`: words as `support.answers.spoken` takes them, or a status in angle brackets."""

    next_answer = ""
    second_hearing = None

    def hear(self, subtest, samples, occasion, watch=None):
        if self.next_answer.startswith("<"):
            return Answer(score=unscored(subtest, self.next_answer.strip("<>")), occasion=occasion)
        blank = Answer(score=unscored(subtest, "no_response"), occasion=occasion)
        return self.score(subtest, replace(blank, hearing=spoken(self.next_answer)))

    def hear_again(self, subtest, answer, samples, reason):
        hearing = spoken(self.second_hearing) if self.second_hearing else answer.hearing
        return self.score(subtest, replace(answer, hearing=hearing))

    def analyse(self, subtest, answer, samples=None):
        return answer


class Room:
    """One person, an examiner, and a clock that moves only when it is told to."""

    def __init__(self, examiner, protocol="standard", person=PERSON, store=None):
        self.examiner, self.store = examiner, store
        self.boot, self.elapsed_s, self.trusted = "first", 0.0, True
        state = Progress(person=person, protocol=load_protocol(protocol), clock_trusted=True)
        self.screening = Screening(examiner, state, self.clock, store)

    def clock(self):
        return Moment(NOW + timedelta(seconds=self.elapsed_s), self.trusted, self.boot, self.elapsed_s)

    def say(self, text):
        if self.screening.step.stimulus:
            with self.screening.presenting():
                self.elapsed_s += 5
        self.examiner.next_answer = text
        self.elapsed_s += 1
        return self.screening.answer(np.zeros(16_000, np.float32))

    def go_on(self, until=None, **answers):
        while (step := self.screening.step) and step.subtest.name != until:
            self.say((FAULTLESS | answers)[step.subtest.name])
        return self.screening.step

    def finish(self, **answers):
        self.go_on(**answers)
        return self.screening.finish()

    def resume(self):
        """After a crash, from nothing but what the store holds."""
        (state,) = self.store.unfinished()
        self.screening = Screening(self.examiner, state, self.clock, self.store)
        self.screening.interrupt()
