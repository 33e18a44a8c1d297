"""Makes one result of two that the same screening has come to have."""

from collections.abc import Callable

from msgspec.structs import replace

from ..screening.corrections import CorrectionError
from ..screening.examiner import Examiner
from ..screening.outcome import conclude
from ..screening.records import Answer
from ..screening.result import Result
from ..screening.review import rescore

TWICE_CORRECTED = "It was corrected on two devices. Check that the merged answer is right."


def with_answers_of(ours: Result, theirs: Result) -> Result:
    """`ours`, with their answer and its corrections wherever only they have a recording."""
    kept = {one.name for one in ours.answers if _recorded(one)} | {one.subtest for one in ours.corrections}
    if not (taken := {one.name: one for one in theirs.answers if _recorded(one) and one.name not in kept}):
        return ours
    subtests = {one.name: one for one in ours.protocol.subtests} | {
        name: theirs.subtest(name) for name in taken
    }
    protocol = replace(ours.protocol, subtests=tuple(subtests.values()))
    both = replace(ours, protocol=protocol, answers=(*ours.answers, *taken.values()), total=None)
    fingerprints = dict.fromkeys(f"{ours.bundle_fingerprint}+{theirs.bundle_fingerprint}".split("+"))
    corrections = (*ours.corrections, *(one for one in theirs.corrections if one.subtest in taken))
    return conclude(both, "+".join(fingerprints), corrections)


def combined(ours: Result, theirs: Result, examiner_for: Callable[[str], Examiner]) -> Result:
    """With every answer and correction of both. Models load only if both corrected the same answer."""
    result = with_answers_of(ours, theirs)
    for name in dict.fromkeys(one.subtest for one in theirs.corrections):
        mine = {one.id for one in result.corrections if one.subtest == name}
        their_own = [one for one in theirs.corrections if one.subtest == name]
        if not (missing := tuple(one for one in their_own if one.id not in mine)):
            continue
        if mine <= {one.id for one in their_own}:
            answer, corrections = theirs.answer(name), result.corrections + missing
        else:
            for correction in missing:
                try:
                    result = rescore(result, [correction], examiner_for(result.protocol.language))
                except CorrectionError:
                    continue  # It changes words that we changed too. Their revision keeps it.
            answer, corrections = _for_review(result.answer(name)), result.corrections
        result = conclude(
            replace(result, answers=(*result.answers, answer), total=None),
            result.bundle_fingerprint,
            corrections,
        )
    # An estimated total holds only for the very answers that it was made from.
    source = next((one for one in (ours, theirs) if one.answers == result.answers), result)
    return replace(result, total=source.total)


def _for_review(answer: Answer) -> Answer:
    score = answer.score if answer.score.score is None else replace(answer.score, status="needs_review")
    return replace(answer, score=score, warnings=tuple(dict.fromkeys((*answer.warnings, TWICE_CORRECTED))))


def _recorded(answer: Answer) -> bool:
    return bool(answer.hearing or answer.quality)
