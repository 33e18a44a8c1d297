"""Gathers a screening's evidence from the microphone: it says what comes next, and takes answers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from msgspec.structs import replace

from ...models.messages import Message, message
from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..protocols.forms import unmet_form
from ..records.evidence import Answer, Evidence, Granted, Moment, Occasion, Reading, Screening, Source
from ..records.person import Person
from ..records.protocol import Protocol
from ..records.result import Result, ScoredAnswer
from ..records.scores import Missing
from ..scoring.assess import assess
from ..scoring.estimates.card import is_verbal
from ..scoring.examiner import Examiner
from ..scoring.second_look import look_again, reason_to_look
from ..store.store import Store
from .background import Background
from .steps import Step, next_step, reason_to_skip

Clock = Callable[[], Moment]


class Administration:
    """While there is a `step`, give it and call `answer` or `skip`; then `finish`.

    With a store, every change is saved before the call returns. Any call may run the models.
    """

    def __init__(
        self, examiner: Examiner, screening: Screening, clock: Clock, store: Store | None = None
    ) -> None:
        self.screening = screening
        self.watch = examiner.watch.for_one_person()
        self.granted: Granted | None = None
        """If a browser records the answers."""
        self._examiner = examiner
        self._clock = clock
        self._store = None if screening.simulated else store
        self._adaptations: dict[Message, bool] = {}
        self.background = Background(examiner)
        self._assess()

    @classmethod
    def start(
        cls, examiner: Examiner, person: Person, protocol: Protocol, clock: Clock, store: Store | None = None
    ) -> Self:
        source: Source = "simulated" if examiner.models.simulated else "microphone"
        now, site = clock(), store.site.name if store else ""
        evidence = Evidence(source=source, site=site, started_at=now.local, clock_trusted=now.trusted)
        return cls(examiner, Screening(protocol=protocol, person=person, evidence=evidence), clock, store)

    @property
    def position(self) -> tuple[int, int]:
        """Subtests finished, and in all."""
        subtests = self.screening.protocol.subtests
        return subtests.index(self.step.subtest) if self.step else len(subtests), len(subtests)

    @property
    def wait_s(self) -> float:
        """How long until the step may start: a recall keeps its least delay."""
        delay_s = self._delay_s()
        return 0.0 if delay_s is None else max(0.0, self._step.subtest.min_delay_s - delay_s)

    @contextmanager
    def presenting(self) -> Iterator[None]:
        """Around playing the step's stimulus, or showing pictures that are recalled later."""
        self._note(begun=True)
        yield
        self._note(presented=self._evidence.presented | {self._step.subtest.name: self._clock()})

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Around taking the step's answer, so that a try that is cut short is known to be practice."""
        before_s, began = self._evidence.lost_s, self._clock()
        self._note(lost_s=before_s + self._step.subtest.limit_s)
        try:
            yield
        except Exception:
            self._note(lost_s=before_s + (self._clock().since_s(began) or 0))
            raise
        self.screening = replace(self.screening, evidence=replace(self._evidence, lost_s=before_s))

    def adapt(self, how: Message, slowing: bool = False) -> None:
        """Note on the step's answer that it was given otherwise than usual, and if that costs time."""
        self._adaptations[how] = slowing

    @property
    def reads_by_voice(self) -> bool:
        """Whether the words of a list are said to this person from the start."""
        earlier = self.screening.readings(self._step.subtest)
        cannot_read = "sight" in self._result.lacking or self.screening.person.schooling_years == 0
        return cannot_read or 2 * sum(one.by_voice for one in earlier) > len(earlier)

    def choose(self, choices: tuple[int | None, ...]) -> None:
        """Take a questionnaire's answers."""
        self._add(Answer(subtest=self._step.subtest.name, choices=choices, occasion=self._occasion(0)))

    def answer(
        self, samples: Samples, readings: tuple[Reading, ...] = (), cue_starts_s: tuple[float, ...] = ()
    ) -> ScoredAnswer:
        """Take the recording that has just ended. The step may be asked again."""
        subtest, duration_s = self._step.subtest, len(samples) / SAMPLE_RATE_HZ
        if by_voice := sum(one.by_voice for one in readings):
            self.adapt(message("given-by-voice", count=by_voice))
        if self.granted and self.granted.is_processed:
            self.adapt(message("given-processed-sound"))
        occasion = replace(self._occasion(duration_s), granted=self.granted)
        answer = self._examiner.hear(subtest, samples, occasion, self.watch)
        answer = replace(answer, readings=readings, cue_starts_s=cue_starts_s)
        if self._store:
            self._store.keep_audio(self.screening, answer.id, samples)
        self._add(answer, duration_s if answer.missing == "equipment_fault" else 0.0)
        if answer.hearing:
            self.background.add(subtest, answer, samples)
        return self._result.answer(subtest.name)

    def skip(self, status: Missing) -> None:
        """End the subtest with no score."""
        self._add(Answer(subtest=self._step.subtest.name, missing=status, occasion=self._occasion(0)))

    def interrupt(self) -> None:
        """After a pause or a fault in mid-step. A memory task that had begun starts again on another form."""
        if not (self.step and self._evidence.begun) or self.step.subtest.practice:
            return
        # A further trial of a list cannot be given again, so the whole list starts again.
        subtest, evidence = self.step.subtest, self._evidence
        name, (done, _) = subtest.of or subtest.name, self.position
        spoilt = [
            one.name for one in self.screening.protocol.subtests[: done + 1] if name in (one.name, one.of)
        ]
        protocol = unmet_form(self.screening.protocol, name, evidence.interrupted.count(name) + 1)
        presented = {other: moment for other, moment in evidence.presented.items() if other != name}
        evidence = replace(
            evidence, interrupted=(*evidence.interrupted, *spoilt), begun=False, presented=presented
        )
        self.screening = replace(
            self.screening, protocol=protocol or self.screening.protocol, evidence=evidence
        )
        if protocol:
            self._assess()
            self._note()
        else:
            self.skip("not_given")

    def finish(self) -> Result:
        """The result. Subtests that are still open count as not given."""
        self.background.end()
        self._take_second_hearings()
        self._assess()
        result = look_again(self._result, lambda answer: self.background.audio.get(answer.id), self._examiner)
        self.background.drop()
        return self._store.save_result(result) if self._store else result

    @property
    def _evidence(self) -> Evidence:
        return self.screening.evidence

    @property
    def _step(self) -> Step:
        if not self.step:
            raise RuntimeError("Every subtest has its answer")
        return self.step

    def _take_second_hearings(self) -> None:
        answers = tuple(self.background.heard.get(one.id, one) for one in self._evidence.answers)
        self.screening = replace(self.screening, evidence=replace(self._evidence, answers=answers))

    def _add(self, answer: Answer, lost_s: float = 0.0) -> None:
        self._take_second_hearings()
        evidence = replace(self._evidence, answers=(*self._evidence.answers, answer))
        self.screening = replace(self.screening, evidence=evidence)
        self._assess()
        if self.step and self.step.subtest.name == answer.subtest:
            self._note(lost_s=evidence.lost_s + lost_s)
        elif self.step and (status := reason_to_skip(self.step.subtest, self._result)):
            self._add(Answer(subtest=self.step.subtest.name, missing=status))
        else:
            self._stop_if_clear()
            self._note(lost_s=0.0, begun=False)

    def _stop_if_clear(self) -> None:
        """A shorter screening drops its last picture and attention tasks once the total is clear."""
        protocol, total, (done, _) = self.screening.protocol, self._result.total, self.position
        if (
            protocol.stop_when_clear
            and total
            and total.is_clear
            and all(map(is_verbal, protocol.subtests[done:]))
        ):
            self.screening = replace(
                self.screening, protocol=replace(protocol, subtests=protocol.subtests[:done])
            )
            self._assess()

    def _assess(self) -> None:
        screening = self.screening
        self._result = assess(screening.protocol, screening.person, screening.evidence, self._examiner.models)
        self.step = next_step(self._result)
        reasons = {one.id: reason_to_look(one, self._result) for one in screening.evidence.answers}
        self.background.deciding = {id for id, reason in reasons.items() if reason}
        self.background.urgent = {
            id for id, reason in reasons.items() if reason and reason.code != "reference-against"
        }

    def _note(self, **changes: object) -> None:
        self.screening = replace(self.screening, evidence=replace(self._evidence, **changes))
        if self._store:
            self._store.save_unfinished(self.screening)

    def _delay_s(self) -> float | None:
        subtest = self._step.subtest
        presented = self._evidence.presented.get(subtest.of or subtest.name)
        return self._clock().since_s(presented) if presented else None

    def _occasion(self, answer_s: float) -> Occasion:
        step, now, delay_s = self._step, self._clock(), self._delay_s()
        adaptations, self._adaptations = self._adaptations, {}
        return Occasion(
            attempt=step.attempt,
            restart=self._evidence.interrupted.count(step.subtest.name),
            at=now.local,
            clock_trusted=now.trusted,
            delay_s=None if delay_s is None else round(max(0.0, delay_s - answer_s), 1),
            delay_lost=delay_s is None and step.subtest.of in self._evidence.presented,
            practice_s=round(self._evidence.lost_s, 1),
            adaptations=tuple(adaptations),
            slowed=any(adaptations.values()),
        )
