"""Why a score may be owed to the recording, or to how the task was given, and not to the person."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...models.messages import Message, message
from ..languages.mentions import Utterance
from ..records.evidence import Occasion, Screening
from ..records.hearing import Hearing
from ..records.person import Person
from ..records.protocol import Protocol
from ..records.result import Sense
from ..records.scores import Missing
from ..records.subtests import Subtest
from .doubt import is_garbled
from .marking import Marking
from .misfiling import may_have_another_key

Markings = Mapping[str, Sequence[Marking]]
"""The tries at each subtest. The last one counts, and a subtest that was not given has one that says so."""

PROMPTS_S = 60.0  # The most that one subtest's instructions take, with a repeat.
STOPWATCH_S = 1.0  # Nobody stops a recorder more exactly.


class Handicap(NamedTuple):
    why: Message
    allowance: dict[str, bool | float]
    """What it sets in the `ScoringContext`."""


def handicaps(name: str, screening: Screening, markings: Markings) -> Iterator[Handicap]:
    marking = markings[name][-1]
    answer, hearing = marking.answer, marking.hearing
    if hearing:
        yield from _of_recording(marking, hearing)
    if (hearing or answer.raw_score is not None) and (excuse := _excuse(marking, screening, markings)):
        yield Handicap(message(f"handicap-{excuse}"), {"excused": True})


def _of_recording(marking: Marking, hearing: Hearing) -> Iterator[Handicap]:
    subtest, answer = marking.subtest, marking.answer
    if is_garbled(hearing):
        yield Handicap(message("handicap-garbled"), {"garbled": True})
    ends_early = answer.ends_in_speech and hearing.duration_s < subtest.limit_s
    cuts = {"cut_start": answer.starts_in_speech, "cut_end": ends_early, "trimmed": answer.occasion.from_file}
    yield Handicap(message("recording-cut"), {**cuts})
    if 0 < hearing.duration_s < subtest.limit_s - STOPWATCH_S:
        why = message("recording-short", seconds=round(hearing.duration_s), limit=subtest.limit_s)
        if subtest.runs_whole_time:
            yield Handicap(why, {"unrecorded_s": subtest.limit_s - hearing.duration_s})
        elif answer.occasion.from_file and _is_unfinished(marking):
            gave_up = Utterance(hearing.words, subtest.language).giving_up
            yield Handicap(why, {"excused": not gave_up})
    if subtest.gains_from_practice and (practice_s := answer.occasion.practice_s):
        yield Handicap(message("handicap-practised", seconds=round(practice_s)), {"practice_s": practice_s})


def senses(markings: Markings) -> dict[Sense, bool]:
    """True for a practice that ends with all right, and False for one that ends with nothing right."""
    shown: dict[Sense, bool] = {}
    for *_, last in markings.values():
        if not last.subtest.practice:
            continue
        score = last.ruled
        sense: Sense = "sight" if last.subtest.needs_sight else "hearing"
        if (
            score.status in ("no_response", "could_not_hear", "could_not_see")
            or score.best == score.scale.poorest
        ):
            shown[sense] = False
        elif score.score == score.scale.perfect:
            shown.setdefault(sense, True)
    return shown


def unperceived(subtest: Subtest, lacking: Collection[Sense]) -> Missing | None:
    if subtest.needs_sight and "sight" in lacking:
        return "could_not_see"
    return "could_not_hear" if "text" in subtest.spoken and "hearing" in lacking else None


def _excuse(marking: Marking, screening: Screening, markings: Markings) -> str:
    subtest, occasion, protocol = marking.subtest, marking.answer.occasion, screening.protocol
    shown = senses(markings)
    lacking = [sense for sense, has in shown.items() if not has]
    if subtest.is_questionnaire or (subtest.of and subtest.of not in markings):
        return ""
    if subtest.of and _is_overdue(subtest, occasion, protocol):
        return "overdue"
    if marking.other_language:
        return "other-language"
    if not subtest.practice and unperceived(protocol.subtest(subtest.of or subtest.name), lacking):
        return "failed-practice"
    if readings := marking.context.readings:
        if 2 * len({one.word for one in readings if one.heard}) < len({one.word for one in readings}):
            return "not-learnt"
    elif subtest.of and not _was_learnt(markings[subtest.of], shown.get("hearing", False)):
        return "not-learnt"
    if may_have_another_key(marking, [tries[-1] for tries in markings.values()]):
        return "other-form"
    if not subtest.is_timed:
        return ""
    unfinished = _is_unfinished(marking)
    if occasion.slowed and (unfinished or any(row.subtest == subtest.name for row in protocol.norms)):
        return "slowed"
    return "not-understood" if unfinished and not _was_understood(marking, screening.person, shown) else ""


def _is_unfinished(marking: Marking) -> bool:
    subtest, score = marking.subtest, marking.score
    return subtest.is_timed and score.worst >= subtest.limit_s and not score.details.get("finished")


def _is_overdue(recall: Subtest, occasion: Occasion, protocol: Protocol) -> bool:
    """The delay is longer than it could have been without a pause, or a restart has hidden it."""
    names = [subtest.name for subtest in protocol.subtests]
    between = protocol.subtests[names.index(recall.of) : names.index(recall.name) + 1]
    longest_s = max(one.min_delay_s for one in between) + sum(one.limit_s + PROMPTS_S for one in between)
    return occasion.delay_lost or (occasion.delay_s or 0) > longest_s


def _was_learnt(tries: Sequence[Marking], can_hear: bool) -> bool:
    """False if nothing shows that the stimulus reached the person."""
    last = tries[-1].ruled
    if last.status == "not_given":  # It was left out of a folder of recordings.
        return True
    if not tries[-1].subtest.is_rehearsed:
        return last.score is not None or bool(last.heard)
    # Someone who has just repeated three digits heard this too, so failing to repeat it is their own error.
    scores = [one.ruled for one in tries if one.ruled.score is not None]
    return any(score.score != score.scale.poorest or (can_hear and not score.is_open) for score in scores)


def _was_understood(marking: Marking, person: Person, shown: Mapping[Sense, bool]) -> bool:
    if not marking.hearing:  # Whoever gave the raw score saw to that.
        return True
    subtest = marking.subtest
    utterance = Utterance(marking.hearing.words, subtest.language)
    if utterance.covered_by(utterance.lexicon.cannot_follow):
        return False
    letters = subtest.exhibit and any(char.isalpha() for row in subtest.exhibit.rows for char in row)
    can_read = not (letters and person.schooling_years == 0)
    return bool(marking.score.credited) or (
        can_read and (shown.get("sight", False) or not subtest.needs_sight)
    )
