"""The store's tables, their version, and how a record becomes a value in them."""

import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from .database import Database
from .errors import StoreError

SCHEMA_VERSION = 2
SCREENINGS_FILE = "screenings.db"
AUDIO_FILE = "audio.db"
"""Apart, so that erasing a person never has to rewrite everyone's audio."""

Record = TypeVar("Record")

TABLES = """
CREATE TABLE people (
    id TEXT PRIMARY KEY,
    code_key TEXT UNIQUE,
    search_key TEXT NOT NULL,
    visits INTEGER NOT NULL DEFAULT 0, -- Only ever counts up, so that no visit number is used twice.
    record BLOB NOT NULL
);

CREATE TABLE unfinished (
    id TEXT PRIMARY KEY,
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    known_by TEXT, -- A trusted date that is no earlier than the screening. Retention counts from it.
    record BLOB NOT NULL
);
CREATE INDEX unfinished_by_person ON unfinished (person_id);

CREATE TABLE screenings (
    arrival INTEGER PRIMARY KEY, -- The order of storing, which no clock can upset.
    id TEXT NOT NULL UNIQUE,
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    visit INTEGER NOT NULL,
    visit_label TEXT NOT NULL DEFAULT '',
    known_by TEXT,
    unread INTEGER NOT NULL DEFAULT 1,
    doubt INTEGER NOT NULL,
    revision_id TEXT NOT NULL,
    summary BLOB NOT NULL
);
CREATE INDEX screenings_by_person ON screenings (person_id);

CREATE TABLE revisions (
    arrival INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    screening_id TEXT NOT NULL REFERENCES screenings (id) ON DELETE CASCADE,
    record BLOB NOT NULL
);
CREATE INDEX revisions_by_screening ON revisions (screening_id);

CREATE TABLE recordings ( -- Imported files, which stay where they are.
    sha256 TEXT PRIMARY KEY, -- Followed by its place in the study, where equal files may have several.
    screening_id TEXT NOT NULL REFERENCES screenings (id) ON DELETE CASCADE,
    subtest TEXT NOT NULL,
    answer_id TEXT NOT NULL UNIQUE,
    path BLOB NOT NULL
);
CREATE INDEX recordings_by_screening ON recordings (screening_id);

CREATE TABLE withdrawn (mark TEXT PRIMARY KEY);

CREATE TABLE audio.clips (
    answer_id TEXT PRIMARY KEY,
    screening_id TEXT NOT NULL,
    person_id TEXT NOT NULL,
    pcm BLOB NOT NULL -- 16-bit, little-endian
);
CREATE INDEX audio.clips_by_screening ON clips (screening_id);
CREATE INDEX audio.clips_by_person ON clips (person_id)
"""


def create_tables(database: Database, tables: str = TABLES) -> None:
    with database.transaction():
        for statement in tables.split(";"):
            database.run(statement)
        database.run(f"PRAGMA user_version = {SCHEMA_VERSION}")


def check_version(database: Database, path: Path) -> int:
    """The format, if this voxcog can read it."""
    version: int = database.value("PRAGMA user_version")
    if version > SCHEMA_VERSION:
        raise StoreError(
            f"{path} has format {version}, and this voxcog reads up to {SCHEMA_VERSION}. "
            "Nothing was changed. Update voxcog."
        )
    if not version:
        raise StoreError(f"{path} is empty or damaged. Restore it from a copy.")
    return version


def pack(record: object) -> bytes:
    # Plain MessagePack would drop a time's zone, and JSON would turn a NaN into a null that cannot be read.
    return zlib.compress(
        msgspec.msgpack.encode(msgspec.to_builtins(record, builtin_types=[bytes], order="deterministic"))
    )


def unpack(content: bytes, record: type[Record]) -> Record:
    try:
        return msgspec.msgpack.decode(zlib.decompress(content), type=record)
    except (msgspec.DecodeError, zlib.error) as error:
        raise StoreError(f"A stored record cannot be read by this voxcog: {error}.") from error
