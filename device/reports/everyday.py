"""A result for the person themselves. Each sentence is one of their cards, so that it can be spoken."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..records.result import Change, Result
from ..scoring.change import scores_to_follow
from ..scoring.measures import measures_of
from ..scoring.norms.blessed import QUESTIONABLE_FROM

MOST_VISITS = 5
Course = Literal["steady", "unsure", "fallen"]


class Followed(NamedTuple):
    """A score whose ups and downs in healthy people are known."""

    measure: str
    course: Course
    scores: tuple[tuple[Result, float], ...]
    most: float
    """The length of a full bar."""


def outcome_cards(result: Result) -> list[str]:
    """The first has the headline, and what to do."""
    outcome = result.outcome
    first = "sudden_onset" if "sudden_onset" in outcome.signs else outcome.level
    return [first, *["low_mood"] * ("low_mood" in outcome.signs)]


def reason_cards(result: Result) -> list[str]:
    return [f"why_{reason}" for reason in dict.fromkeys(_reasons(result))]


def trend_card(result: Result, history: Sequence[Result]) -> str | None:
    """None at a first visit."""
    if not _before(result, history):
        return None
    courses = set(map(_course, result.changes))
    return f"trend_{next((one for one in ('fallen', 'unsure', 'steady') if one in courses), 'unlike')}"


def followed(result: Result, history: Sequence[Result]) -> Iterator[Followed]:
    """At the first visit, which a slow fall is measured from, and at the last few."""
    language = result.protocol.language
    visits = [one for one in (*_before(result, history), result) if one.protocol.language == language]
    scores = [scores_to_follow(measures_of(one.protocol, one.answers)) for one in visits]
    scales = {one.key: one.score.scale for one in measures_of(result.protocol, result.answers)}
    for change in result.changes:
        if (measure := change.earlier.measure) in scores[-1]:
            own = [(visit, had[measure]) for visit, had in zip(visits, scores, strict=True) if measure in had]
            shown = (own[0], *own[1:][1 - MOST_VISITS :])
            best = max(1, *(score for _, score in shown))
            is_open_ended = scales[measure].unit == "animals"
            yield Followed(measure, _course(change), shown, best if is_open_ended else scales[measure].most)


def _before(result: Result, history: Sequence[Result]) -> Sequence[Result]:
    ids = [visit.id for visit in history]
    return history[: ids.index(result.id)] if result.id in ids else history


def _course(change: Change) -> Course:
    return "fallen" if change.has_fallen else "unsure" if change.may_have_fallen else "steady"


def _reasons(result: Result) -> Iterator[str]:
    outcome = result.outcome
    if outcome.level == "no_concern_found":
        yield "clear"
        return
    if outcome.blessed and outcome.blessed.lowest >= QUESTIONABLE_FROM:
        yield "questions"
    yield from ("decline" if one.kind == "decline" else one.domain for one in outcome.findings if one.certain)
    yield from (sign for sign in outcome.signs if sign in ("sudden_onset", "other_language"))
    if outcome.helped:
        yield "helped"
    elif outcome.undecided:
        yield "unclear"
    if outcome.level == "could_not_tell" and not (outcome.blessed or outcome.by_classifier):
        yield "incomplete"
    yield from sorted(result.lacking)
    if "poor_hearing" in outcome.signs:
        yield "hearing"
