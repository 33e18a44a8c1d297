"""Puts a person's screenings in their order."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby

from .database import Database
from .filings import Filing
from .following import follow_visits
from .labels import label_order
from .schema import unpack


def number_visits(database: Database, person_id: str, given_before: int) -> None:
    """A visit's number follows from the records. An instance is given only once under one code."""
    query = """SELECT s.record, visit, instance FROM screenings s JOIN people p ON p.id = person_id
        WHERE same_as = ? ORDER BY p.id != same_as, arrival"""
    rows = [
        (unpack(record, Filing), visit, instance)
        for record, visit, instance in database.run(query, person_id)
    ]
    stored = {filing.id: (visit, instance) for filing, visit, instance in rows}
    holders = {instance: filing.id for filing, _, instance in reversed(rows) if instance}
    given = database.value("SELECT max(instances) FROM people WHERE same_as = ?", person_id)
    last = max([given, given_before, *holders])
    follow_visits(database, ordered := in_order([row[0] for row in rows]))
    visits = groupby(ordered, lambda one: (one.label or one.id, _day(one)))
    for visit, (_, filings) in enumerate(visits, 1):
        for filing in filings:
            if holders.get(instance := stored[filing.id][1]) != filing.id:
                last = instance = last + 1
            if stored[filing.id] != (visit, instance):
                database.run(
                    "UPDATE screenings SET visit = ?, instance = ? WHERE id = ?", visit, instance, filing.id
                )
    database.run("UPDATE people SET instances = ?1 WHERE same_as = ?2 AND instances != ?1", last, person_id)


def in_order(filings: Sequence[Filing]) -> list[Filing]:
    """By date. One without a confirmed date goes by its label, or else by when it was made."""
    by_label = sorted(filings, key=lambda one: (label_order(one.label), one.made, one.id))
    ordered = sorted(filter(_day, by_label), key=_moment)
    for filing in (one for one in by_label if not _day(one)):
        later = (at for at, other in enumerate(ordered) if _is_before(filing, other))
        ordered.insert(next(later, len(ordered)), filing)
    return ordered


def _is_before(one: Filing, other: Filing) -> bool:
    if one.label and other.label and one.label != other.label:
        return label_order(one.label) < label_order(other.label)
    return one.made < other.made


def _day(filing: Filing) -> date | None:
    summary = filing.summary
    return summary.started_at.date() if summary.started_at and summary.clock_trusted else None


def _moment(filing: Filing) -> float:
    return filing.summary.started_at.timestamp() if filing.summary.started_at else 0.0
