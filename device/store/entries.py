"""A screening as a list shows it, without the cost of reading its whole result."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from ..records.evidence import EarlierScore, Source
from ..records.person import Person
from ..records.result import Level, Result
from ..scoring.change import scores_to_follow
from ..scoring.measures import measures_of
from .labels import mark_of

DOUBTFUL_WEIGHT, UNDECIDED_WEIGHT = 3, 100  # A warning weighs 1.


class Summary(Struct, frozen=True, kw_only=True):
    person: Person
    """As they were on the day, without id, name or code."""
    started_at: datetime | None
    clock_trusted: bool
    source: Source
    protocol: str
    subtests_mark: str
    form: int
    level: Level
    corrections: int
    day_only: bool = False
    at_least: bool = False
    scores: tuple[EarlierScore, ...] = ()
    """Those that later visits are compared with."""
    earlier: tuple[EarlierScore, ...] | None = ()
    """Those that it was compared with."""


class Entry(Struct, frozen=True):
    id: str
    person: Person
    """As they are now."""
    visit: int
    """From 1, in the order of the person's dates or labels."""
    unread: bool
    doubt: int
    """0 if nothing needs review. The higher, the sooner it should have one."""
    summary: Summary
    visit_label: str
    """What an imported file's name or table called the visit."""
    instance: int
    """The person's screenings, counted as they reached this store. It never changes while they are theirs."""
    participant: str
    shares_code: bool


def summarise(result: Result) -> Summary:
    day = result.started_at.date() if result.started_at and result.clock_trusted else None
    scores = scores_to_follow(measures_of(result.protocol, result.answers))
    return Summary(
        scores=tuple(
            EarlierScore(key, result.protocol.language, score, day) for key, score in scores.items()
        ),
        earlier=result.evidence.earlier,
        person=replace(result.person, id="", name="", code=""),
        started_at=result.started_at,
        clock_trusted=result.clock_trusted,
        source=result.source,
        protocol=result.protocol.name,
        subtests_mark=mark_of(*(one.name for one in result.protocol.subtests))[:16],
        form=result.protocol.form,
        level=result.outcome.level,
        corrections=len(result.corrections),
        day_only=result.evidence.day_only,
        at_least=result.outcome.at_least,
    )


def doubt_in(result: Result) -> int:
    """Grows with what someone should listen to. An answer on which the outcome turns outweighs the rest."""
    corrected = {correction.subtest for correction in result.corrections}
    doubt = 0
    for answer in result.answers:
        if answer.score.status == "needs_review":
            doubt += UNDECIDED_WEIGHT if answer.name in result.outcome.undecided else DOUBTFUL_WEIGHT
        if answer.quality and answer.name not in corrected:
            signs = sum(not one.code.startswith("given-") for one in answer.warnings) + (
                answer.quality.verdict != "ok"
            )
            doubt += signs + bool(signs and answer.hearing and answer.hearing.doubts)
    return doubt
