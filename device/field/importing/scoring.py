"""Scores one visit's files. It touches no store, so that it can run in a worker process."""

import time
from dataclasses import dataclass

from msgspec.structs import replace

from ....models.errors import VoxcogError
from ....models.speech import Samples
from ...audio.files import read_audio
from ...listening.hearing import Doubt
from ...protocols.records import Orientation, Protocol, Subtest
from ...screening.examiner import Examiner
from ...screening.outcome import conclude
from ...screening.records import Answer, Occasion, Person, Sitting
from ...screening.result import Result
from ...screening.second_look import look_again
from ...subtests.score import SubtestScore, unscored
from ...subtests.scoring import vocabulary_for
from .flags import examiner_spans, pauses_look_cut
from .plan import Batch
from .records import FileReport, Recording, Visit, report_on

EXAMINER_REASON = "it sounds like the examiner"
EXAMINER_WARNING = "Some of it sounds like the examiner. Exclude that in review."
CUT_WARNING = "Its pauses look removed by voice activation, so none were measured. Turn that setting off."
TWIN_WARNING = "The same recording is also filed under another name. Check whose it is."
LONG_WARNING = "It runs far past this subtest's time limit, and may hold other tasks."
FORM_WARNING = "It may answer another story or form. Import it with the right --protocol and --form."
LONG_FACTOR = 3
CHANCE_SHARE = 0.25  # Of full marks. An answer to another form earns no more.


@dataclass(frozen=True)
class Job:
    batch: Batch
    protocol: Protocol
    guessed: frozenset[str]
    """The subtests that differ between forms, if nobody said which form was given."""


@dataclass(frozen=True)
class Scored:
    batch: Batch
    result: Result
    reports: tuple[FileReport, ...]
    """One for each of the batch's recordings, in order."""


def score_job(job: Job, examiner: Examiner) -> Scored:
    batch, visit = job.batch, job.batch.visit
    person = Person(
        code=visit.participant,
        age_years=visit.age_years,
        schooling_years=visit.schooling_years,
        sex=visit.sex,
    )
    sitting = Sitting(
        id=batch.screening_id,
        person=person,
        protocol=job.protocol,
        source="recordings",
        started_at=visit.day,
        clock_trusted=visit.day is not None,
    )
    watch = examiner.watch.for_one_person()
    watch.learn_voice(recording.path for recording in batch.recordings)
    answers, audio, elapsed_s = [], {}, {}
    for recording in batch.recordings:
        started_s, subtest = time.perf_counter(), sitting.subtest(recording.subtest)
        try:
            samples = read_audio(recording.path)
            answer = examiner.hear(subtest, samples, _occasion(subtest, visit), watch)
            # Named after its audio, an answer is the same one on every device that imports the file.
            answers.append(replace(examiner.analyse(subtest, answer, samples), id=recording.sha256[:32]))
            audio[subtest.name] = samples
        except (VoxcogError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            answers.append(Answer(score=unscored(subtest, "equipment_fault"), warnings=(str(cause),)))
        elapsed_s[subtest.name] = time.perf_counter() - started_s
    fingerprint = examiner.bundle.fingerprint
    heard = look_again(conclude(replace(sitting, answers=tuple(answers)), fingerprint), audio, examiner)
    answers = [_flagged(heard, one, audio.get(one.subtest), job, examiner) for one in batch.recordings]
    reports = (
        _report(recording, answer, recording.subtest in audio, elapsed_s[recording.subtest])
        for recording, answer in zip(batch.recordings, answers, strict=True)
    )
    sitting = examiner.with_total(replace(sitting, answers=tuple(answers)))
    return Scored(batch, conclude(sitting, fingerprint), tuple(reports))


def _occasion(subtest: Subtest, visit: Visit) -> Occasion:
    # A visit's date says nothing of the time of day.
    at = None if isinstance(subtest, Orientation) and subtest.asks == "time" else visit.day
    return Occasion(at=at, clock_trusted=at is not None, age_years=visit.age_years)


def _flagged(
    result: Result, recording: Recording, samples: Samples | None, job: Job, examiner: Examiner
) -> Answer:
    """The recording's answer, scored both ways wherever the fault may not be the person's."""
    subtest, answer = result.subtest(recording.subtest), result.answer(recording.subtest)
    if not (hearing := answer.hearing) or samples is None:
        return answer
    # A recogniser that expects numbers leaves out the instruction around "begin at twenty".
    closed = (vocabulary := vocabulary_for(subtest)) and vocabulary.closed
    every_word = examiner.listener.listen_to(samples, hearing.speech, None) if closed else hearing
    doubts = tuple(Doubt(span, EXAMINER_REASON) for span in examiner_spans(subtest, every_word))
    cut = pauses_look_cut(subtest, hearing)
    other_form = subtest.name in job.guessed and _near_chance(answer.score)
    found = {
        FORM_WARNING: other_form,
        EXAMINER_WARNING: bool(doubts),
        CUT_WARNING: cut,
        TWIN_WARNING: recording.has_twin,
        LONG_WARNING: hearing.duration_s > LONG_FACTOR * subtest.limit_s,
    }
    answer = replace(answer, warnings=(*answer.warnings, *filter(found.get, found)))
    if not (doubts or cut or other_form):
        return answer
    answer = replace(
        answer,
        hearing=replace(hearing, doubts=hearing.doubts + doubts),
        occasion=replace(answer.occasion, pauses_cut=cut, handicap="not_learnt" if other_form else ""),
    )
    return examiner.analyse(subtest, examiner.score(subtest, answer), samples)


def _near_chance(score: SubtestScore) -> bool:
    if score.score is None:
        return False
    share = score.score / score.scale.most
    return (share if score.scale.higher_is_better else 1 - share) <= CHANCE_SHARE


def _report(recording: Recording, answer: Answer, was_read: bool, elapsed_s: float) -> FileReport:
    advice = (answer.quality.advice,) if answer.quality and answer.quality.verdict != "ok" else ()
    status, message = answer.score.status, " ".join((*advice, *answer.warnings))
    return report_on(recording, status if was_read else "error", message, answer.score.score, elapsed_s)
