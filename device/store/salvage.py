"""Gets out of a damaged store all that can still be read."""

import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from ..records.evidence import Screening
from ..records.person import Person
from ..records.result import Result
from .database import Database, Row
from .enrolments import Enrolment, enrolled, read_enrolment, write_enrolment, write_join
from .erasure import DAMAGED_SUFFIX
from .errors import StoreError
from .files import replacing
from .filings import Filing, first_filing, read_filing, revise, unpack_result, write_filing, write_revision
from .grouping import settle
from .migration import OLD_TABLES, migrate
from .pages import mend_pages
from .schema import AUDIO_FILE, AUDIO_TABLES, SCHEMA_VERSION, SCREENINGS_FILE, create_tables, unpack
from .stamps import LATEST, stamp_at
from .withdrawals import Withdrawal, write_withdrawal

Record = TypeVar("Record")

ROWS_BEYOND = 2000  # How far past the last known row others are looked for.
MOST_ROWS = 5_000_000


@dataclass(frozen=True)
class Salvaged:
    mended: list[Path] = field(default_factory=list)
    """Files that are whole again."""
    rebuilt: list[Path] = field(default_factory=list)
    """Files that were written anew from what could be read. The damaged one lies beside each."""
    losses: list[str] = field(default_factory=list)


def salvage_files(folder: Path, key: bytes) -> Salvaged:
    salvaged = Salvaged()
    for path in (folder / SCREENINGS_FILE, folder / AUDIO_FILE):
        if path.name == SCREENINGS_FILE and not (path.is_file() and path.stat().st_size):
            raise StoreError(f"{path} is missing or empty. Move {folder} away, and restore a backup.")
        path.touch(0o600)
        if _is_sound(path, key):
            continue
        with replacing(path) as draft:
            shutil.copyfile(path, draft)
            if not mend_pages(draft, key).lost and _is_sound(draft, key):
                salvaged.mended.append(path)
                continue
            _rebuild(draft, key, path.name == AUDIO_FILE, salvaged.losses)
            shutil.copy(path, path.with_name(f"{path.name}.{len(list(folder.iterdir()))}{DAMAGED_SUFFIX}"))
            salvaged.rebuilt.append(path)
    return salvaged


def _is_sound(path: Path, key: bytes) -> bool:
    with suppress(StoreError), closing(Database(path, key)) as database:
        has_tables = database.value("SELECT count(*) FROM sqlite_schema")
        faults = database.run("PRAGMA cipher_integrity_check")
        return bool(has_tables) and not faults and database.value("PRAGMA integrity_check") == "ok"
    return False


def _rebuild(path: Path, key: bytes, is_audio: bool, losses: list[str]) -> None:
    with replacing(path) as draft, closing(Database(draft, key)) as new, new.transaction():
        if is_audio:
            create_tables(new, AUDIO_TABLES.replace("audio.", ""))
        try:
            old = Database(path, key, damaged=True)
        except StoreError as error:
            if not is_audio:
                raise StoreError(
                    f"The first page of {SCREENINGS_FILE} is destroyed, or its key is another. "
                    f"Nothing was changed. Move {path.parent} away, and restore a backup."
                ) from error
            losses.append("All kept recordings")
            return
        with closing(old):
            if is_audio:
                _copy(old, new, "clips")
                lost = _count(old, "clips") - _count(new, "clips")
                losses.append(
                    f"Kept recordings: {lost}" if lost > 0 else "Perhaps some kept recordings, or part of one"
                )
            else:
                if old.value("PRAGMA user_version") < SCHEMA_VERSION:
                    _copy_format_1(old, new, losses)
                    return
                _copy_records(old, new, losses)


def _copy_format_1(old: Database, new: Database, losses: list[str]) -> None:
    for (statement,) in old.run("SELECT sql FROM sqlite_schema WHERE type = 'table'"):
        new.run(statement)
    for table in reversed(OLD_TABLES):
        _copy(old, new, table)
    for table in ("people", "unfinished", "revisions"):
        for (row_id,) in new.run(f"SELECT rowid FROM {table}"):
            if not _record(new.value(f"SELECT record FROM {table} WHERE rowid = ?", row_id), dict):
                new.run(f"DELETE FROM {table} WHERE rowid = ?", row_id)
    migrate(new)
    _count_losses(old, new, ("screenings", "unfinished"), losses)


def _count_losses(old: Database, new: Database, tables: tuple[str, ...], losses: list[str]) -> None:
    lost = {table: _count(old, table) - _count(new, table) for table in tables}
    losses += [f"In all, {table}: {count}" for table, count in lost.items() if count > 0]


def _copy_records(old: Database, new: Database, losses: list[str]) -> None:
    """Only records are trusted, since each has a checksum. The columns beside them are worked out again."""
    create_tables(new)
    for row in _rows(old, "people"):
        if enrolment := _record(row[-1], Enrolment):
            write_enrolment(new, enrolment)
            new.run("UPDATE people SET instances = ? WHERE id = ?", int(row[-2]), enrolment.id)
    for row in _rows(old, "withdrawals"):
        if withdrawal := _record(row[-1], Withdrawal):
            write_withdrawal(new, withdrawal)
    _copy_screenings(old, new, losses)
    for row in _rows(old, "unfinished"):
        if screening := _record(row[-1], Screening):
            _ensure_person(new, screening.person, losses)
            new.run(
                "INSERT OR IGNORE INTO unfinished VALUES (?, ?, NULL, ?)",
                screening.id,
                screening.person.id,
                row[-1],
            )
    for row in _rows(old, "joins"):
        write_join(new, *row)
    for table in ("recordings", "discarded", "taken_back", "departed", "facts"):
        _copy(old, new, table)
    settle(new, [id_ for (id_,) in new.run("SELECT id FROM people")])
    _count_losses(old, new, ("screenings", "unfinished", "withdrawals"), losses)


def _copy_screenings(old: Database, new: Database, losses: list[str]) -> None:
    for *_, instance, known_by, unread, record in _rows(old, "screenings"):
        if filing := _record(record, Filing):
            _ensure_person(new, replace(filing.summary.person, id=filing.person_id), losses)
            write_filing(new, filing, known_by)
            new.run(
                "UPDATE screenings SET instance = ?, unread = ? WHERE id = ?", instance, unread, filing.id
            )
    for arrival, screening_id, revision_id, record in _rows(old, "revisions"):
        if result := _record(record, Result):
            if not (filing := read_filing(new, screening_id) or read_filing(new, result.id)):
                _ensure_person(new, result.person, losses)
                write_filing(new, filing := first_filing(result, stamp_at(arrival)))
            write_revision(new, filing.id, revision_id, record)
    query = """SELECT record FROM screenings s
        WHERE NOT EXISTS (SELECT 1 FROM revisions r WHERE (screening_id, r.id) = (s.id, revision_id))"""
    for filing in (unpack(record, Filing) for (record,) in new.run(query)):
        latest = new.run(
            "SELECT id, record FROM revisions WHERE screening_id = ? ORDER BY arrival DESC LIMIT 1", filing.id
        )
        owner = read_enrolment(new, filing.person_id)
        called = owner and (owner.person.code or owner.person.name)
        whose = f"screening {filing.id[:8]} of {called or filing.person_id}"
        if latest:
            revise(new, replace(filing, revised=""), unpack_result(latest[0][1]), latest[0][0])
            losses.append(f"The latest revision or the label of {whose}")
        else:
            new.run("DELETE FROM screenings WHERE id = ?", filing.id)
            losses.append(f"All of {whose}")


def _ensure_person(database: Database, person: Person, losses: list[str]) -> None:
    if not read_enrolment(database, person.id):
        write_enrolment(database, enrolled(person, LATEST))
        losses.append(f"The name and code of person {person.id}")


def _copy(old: Database, new: Database, table: str) -> None:
    for row in _rows(old, table):
        with suppress(StoreError):
            new.run(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", *row)


def _rows(database: Database, table: str) -> Iterator[Row]:
    """One by one, so that a bad page costs only its own."""
    known = {0}
    for way in ("", "NOT INDEXED", "ORDER BY rowid DESC LIMIT 1"):
        with suppress(StoreError):
            known.update(row_id for (row_id,) in database.run(f"SELECT rowid FROM {table} {way}"))
    row_id, last = 0, max(one for one in known if one < MOST_ROWS)
    while (row_id := row_id + 1) <= last + ROWS_BEYOND:
        with suppress(StoreError):
            for row in database.run(f"SELECT * FROM {table} WHERE rowid = ?", row_id):
                last = max(last, row_id)
                yield row


def _count(database: Database, table: str) -> int:
    with suppress(StoreError):
        return int(database.value(f"SELECT count(*) FROM {table}"))
    return 0


def _record(content: object, kind: type[Record]) -> Record | None:
    with suppress(StoreError):
        return unpack(content, kind) if isinstance(content, bytes) else None
    return None
