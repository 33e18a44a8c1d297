"""Scores one visit's files. It touches no store, so that it can run in a worker process."""

from dataclasses import dataclass

from msgspec.structs import replace

from ....models.messages import message
from ...records.evidence import Answer
from ...records.result import Result
from ...scoring.examiner import Examiner
from ...session.recordings import screen_recordings
from .mending import Batch, unheard


@dataclass(frozen=True)
class Scored:
    batch: Batch
    result: Result
    elapsed_s: dict[str, float]
    """By subtest."""


def score_batch(batch: Batch, examiner: Examiner) -> Scored:
    recordings, elapsed_s = {one.subtest: one for one in batch.recordings}, {}

    def on_heard(answer: Answer, seconds: float) -> Answer:
        recording, elapsed_s[answer.subtest] = recordings[answer.subtest], seconds
        return replace(
            answer,
            occasion=replace(answer.occasion, at=recording.visit.at or answer.occasion.at),
            notes=(*answer.notes, *[message("recording-twin")] * recording.has_twin),
        )

    files = {name: one.path for name, one in recordings.items()}
    result = screen_recordings(examiner, unheard(batch), files, batch.key.form_stated, on_heard)
    return Scored(batch, result, elapsed_s)
