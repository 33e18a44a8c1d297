"""Before an outcome is given that doubt or noise may have decided, the reference path hears those answers."""

from collections.abc import Mapping

from msgspec.structs import replace

from ...models.bundle import BundleError
from ...models.speech import Samples
from .examiner import Examiner
from .outcome import conclude
from .records import Answer
from .result import Result


def may_need_second_look(answer: Answer) -> bool:
    return answer.hearing is not None and (_in_doubt(answer) or _noisy(answer))


def look_again(result: Result, audio: Mapping[str, Samples], examiner: Examiner) -> Result:
    answers = tuple(_looked_at(answer, result, audio, examiner) for answer in result.answers)
    return conclude(examiner.with_total(replace(result, answers=answers)), result.bundle_fingerprint)


def _looked_at(answer: Answer, result: Result, audio: Mapping[str, Samples], examiner: Examiner) -> Answer:
    if answer.name not in audio:
        return answer
    if answer.name in result.outcome.undecided and _in_doubt(answer):
        reason = "the outcome depends on a doubtful item"
    elif answer.name in result.outcome.against and _noisy(answer):
        reason = "a noisy answer counts against the person"
    else:
        return answer
    subtest, samples = result.subtest(answer.name), audio[answer.name]
    try:
        return examiner.analyse(subtest, examiner.hear_again(subtest, answer, samples, reason), samples)
    except BundleError as error:  # The doubt then stands, which is better than no result.
        return replace(answer, warnings=(*answer.warnings, str(error)))


def _in_doubt(answer: Answer) -> bool:
    """Other doubt, such as a clock that nobody confirmed, is not for a recogniser to settle."""
    hearing = answer.hearing
    if hearing is None or answer.score.lowest == answer.score.highest:
        return False
    unsure = any(word.doubtful for word in hearing.words) or any(item.doubtful for item in answer.score.items)
    return unsure or bool(hearing.doubts) or (answer.score.score is None and bool(hearing.speech))


def _noisy(answer: Answer) -> bool:
    return answer.quality is not None and answer.quality.verdict == "warn"
