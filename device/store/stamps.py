"""Orders changes that were made on different devices, whatever their clocks say.

A stamp is later than every stamp that its store has made or merged, so a change outranks all that its maker
could have seen. The clock decides only between changes that knew nothing of each other.
"""

import secrets
import time

from .database import Database

LATEST = "~"
"""When a stand-in for an unknown person was made, so that their real record takes its place."""


def new_stamp(database: Database) -> str:
    count = max(latest_count(database) + 1, time.time_ns() // 1_000_000)
    witness(database, count)
    return stamp_at(count) + secrets.token_hex(4)


def stamp_at(count: int) -> str:
    return f"{count:012x}"


def latest_count(database: Database) -> int:
    return int(database.value("SELECT value FROM facts WHERE name = 'stamp'") or 0)


def witness(database: Database, count: int) -> None:
    database.run(
        "INSERT INTO facts VALUES ('stamp', ?1) ON CONFLICT (name) DO UPDATE SET value = max(value, ?1)",
        count,
    )
