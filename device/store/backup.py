"""Brings a store back from a packed file, which is also what a backup is."""

from pathlib import Path

from .conflicts import claims_on
from .database import Database, Row
from .enrolments import enrolments_of, read_enrolment, write_enrolment
from .errors import StoreError
from .filings import read_filing
from .grouping import settle
from .merging import Merged, merge_database
from .opening import create_store
from .remnants import was_discarded
from .schema import TABLE_NAMES, unpack
from .site import Site
from .store import Store
from .transfer import opened_transfer
from .uniting import models_in


def restore_store(path: Path, passphrase: str, home: Path | None = None) -> tuple[Store, str]:
    """A new store as it was when `path` was written, under that passphrase, and its new recovery key."""
    with opened_transfer(path, passphrase, None) as source:
        if not source.value("SELECT 1 FROM people") and source.value("SELECT 1 FROM withdrawals"):
            raise StoreError(f"{path} holds withdrawals only. Merge it into a store.")
        record = source.value("SELECT value FROM facts WHERE name = 'site'")
        site = unpack(record, Site) if record else Site(mode="field")
        return create_store(site, passphrase, home, lambda database: _copy(source, database))


def restore_into(store: Store, path: Path, passphrase: str, bundle_folder: Path | None = None) -> Merged:
    """Add what the store has lost. All that has happened since stands, and so nobody who withdrew returns."""
    with opened_transfer(path, passphrase, store.folder) as source:
        database = store.database
        with database.transaction():
            if not any(database.value(f"SELECT 1 FROM {table}") for table in TABLE_NAMES):
                _copy(source, database)
                return Merged(store.count(), 0, 0, 0, (), 0, conflicts=tuple(store.conflicts()))
        merged = merge_database(database, source, models_in(bundle_folder), erase=False)
        with database.transaction():
            for row in source.run("SELECT * FROM unfinished"):
                _restore_unfinished(database, source, row)
    return merged


def _restore_unfinished(database: Database, source: Database, row: Row) -> None:
    screening_id, person_id, *_ = row
    if read_filing(database, screening_id) or was_discarded(database, screening_id, None, source):
        return
    if not read_enrolment(database, person_id):
        group = enrolments_of(source, person_id)
        if any(one.fit != "unlikely" for one in claims_on(database, group)):
            return
        for enrolment in (one for one in group if not read_enrolment(database, one.id)):
            write_enrolment(database, enrolment)
    database.run("INSERT OR IGNORE INTO unfinished VALUES (?, ?, ?, ?)", *row)
    settle(database, [person_id])


def _copy(source: Database, database: Database) -> None:
    for table in (*TABLE_NAMES, "clips"):
        for (row_id,) in source.run(f"SELECT rowid FROM {table} ORDER BY rowid"):
            (row,) = source.run(f"SELECT * FROM {table} WHERE rowid = ?", row_id)
            database.run(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
    database.run("DELETE FROM facts WHERE name = 'site'")
