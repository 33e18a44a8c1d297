"""Scores one visit's files. It touches no store, so that it can run in a worker process."""

import hashlib
from dataclasses import dataclass

from msgspec.structs import replace

from ....models.messages import message
from ...records.evidence import Answer, Evidence, Screening
from ...records.person import Person
from ...records.protocol import Protocol
from ...records.result import Result
from ...scoring.examiner import Examiner
from ...session.recordings import screen_recordings
from .plan import Batch


@dataclass(frozen=True)
class Job:
    batch: Batch
    protocol: Protocol
    form_stated: bool


@dataclass(frozen=True)
class Scored:
    batch: Batch
    result: Result
    elapsed_s: dict[str, float]
    """By subtest."""


def score_job(job: Job, examiner: Examiner) -> Scored:
    visit, recordings, elapsed_s = job.batch.visit, {one.subtest: one for one in job.batch.recordings}, {}
    person = Person(
        code=visit.participant,
        age_years=visit.age_years,
        schooling_years=visit.schooling_years,
        sex=visit.sex,
    )
    evidence = Evidence(
        id=job.batch.screening_id,
        source="recordings",
        started_at=visit.at or visit.day,
        day_only=visit.day is not None and visit.at is None,
        clock_trusted=visit.day is not None,
    )

    def on_heard(answer: Answer, seconds: float) -> Answer:
        recording, elapsed_s[answer.subtest] = recordings[answer.subtest], seconds
        # Named after its file, an answer is the same one on every device that imports it.
        return replace(
            answer,
            id=(hashlib.sha256(recording.key.encode()).hexdigest() if recording.place else recording.sha256)[
                :32
            ],
            occasion=replace(answer.occasion, at=recording.visit.at or answer.occasion.at),
            notes=(*answer.notes, *[message("recording-twin")] * recording.has_twin),
        )

    screening = Screening(protocol=job.protocol, person=person, evidence=evidence)
    files = {name: one.path for name, one in recordings.items()}
    return Scored(
        job.batch, screen_recordings(examiner, screening, files, job.form_stated, on_heard), elapsed_s
    )
