"""Brings a store back from a packed file, which is also what a backup is."""

from pathlib import Path

from .database import Database
from .errors import StoreError
from .filings import read_filing
from .merging import Merged, merge_database
from .opening import create_store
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
        merged = merge_database(store.database, source, models_in(bundle_folder), erase=False)
        for row in source.run("SELECT * FROM unfinished"):
            if store.people.get(row[1]) and not read_filing(store.database, row[0]):
                store.database.run("INSERT OR IGNORE INTO unfinished VALUES (?, ?, ?, ?)", *row)
    return merged


def _copy(source: Database, database: Database) -> None:
    for table in (*TABLE_NAMES, "clips"):
        for (row_id,) in source.run(f"SELECT rowid FROM {table} ORDER BY rowid"):
            (row,) = source.run(f"SELECT * FROM {table} WHERE rowid = ?", row_id)
            database.run(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
    database.run("DELETE FROM facts WHERE name = 'site'")
