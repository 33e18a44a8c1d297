"""A screening as a list shows it, without the cost of reading its whole result."""

from datetime import datetime

from msgspec import Struct

from ..screening.records import Person, Source
from ..screening.result import Level, Result

DOUBTFUL_WEIGHT, UNDECIDED_WEIGHT = 3, 100  # A warning weighs 1.


class Summary(Struct, frozen=True, kw_only=True):
    started_at: datetime | None
    clock_trusted: bool
    source: Source
    protocol: str
    form: int
    level: Level
    corrections: int


class Entry(Struct, frozen=True):
    id: str
    person: Person
    """As they are now."""
    visit: int
    """The person's screenings, counted from 1 as they reached this store. It never changes."""
    unread: bool
    doubt: int
    """0 if nothing needs review. The higher, the sooner it should have one."""
    summary: Summary
    visit_label: str = ""
    """What an imported file's name or table called the visit."""


def summarise(result: Result) -> Summary:
    return Summary(
        started_at=result.started_at,
        clock_trusted=result.clock_trusted,
        source=result.source,
        protocol=result.protocol.name,
        form=result.protocol.form,
        level=result.outcome.level,
        corrections=len(result.corrections),
    )


def doubt_in(result: Result) -> int:
    """Grows with what someone should listen to. An answer on which the outcome turns outweighs the rest."""
    corrected = {correction.subtest for correction in result.corrections}
    doubt = 0
    for answer in result.answers:
        if answer.score.status == "needs_review":
            doubt += UNDECIDED_WEIGHT if answer.name in result.outcome.undecided else DOUBTFUL_WEIGHT
        if answer.quality and answer.name not in corrected:
            signs = len(answer.warnings) + (answer.quality.verdict != "ok")
            doubt += signs + bool(signs and answer.hearing and answer.hearing.doubts)
    return doubt
