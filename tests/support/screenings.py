"""Screenings whose answers are typed, so that the rules can be tested without a recogniser."""

from calendar import month_name
from contextlib import suppress
from datetime import timedelta

import numpy as np
from msgspec.structs import replace
from support.answers import NOW, spoken

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.corrections import Correction, Credit
from voxcog.device.records.evidence import Answer, Evidence, Moment, Occasion
from voxcog.device.records.person import Person
from voxcog.device.records.quality import Quality
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.examiner import Examiner
from voxcog.device.scoring.models import ScoringModels
from voxcog.device.scoring.review import correct
from voxcog.device.session.administration import Administration

PERSON = Person(name="Ada", age_years=72, schooling_years=11)
ANIMALS = "dog cat horse sheep pig goat lion tiger zebra camel fox eagle parrot salmon spider"
_FULL = load_protocol("full")
UNITS = _FULL.subtest("story").units
PICTURES = [picture.names[0] for picture in _FULL.subtest("naming").pictures]


WORDS = _FULL.subtest("words_1").words


def recalled(count):
    return ", ".join(WORDS[:count]) or "I don't remember."


def retelling(count):
    return ". ".join(UNITS[:count]) + "." if count else "I don't remember."


FAULTLESS = {
    "practice": "six nine three",
    "practice_sight": "seven five three",
    "year": "2027",
    "month": "March",
    "address_learning": "George Wilson, 58 Garden Road, Boston",
    "time": "half past ten",
    "countdown": " ".join(str(number) for number in range(20, 0, -1)),
    "months_backward": " ".join(month_name[:0:-1]),
    "address_recall": "George Wilson, 58 Garden Road, Boston",
    "weekday": f"{NOW:%A}",
    "day_of_month": f"the {NOW.day}th",
    **dict.fromkeys(("words_1", "words_2", "words_3", "words_delayed"), recalled(8)),
    "words_recognition": ", ".join(
        "yes" if one in WORDS else "no" for one in _FULL.subtest("words_recognition").mixed
    ),
    "span_forward": ". ".join(_FULL.subtest("span_forward").trials),
    "span_backward": ". ".join(one[::-1] for one in _FULL.subtest("span_backward").trials),
    "letter_f": "fish fog fan fig fun fork farm film fire foot flag frog face fence",
    "letter_l": "lamp leg log lip lake lion lemon leaf lock lunch light line lace lawn",
    "story": retelling(9),
    "animals": ANIMALS,
    **dict.fromkeys(("naming", "recall", "recall_delayed", "recognition"), ", ".join(PICTURES)),
    "number_reading": ", ".join(_FULL.subtest("number_reading").expected),
    "counting": "seventeen",
    "interference": ", ".join(_FULL.subtest("interference").expected),
    "story_delayed": retelling(9),
    "description": "A house and a tree in the sun.",
}


def typed_answer(name, text, occasion):
    """`text` is words as `support.answers.spoken` takes them, or a blocked recording's status in brackets."""
    if text.startswith("<"):
        return Answer(subtest=name, missing=text.strip("<>"), occasion=occasion, quality=Quality())
    return Answer(subtest=name, hearing=spoken(text), occasion=occasion)


def assessed(models, protocol="standard", person=PERSON, at=NOW, **answers):
    """A faultless screening but for `answers`: each a text, an `Answer`, or None for not given."""
    protocol = load_protocol(protocol, models.language) if isinstance(protocol, str) else protocol
    occasion = Occasion(at=at, clock_trusted=True)
    given = ((one.name, answers.get(one.name, FAULTLESS.get(one.name))) for one in protocol.subtests)
    tries = (typed_answer(name, one, occasion) if isinstance(one, str) else one for name, one in given)
    evidence = Evidence(started_at=at, clock_trusted=True, answers=tuple(filter(None, tries)))
    return assess(protocol, person, evidence, models)


def corrected(result, models, subtest, *changes):
    return correct(result, [Correction(subtest=subtest, change=one, by="Nurse") for one in changes], models)


def credit(result, subtest, label, credited=True):
    items = result.answer(subtest).score.items
    return Credit.of(items, next(at for at, item in enumerate(items) if item.label == label), credited)


def ends(result, subtest):
    score = result.answer(subtest).score
    return score.lowest, score.highest


def findings(result):
    return {(one.kind, one.subtest) for one in result.outcome.findings if one.certain}


class SiteModels(ScoringModels):
    """Its classifiers say of every first retelling what it is told to."""

    def __init__(self, models, *classifications):
        super().__init__(models.bundle, models.language)
        self.embedder, self._classifications = models.embedder, classifications

    def has(self, part):
        return True

    def read(self, topic, hearing, voice, age_years):
        return {}, () if topic.delayed else self._classifications


class TypedExaminer(Examiner):
    """It hears `next_answer`, as `typed_answer` takes it."""

    next_answer = ""
    second_hearing = None
    has_second = False

    def hear(self, subtest, samples, occasion, watch=None):
        return typed_answer(subtest.name, self.next_answer, occasion)

    def hear_again(self, subtest, answer, samples, reason):
        return replace(answer, second_hearing=self.second_hearing and spoken(self.second_hearing))


class Room:
    """One person, an examiner, and a clock that moves only when it is told to."""

    def __init__(self, examiner, protocol="standard", person=PERSON, store=None):
        self.examiner, self.store = examiner, store
        self.boot, self.elapsed_s, self.trusted = "first", 0.0, True
        self.administration = Administration.start(
            examiner, person, load_protocol(protocol), self.clock, store
        )

    def clock(self):
        return Moment(NOW + timedelta(seconds=self.elapsed_s), self.trusted, self.boot, self.elapsed_s)

    def say(self, text, seconds=1):
        if self.administration.step.stimulus or self.administration.step.to_read:
            with self.administration.presenting():
                self.elapsed_s += 5
        self.examiner.next_answer = text
        self.elapsed_s += seconds
        return self.administration.answer(np.zeros(16_000 * seconds, np.float32))

    def go_on(self, until=None, **answers):
        while (step := self.administration.step) and step.subtest.name != until:
            if not step.subtest.is_questionnaire:
                self.say((FAULTLESS | answers)[step.subtest.name])
            elif choices := answers.get(step.subtest.name):
                self.administration.choose(choices)
            else:
                self.administration.skip("not_given")
        return self.administration.step

    def cut_short(self, after_s):
        with suppress(InterruptedError), self.administration.recording():
            self.elapsed_s += after_s
            raise InterruptedError

    def finish(self, **answers):
        self.go_on(**answers)
        return self.administration.finish()

    def resume(self):
        """After a crash, from nothing but what the store holds."""
        (screening,) = self.store.unfinished()
        self.administration = Administration(self.examiner, screening, self.clock, self.store)
        self.administration.interrupt()
