"""Removes a person who withdraws, and screenings that have outlived the retention period."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from ...models.messages import message
from ..records.person import Person
from .database import Database
from .errors import StoreError
from .people import marks_of

DATED_TABLES = ("screenings", "unfinished")


def withdraw(database: Database, leaving: Iterable[Person]) -> None:
    """The caller rebuilds the database once its transaction has ended."""
    with database.transaction():
        for person in leaving:
            for mark in marks_of(person):
                database.run("INSERT OR IGNORE INTO withdrawn VALUES (?)", mark)
            database.run("DELETE FROM clips WHERE person_id = ?", person.id)
            database.run("DELETE FROM people WHERE id = ?", person.id)


def delete_screening(database: Database, screening_id: str) -> None:
    with database.transaction():
        database.run("DELETE FROM clips WHERE screening_id = ?", screening_id)
        for table in DATED_TABLES:
            database.run(f"DELETE FROM {table} WHERE id = ?", screening_id)


def expired(database: Database, days: int, today: date) -> dict[str, str]:
    """The person of each screening that is more than `days` old, by the screening's id.

    `today` must come from a person and agree with the clock, so neither a wrong clock nor a slip erases.
    """
    if today != (by_clock := datetime.now().astimezone().date()):
        raise StoreError(message("store-other-date", given=str(today), clock=str(by_clock)))
    oldest = (today - timedelta(days=min(days, today.toordinal() - 1))).isoformat()
    query = """SELECT id, person_id FROM screenings WHERE known_by < ?1
        UNION SELECT id, person_id FROM unfinished WHERE known_by < ?1"""
    return dict(database.run(query, oldest))


def apply_retention(database: Database, days: int, today: date) -> int:
    with database.transaction():
        old = expired(database, days, today)
        for screening_id in old:
            delete_screening(database, screening_id)
        nothing_left = " AND ".join(
            f"NOT EXISTS (SELECT 1 FROM {t} WHERE person_id = ?1)" for t in DATED_TABLES
        )
        for person_id in set(old.values()):
            database.run(f"DELETE FROM people WHERE id = ?1 AND {nothing_left}", person_id)
        # A screening without a trusted date is at least this old, so its period starts now.
        for table in DATED_TABLES:
            database.run(f"UPDATE {table} SET known_by = ? WHERE known_by IS NULL", today.isoformat())
    if old:
        database.rebuild()
    return len(old)
