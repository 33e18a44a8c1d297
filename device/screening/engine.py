"""A screening from start to result, with no screen: it says what comes next, and takes answers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..estimates.stopping import stopped_if_clear
from ..protocols.records import Protocol, Subtest
from ..subtests.score import Missing, unscored
from .clock import Moment, read_clock
from .examiner import Examiner
from .forms import after_interruption
from .handicaps import handicap_of, is_practised
from .outcome import conclude
from .records import Answer, Occasion, Person, Progress, Source
from .result import Result
from .second_look import look_again, may_need_second_look
from .steps import Step, reason_to_skip, sense_lacking, step_after

if TYPE_CHECKING:
    from ..store.store import Store

Clock = Callable[[], Moment]
FALSE_START_S = 5.0  # A try that ends sooner was no practice.


class Screening:
    """While there is a `step`, give it and call `answer` or `skip`; then `finish`.

    With a store, every change is saved before the call returns. `answer` and `finish` run the models.
    """

    def __init__(
        self, examiner: Examiner, state: Progress, clock: Clock, store: "Store | None" = None
    ) -> None:
        self.state = state
        self.watch = examiner.watch.for_one_person()
        self._examiner = examiner
        self._clock = clock
        self._store = None if state.simulated else store
        self._adaptations: dict[str, bool] = {}
        self._doubtful_audio: dict[str, Samples] = {}

    @classmethod
    def start(
        cls,
        examiner: Examiner,
        person: Person,
        protocol: Protocol,
        store: "Store | None" = None,
        clock_trusted: bool = False,
    ) -> Self:
        """From the microphone. `clock_trusted`: the clock is synchronised, or staff have confirmed it."""
        source: Source = "simulated" if examiner.simulated else "microphone"
        state = Progress(
            person=person,
            protocol=protocol,
            source=source,
            started_at=read_clock(clock_trusted).local,
            clock_trusted=clock_trusted,
        )
        return cls.resume(examiner, state, store, clock_trusted)

    @classmethod
    def resume(
        cls, examiner: Examiner, state: Progress, store: "Store | None" = None, clock_trusted: bool = False
    ) -> Self:
        screening = cls(examiner, state, partial(read_clock, clock_trusted), store)
        screening.watch.load()
        screening.interrupt()
        return screening

    @property
    def step(self) -> Step | None:
        """None once every subtest has its answer."""
        remaining = self.state.protocol.subtests[len(self.state.answers) :]
        return step_after(remaining[0], self.state.pending) if remaining else None

    @property
    def position(self) -> tuple[int, int]:
        """Subtests finished, and in all."""
        return len(self.state.answers), len(self.state.protocol.subtests)

    @property
    def wait_s(self) -> float:
        """How long until the step may start: a recall keeps its least delay."""
        delay_s = self._delay_s()
        return 0.0 if delay_s is None else max(0.0, self._subtest.min_delay_s - delay_s)

    @contextmanager
    def presenting(self) -> Iterator[None]:
        """Around playing the step's stimulus, or showing pictures that are recalled later."""
        name = self._subtest.name
        self._save(replace(self.state, begun=True))
        yield
        self._save(replace(self.state, presented=self.state.presented | {name: self._clock()}))

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Around taking the step's answer, so that a try that is cut short is known to be practice."""
        before, began = self.state.lost_tries, self._clock()
        self._save(replace(self.state, lost_tries=before + 1))
        try:
            yield
        except Exception:
            if (self._clock().since_s(began) or 0) < FALSE_START_S:
                self._save(replace(self.state, lost_tries=before))
            raise
        self.state = replace(self.state, lost_tries=before)

    def adapt(self, how: str, slowing: bool = False) -> None:
        """Note on the step's answer that it was given otherwise than usual, and if that costs time."""
        self._adaptations[how] = slowing

    def answer(self, samples: Samples, recorded_at: datetime | None = None) -> Answer:
        """Take the recording that has just ended, or one from `recorded_at`. The step may be asked again."""
        subtest = self._subtest
        occasion = self._occasion(len(samples) / SAMPLE_RATE_HZ)
        occasion = replace(occasion, at=recorded_at or occasion.at)
        answer = self._examiner.hear(subtest, samples, occasion, self.watch)
        answer = self._examiner.analyse(subtest, answer, samples)
        if self._store and self.state.person.keeps_audio:
            self._store.keep_audio(self.state, answer.id, samples)
        if may_need_second_look(answer):
            self._doubtful_audio[subtest.name] = samples
        tries = (*self.state.pending, answer)
        if step_after(subtest, tries):
            self._save(replace(self.state, pending=tries))
        else:
            self._save(stopped_if_clear(_skipping(_settled(self.state, answer)), self._examiner.estimator))
        return answer

    def skip(self, status: Missing, warning: str = "") -> None:
        """End the subtest with no score."""
        score, warnings = unscored(self._subtest, status), (warning,) if warning else ()
        answer = Answer(score=score, occasion=self._occasion(0), warnings=warnings)
        self._save(_skipping(_settled(self.state, answer)))

    def keep_last_try(self) -> None:
        """End the subtest although it would be asked again, as when there is no other recording."""
        *earlier, last = self.state.pending
        self._save(_skipping(_settled(replace(self.state, pending=tuple(earlier)), last)))

    def interrupt(self) -> None:
        """After a pause or a fault in mid-step. A memory task that had begun starts again on another form."""
        if not self.state.begun or self._subtest.practice:
            return
        if restarted := after_interruption(self.state, self._subtest):
            self._save(restarted)
        else:
            self.state = replace(self.state, interrupted=(*self.state.interrupted, self._subtest.name))
            self.skip("not_given")

    def finish(self) -> Result:
        """The result. Subtests that are still open count as not given."""
        while self.step:
            self.skip("not_given")
        result = conclude(self.state, self._examiner.bundle.fingerprint)
        result = look_again(result, self._doubtful_audio, self._examiner)
        self._doubtful_audio.clear()
        if self._store:
            self._store.save_result(result)
        return result

    @property
    def _subtest(self) -> Subtest:
        return self.state.protocol.subtests[len(self.state.answers)]

    def _delay_s(self) -> float | None:
        presented = self.state.presented.get(self._subtest.of or self._subtest.name)
        return self._clock().since_s(presented) if presented else None

    def _occasion(self, answer_s: float) -> Occasion:
        subtest, step, now, delay_s = self._subtest, self.step, self._clock(), self._delay_s()
        delay_s = None if delay_s is None else round(max(0.0, delay_s - answer_s), 1)
        handicap = handicap_of(subtest, self.state, delay_s, slowed=any(self._adaptations.values()))
        adaptations, self._adaptations = tuple(self._adaptations), {}
        return Occasion(
            attempt=step.attempt if step else 1,
            at=now.local,
            clock_trusted=now.trusted,
            age_years=self.state.person.age_years,
            delay_s=delay_s,
            handicap=handicap,
            practised=is_practised(subtest, self.state),
            adaptations=adaptations,
        )

    def _save(self, state: Progress) -> None:
        self.state = state
        if self._store:
            self._store.save_unfinished(state)


def _settled(state: Progress, answer: Answer) -> Progress:
    return replace(
        state,
        answers=(*state.answers, answer),
        tries=state.tries + state.pending,
        lacking=state.lacking | sense_lacking(state.subtest(answer.name), answer.score),
        pending=(),
        begun=False,
        lost_tries=0,
    )


def _skipping(state: Progress) -> Progress:
    """`state`, moved on to the next subtest that can be given."""
    for subtest in state.protocol.subtests[len(state.answers) :]:
        if not (status := reason_to_skip(subtest, state)):
            break
        state = _settled(state, Answer(score=unscored(subtest, status)))
    return state
