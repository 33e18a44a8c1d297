"""What a careful examiner does next, given the answers so far."""

from dataclasses import dataclass

from ..listening.hearing import Vocabulary
from ..protocols.records import Fluency, Story, Subtest
from ..protocols.spoken import Spoken, spoken_by
from ..subtests.score import Missing, SubtestScore
from ..subtests.scoring import vocabulary_for
from .records import Answer, Progress, Sense


@dataclass(frozen=True, kw_only=True)
class Step:
    """One answer to take: play `instruction`, `stimulus` and `question`, then record.

    What to show, the time limit and fluency's `reminder_after_s` are the subtest's.
    """

    subtest: Subtest
    attempt: int
    instruction: Spoken | None
    """Shown as well, and repeated on request."""
    stimulus: Spoken | None
    """Played once. It is never shown."""
    question: Spoken | None
    reminder: Spoken | None
    """Played at most once during the answer."""
    failed: Answer | None
    """The try that this one replaces because it was blocked or silent. Its quality has the advice."""

    @property
    def vocabulary(self) -> Vocabulary | None:
        return vocabulary_for(self.subtest)


def step_after(subtest: Subtest, tries: tuple[Answer, ...]) -> Step | None:
    """The next try at `subtest`, or None if the last one stands."""
    spoken = spoken_by(subtest)
    instruction, stimulus, attempt, failed = spoken.get("instruction"), spoken.get("text"), 1, None
    if tries:
        last = tries[-1]
        attempt, failed = last.occasion.attempt, last if last.score.score is None else None
        teaching = stimulus is not None and subtest.tries > 1 and not isinstance(subtest, Story)
        if attempt < subtest.tries and (last.score.ask_again or (failed and teaching)):
            instruction, attempt = spoken.get("again", instruction), attempt + 1
            stimulus = stimulus if teaching else None
        elif not teaching and _may_retake(subtest, tries):
            # The attempt stays the same, since a second one can cost an error.
            instruction = None if stimulus and subtest.question else instruction
            stimulus = None
        else:
            return None
    return Step(
        subtest=subtest,
        attempt=attempt,
        instruction=instruction,
        stimulus=stimulus,
        question=spoken.get("question"),
        reminder=spoken.get("reminder"),
        failed=failed,
    )


def _may_retake(subtest: Subtest, tries: tuple[Answer, ...]) -> bool:
    """Once, and not where the lost try was practice that would better the score."""
    *earlier, last = (answer.score for answer in tries)
    if last.score is not None or any(score.score is None for score in earlier):
        return False
    match last.status:
        case "equipment_fault":
            return True
        case "no_response":
            return not isinstance(subtest, Fluency)
        case "could_not_hear":
            return not isinstance(subtest, Story)
        case "too_noisy" | "needs_review":
            return not gains_from_practice(subtest)
        case _:
            return False


def gains_from_practice(subtest: Subtest) -> bool:
    return isinstance(subtest, Fluency) or subtest.scale.unit == "seconds"


def reason_to_skip(subtest: Subtest, state: Progress) -> Missing | None:
    """Nobody is given what they cannot perceive, or asked to recall what they were never given."""
    if state.recorded:
        return None
    if subtest.of:
        match status := state.answer(subtest.of).score.status:
            case "could_not_hear" | "could_not_see":
                return status
            case "declined" | "not_given":
                return "not_given"
    return unperceived(subtest, state)


def unperceived(subtest: Subtest, state: Progress) -> Missing | None:
    if subtest.needs_sight and "sight" in state.lacking:
        return "could_not_see"
    if "text" in spoken_by(subtest) and "hearing" in state.lacking:
        return "could_not_hear"
    return None


def sense_lacking(subtest: Subtest, score: SubtestScore) -> frozenset[Sense]:
    """A practice item that ends with nothing right shows that the person cannot see, or cannot hear."""
    unanswered = score.status in ("no_response", "could_not_hear", "could_not_see")
    if subtest.practice and (unanswered or nothing_right(score)):
        return frozenset({"sight" if subtest.needs_sight else "hearing"})
    return frozenset()


def nothing_right(score: SubtestScore) -> bool:
    return score.best == (0 if score.scale.higher_is_better else score.scale.most)
