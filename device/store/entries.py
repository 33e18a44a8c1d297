"""A screening as a list shows it, without the cost of reading its whole result."""

from datetime import datetime

from msgspec import Struct

from ..screening.records import Person, Source
from ..screening.result import Level, Result

UNDECIDED_WEIGHT = 100  # More than any protocol's count of subtests.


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
    """Counts the answers that someone should listen to. Those on which the outcome turns come first."""
    reviewed = {correction.subtest for correction in result.corrections}
    doubt = 0
    for answer in result.answers:
        noisy = answer.quality and answer.quality.verdict != "ok"
        if answer.score.status == "needs_review":
            doubt += UNDECIDED_WEIGHT if answer.name in result.outcome.undecided else 2
        elif (noisy or answer.warnings) and answer.name not in reviewed:
            doubt += 1
    return doubt
