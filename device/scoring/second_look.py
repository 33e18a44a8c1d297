"""Before an outcome is given, the answers that decide it are heard a second time."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from ...models.bundle import BundleError
from ...models.errors import cause_of
from ...models.messages import Message, message
from ...models.speech import Samples
from ..hearing.cutting import cut_out
from ..records.cuts import Excerpt
from ..records.evidence import Answer, Occasion
from ..records.result import Result, ScoredAnswer
from ..records.subtests import Subtest
from .assess import assess, assess_answer
from .examiner import Examiner
from .kinds.registry import scorer_for


def look_again(
    result: Result, audio: Callable[[Answer], Samples | None], examiner: Examiner, nobody_waits: bool = False
) -> Result:
    """If `nobody_waits`, the second recogniser also hears whatever counts against the person."""
    tried: set[str] = set()
    while True:
        answers = []
        for answer in result.evidence.answers:
            reason = None if answer.id in tried else reason_to_look(answer, result)
            if reason and (reason.code != "reference-against" or (nobody_waits and examiner.has_second)):
                tried.add(answer.id)
                answer = _looked_at(answer, result, reason, audio(answer), examiner)
            answers.append(answer)
        if (heard := tuple(answers)) == result.evidence.answers:
            return result
        result = assess(
            result.protocol, result.person, replace(result.evidence, answers=heard), examiner.models
        )


def assess_file(
    subtest: Subtest, path: Path, occasion: Occasion, excerpt: Excerpt, examiner: Examiner
) -> ScoredAnswer:
    """An answer of no screening. The second recogniser hears a word list, and any doubtful or wrong word."""
    answer = examiner.hear_file(subtest, path, occasion, excerpt=excerpt)
    scored = assess_answer(subtest, answer, examiner.models)
    is_suspect = scorer_for(subtest).lures_to_key or any(
        item.words and not item.credited for item in scored.score.items
    )
    if not (answer.quality and (may_be_misheard(scored) or is_suspect) and examiner.has_second):
        return scored
    answer = examiner.hear_again(subtest, answer, samples_of(answer, path), message("reference-doubt"))
    return assess_answer(subtest, answer, examiner.models)


def samples_of(answer: Answer, path: Path) -> Samples:
    from ..hearing.audio.files import read_audio  # The first screen must not wait for FFmpeg.

    return cut_out(read_audio(path), answer.cut) if answer.cut else read_audio(path)


def reason_to_look(answer: Answer, result: Result) -> Message | None:
    scored = next((one for one in result.answers if one.id == answer.id), None)
    if not (scored and answer.hearing) or answer.second_hearing:
        return None
    if scored.name in result.outcome.undecided and may_be_misheard(scored):
        return message("reference-doubt")
    if scored.name in result.outcome.against and answer.quality:
        is_noisy = answer.quality.verdict == "warn"
        return message("reference-noise" if is_noisy else "reference-against")
    return None


def may_be_misheard(answer: ScoredAnswer) -> bool:
    """Other doubt, such as a clock that nobody confirmed, is not for a recogniser to settle."""
    hearing = answer.hearing
    if hearing is None or not answer.score.is_open:
        return False
    unsure = any(word.doubtful for word in hearing.words) or any(item.doubtful for item in answer.score.items)
    return unsure or bool(hearing.doubts) or (answer.score.score is None and bool(hearing.speech))


def _looked_at(
    answer: Answer, result: Result, reason: Message, samples: Samples | None, examiner: Examiner
) -> Answer:
    if samples is None:
        return answer
    try:
        return examiner.hear_again(result.subtest(answer.subtest), answer, samples, reason)
    except BundleError as error:  # The doubt then stands, which is better than no result.
        return replace(answer, notes=(*answer.notes, cause_of(error)))
