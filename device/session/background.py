"""While the device speaks and waits, the second recogniser hears the answers so far."""

from collections.abc import Collection
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Lock, Thread, main_thread

from ...models.messages import message
from ...models.speech import Samples
from ..records.evidence import Answer
from ..records.subtests import Subtest
from ..scoring.examiner import Examiner


class Background:
    """Its thread lives only while there is something to hear."""

    def __init__(self, examiner: Examiner) -> None:
        self.audio: dict[str, Samples] = {}
        """Of the answers that have not been heard again, by id."""
        self.heard: dict[str, Answer] = {}
        self.urgent: Collection[str] = ()
        """The ids of those that decide the outcome. They go first."""
        self._examiner = examiner
        self._waiting: list[tuple[Subtest, Answer]] = []
        self._lock = Lock()
        self._thread: Thread | None = None
        self._current = ""
        self._is_ending = False

    def add(self, subtest: Subtest, answer: Answer, samples: Samples) -> None:
        with self._lock:
            self.audio[answer.id] = samples
            self._waiting.append((subtest, answer))
            if self._thread is None:
                self._thread = Thread(target=self._work, name="second-recogniser")
                self._thread.start()

    def end(self) -> None:
        """Waits only for an urgent answer that is being heard. Any other is dropped at its next pass."""
        with self._lock:
            self._is_ending = True
            self._waiting.clear()
        if self._current in self.urgent:
            self.wait()

    def wait(self) -> None:
        if thread := self._thread:
            thread.join()

    def _work(self) -> None:
        while job := self._next():
            subtest, answer = job
            # Whatever goes wrong here, the first hearing stands and is doubted as it would have been.
            with suppress(Exception):
                if self._examiner.has_second:
                    samples, reason = self.audio[answer.id], message("reference-doubt")
                    self.heard[answer.id] = self._examiner.hear_again(
                        subtest, answer, samples, reason, self._check
                    )
                    del self.audio[answer.id]

    def _next(self) -> tuple[Subtest, Answer] | None:
        with self._lock:
            if not self._waiting:
                self._thread = None
                return None
            job = min(self._waiting, key=lambda one: one[1].id not in self.urgent)
            self._waiting.remove(job)
            self._current = job[1].id
            return job

    def _check(self) -> None:
        if not main_thread().is_alive() or (self._is_ending and self._current not in self.urgent):
            raise CancelledError
