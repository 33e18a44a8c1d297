"""Before an outcome is given that doubt or noise may have decided, the reference path hears those answers."""

from collections.abc import Callable

from msgspec.structs import replace

from ...models.bundle import BundleError
from ...models.errors import cause_of
from ...models.messages import message
from ...models.speech import Samples
from ..records.evidence import Answer
from ..records.result import Result, ScoredAnswer
from .assess import assess
from .examiner import Examiner


def may_need_second_look(answer: ScoredAnswer) -> bool:
    return answer.hearing is not None and (_in_doubt(answer) or _noisy(answer))


def look_again(result: Result, audio: Callable[[Answer], Samples | None], examiner: Examiner) -> Result:
    answers = tuple(_looked_at(answer, result, audio, examiner) for answer in result.evidence.answers)
    return assess(result.protocol, result.person, replace(result.evidence, answers=answers), examiner.models)


def _looked_at(
    answer: Answer, result: Result, audio: Callable[[Answer], Samples | None], examiner: Examiner
) -> Answer:
    if not (scored := next((one for one in result.answers if one.id == answer.id), None)):
        return answer
    if scored.name in result.outcome.undecided and _in_doubt(scored):
        reason = message("reference-doubt")
    elif scored.name in result.outcome.against and _noisy(scored):
        reason = message("reference-noise")
    else:
        return answer
    if (samples := audio(answer)) is None:
        return answer
    try:
        return examiner.hear_again(result.subtest(scored.name), answer, samples, reason)
    except BundleError as error:  # The doubt then stands, which is better than no result.
        return replace(answer, notes=(*answer.notes, cause_of(error)))


def _in_doubt(answer: ScoredAnswer) -> bool:
    """Other doubt, such as a clock that nobody confirmed, is not for a recogniser to settle."""
    hearing = answer.hearing
    if hearing is None or not answer.score.is_open:
        return False
    unsure = any(word.doubtful for word in hearing.words) or any(item.doubtful for item in answer.score.items)
    return unsure or bool(hearing.doubts) or (answer.score.score is None and bool(hearing.speech))


def _noisy(answer: ScoredAnswer) -> bool:
    return answer.quality is not None and answer.quality.verdict == "warn"
