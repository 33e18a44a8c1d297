"""Scores one visit's files. It touches no store, so that it can run in a worker process."""

import time
from dataclasses import dataclass

from msgspec.structs import replace

from ....models.memory import return_free_memory
from ....models.messages import message
from ...hearing.audio.files import AudioFileError
from ...hearing.cutting import CutError
from ...hearing.transcripts import TranscriptError
from ...protocols.forms import subtests_that_vary
from ...records.evidence import Answer, Evidence, Occasion
from ...records.quality import Quality
from ...records.result import Result
from ...scoring.examiner import Examiner
from ...session.recordings import saved_at, screen_recordings
from ...store.combining import asked_at
from ..whole.answers import VisitError, WholeVisit
from ..whole.stated import SESSION
from .mending import Batch, unheard
from .records import Recording


@dataclass(frozen=True)
class Scored:
    batch: Batch
    result: Result
    elapsed_s: dict[str, float]
    """By subtest."""
    problem: str = ""
    """Why its whole visit's file gave nothing."""


def score_batch(batch: Batch, examiner: Examiner) -> Scored:
    recordings, elapsed_s = {one.subtest: one for one in batch.recordings}, {}

    def on_heard(answer: Answer, seconds: float) -> Answer:
        recording, elapsed_s[answer.subtest] = recordings[answer.subtest], seconds
        notes = (
            *[message("recording-twin")] * recording.has_twin,
            *([answer.cut.note] if answer.cut else ()),
        )
        at = asked_at(answer, recording.visit.at, day_only=False) or answer.occasion.at
        return replace(answer, occasion=replace(answer.occasion, at=at), notes=(*answer.notes, *notes))

    screening, sounds, problem = unheard(batch), {}, ""
    if whole := recordings.pop(SESSION, None):
        started_s = time.perf_counter()
        visit = WholeVisit(whole.path, whole.excerpt, batch.key.protocol, examiner)
        try:
            answers = _answers_in(visit, whole, batch, screening.evidence)
        except (AudioFileError, TranscriptError, CutError, VisitError, OSError) as error:
            problem = (error.strerror or "") if isinstance(error, OSError) else str(error)
        else:
            evidence = replace(screening.evidence, answers=(*screening.evidence.answers, *answers))
            screening, sounds = replace(screening, evidence=evidence), visit.sounds
        return_free_memory()
        elapsed_s[SESSION] = time.perf_counter() - started_s
    files = {name: one.path for name, one in recordings.items()}
    excerpts = {name: one.excerpt for name, one in recordings.items()}
    result = screen_recordings(examiner, screening, files, batch.key.form_stated, on_heard, excerpts, sounds)
    return Scored(batch, result, elapsed_s, problem)


def _answers_in(visit: WholeVisit, whole: Recording, batch: Batch, evidence: Evidence) -> list[Answer]:
    """A subtest that has a file of its own is not taken from the whole visit."""
    occasion = Occasion(
        at=evidence.started_at if evidence.clock_trusted else saved_at(whole.path),
        day_only=evidence.day_only,
        clock_trusted=evidence.clock_trusted,
        from_file=True,
    )
    kept = batch.before if batch.are_kept else ()
    answers = visit.answers(whole.stated, occasion, kept, visit.examiner.watch.for_one_person())
    # One that says so takes the place of an answer whose cut is gone, also in other stores.
    gone = sorted({one.subtest for one in batch.before} - {one.subtest for one in answers})
    answers += [
        Answer(subtest=name, missing="not_given", quality=Quality(), occasion=occasion) for name in gone
    ]
    guessed = frozenset() if batch.key.form_stated else subtests_that_vary(visit.protocol)
    return [
        replace(
            one,
            occasion=replace(
                one.occasion, form_guessed=one.subtest in guessed and bool(one.cut and one.cut.stated)
            ),
        )
        for one in answers
        if one.subtest not in batch.separate
    ]
