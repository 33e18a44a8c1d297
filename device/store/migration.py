"""Brings a store up to the present format, wholly or not at all."""

from . import format_1
from .database import Database
from .entries import summarise
from .schema import SCHEMA_VERSION, pack
from .store import revisions_in


def migrate(database: Database) -> None:
    with database.transaction():
        if database.value("PRAGMA user_version") == SCHEMA_VERSION:  # Another process was quicker.
            return
        for id_, record in database.run("SELECT id, record FROM unfinished"):
            database.run(
                "UPDATE unfinished SET record = ? WHERE id = ?", pack(format_1.read_unfinished(record)), id_
            )
        for (screening_id,) in database.run("SELECT id FROM screenings"):
            for id_, result in (revisions := revisions_in(database, screening_id, version=1)):
                database.run("UPDATE revisions SET record = ? WHERE id = ?", pack(result), id_)
            summary = pack(summarise(revisions[-1][1]))
            database.run("UPDATE screenings SET summary = ? WHERE id = ?", summary, screening_id)
        database.run(f"PRAGMA user_version = {SCHEMA_VERSION}")
