"""Keeps each of a person's results compared with the visits that now come before it."""

from collections.abc import Sequence

from ..records.evidence import EarlierScore
from ..scoring.assess import with_earlier
from ..scoring.change import baseline
from .database import Database
from .filings import Filing, read_revision, revise


def follow_visits(database: Database, filings: Sequence[Filing]) -> None:
    """`filings` are in order. A result of format 1 stays as it is until it is rescored."""
    for at, filing in enumerate(filings):
        if filing.summary.earlier not in (None, earlier := scores_before(filings[:at])):
            result = with_earlier(read_revision(database, filing.id, filing.revision_id), earlier)
            revise(database, filing, result)
            if result.outcome.level != filing.summary.level:
                database.run("UPDATE screenings SET unread = 1 WHERE id = ?", filing.id)


def scores_before(filings: Sequence[Filing]) -> tuple[EarlierScore, ...]:
    return baseline([one.summary.scores for one in filings])
