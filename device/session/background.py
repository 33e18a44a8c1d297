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
        """By answer's id."""
        self.heard: dict[str, Answer] = {}
        self.deciding: Collection[str] = ()
        """The ids of those that bear on the outcome, which go first."""
        self.urgent: Collection[str] = ()
        """Those of them that the result waits for."""
        self._examiner = examiner
        self._is_on = examiner.has_second  # Loading it later would hold up the threads that carry sound.
        self._waiting: list[tuple[Subtest, Answer]] = []
        self._lock = Lock()
        self._thread: Thread | None = None
        self._current = ""
        self._is_ending = False

    def add(self, subtest: Subtest, answer: Answer, samples: Samples) -> None:
        with self._lock:
            self.audio[answer.id] = samples
            self._waiting.append((subtest, answer))
            if self._is_on and self._thread is None:
                self._thread = Thread(target=self._work, name="second-recogniser")
                self._thread.start()

    def end(self) -> None:
        """Waits only for an urgent answer that is being heard. Any other is dropped at its next pass."""
        with self._lock:
            self._is_ending = True
            self._waiting.clear()
        if self._current in self.urgent:
            self.wait()

    def drop(self) -> None:
        """The person has gone, and nothing of their sound stays."""
        self.urgent = ()
        self.end()
        self.audio.clear()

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

    def _next(self) -> tuple[Subtest, Answer] | None:
        with self._lock:
            if not self._waiting:
                self._thread = None
                return None
            job = min(
                self._waiting, key=lambda one: (one[1].id not in self.urgent, one[1].id not in self.deciding)
            )
            self._waiting.remove(job)
            self._current = job[1].id
            return job

    def _check(self) -> None:
        if not main_thread().is_alive() or (self._is_ending and self._current not in self.urgent):
            raise CancelledError
