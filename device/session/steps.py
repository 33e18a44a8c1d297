"""What a careful examiner does next, given the answers so far."""

from dataclasses import dataclass

from ..records.result import Result, ScoredAnswer
from ..records.scores import Missing, Status
from ..records.stimuli import Spoken
from ..records.subtests import Subtest
from ..scoring.handicaps import unperceived


@dataclass(frozen=True, kw_only=True)
class Step:
    """One answer to take: play `instruction`, `stimulus` and the subtest's question, then record."""

    subtest: Subtest
    attempt: int
    instruction: Spoken | None
    """Shown as well, and repeated on request."""
    stimulus: Spoken | None
    """Played once. It is never shown."""
    to_read: tuple[str, ...] = ()
    """Words to be read aloud, in place of a stimulus."""
    failed: ScoredAnswer | None = None
    """The try that this one replaces because it was blocked or silent. Its quality has the advice."""


def next_step(result: Result) -> Step | None:
    """Another try at the subtest that was answered last, or the first at the one after. None at the end."""
    subtests, evidence = result.protocol.subtests, result.evidence
    at = max((at for at, one in enumerate(subtests) if evidence.tries(one.name)), default=-1)
    is_open = at >= 0 and evidence.tries(subtests[at].name)[-1].was_taken
    if is_open and (again := _another_try(subtests[at], result.answers[at])):
        return again
    if not (remaining := subtests[at + 1 :]):
        return None
    spoken = remaining[0].spoken
    return Step(
        subtest=remaining[0],
        attempt=1,
        instruction=spoken.get("instruction"),
        stimulus=spoken.get("text"),
        to_read=remaining[0].to_read,
    )


def reason_to_skip(subtest: Subtest, result: Result) -> Missing | None:
    """Nobody is given what they cannot perceive, or asked to recall what they were never given."""
    if subtest.of:
        match status := result.answer(subtest.of).score.status:
            case "could_not_hear" | "could_not_see":
                return status
            case "declined" | "not_given":
                return "not_given"
    if subtest.follows and not result.answer(subtest.follows).score.score:
        return "not_given"
    return unperceived(subtest, result.lacking)


def _another_try(subtest: Subtest, last: ScoredAnswer) -> Step | None:
    spoken, attempt = subtest.spoken, last.occasion.attempt
    instruction, stimulus = spoken.get("instruction"), spoken.get("text")
    failed = last if last.score.score is None else None
    rehearsing = stimulus is not None and subtest.tries > 1 and subtest.is_rehearsed
    if attempt < subtest.tries and (last.score.ask_again or (failed and rehearsing)):
        instruction, attempt = spoken.get("again", instruction), attempt + 1
    elif failed and not (rehearsing or last.retaken) and _may_retake(subtest, last.score.status):
        # The attempt stays the same, since a second one can cost an error.
        instruction = None if (stimulus or subtest.to_read) and subtest.question else instruction
    else:
        return None
    stimulus = stimulus if rehearsing else None
    return Step(subtest=subtest, attempt=attempt, instruction=instruction, stimulus=stimulus, failed=failed)


def _may_retake(subtest: Subtest, status: Status) -> bool:
    """Not where the lost try was practice that would better the score, or a story would be needed again."""
    match status:
        case "equipment_fault":
            return True
        case "no_response":
            return not subtest.runs_whole_time
        case "could_not_hear":
            return not (subtest.domain == "memory" and subtest.is_free_speech)
        case "too_noisy" | "needs_review":
            return not subtest.gains_from_practice
        case _:
            return False
