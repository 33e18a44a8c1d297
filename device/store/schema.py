"""The store's tables, their version, and how a record becomes a value in them."""

import re
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from .database import Database
from .errors import DamagedError, StoreError

SCHEMA_VERSION = 2
SCREENINGS_FILE = "screenings.db"
AUDIO_FILE = "audio.db"
"""Apart, so that erasing a person never has to rewrite everyone's audio."""

Record = TypeVar("Record")

# A `record` says all that its row does. The columns before it are derived from it, or are this store's own.
TABLES = """
CREATE TABLE people ( -- One row for each enrolment.
    id TEXT PRIMARY KEY,
    code_marks TEXT NOT NULL,
    same_as TEXT NOT NULL, -- The id of its person, whom the next five columns describe.
    person BLOB,
    code_key TEXT,
    shares_code INTEGER NOT NULL DEFAULT 0,
    participant TEXT,
    search_key TEXT,
    instances INTEGER NOT NULL DEFAULT 0, -- Only ever counts up.
    record BLOB NOT NULL
);
CREATE INDEX people_by_person ON people (same_as);
CREATE INDEX people_by_code ON people (code_key);

CREATE TABLE joins (
    one TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    other TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    stamp TEXT NOT NULL,
    joined INTEGER NOT NULL,
    PRIMARY KEY (one, other)
);
CREATE INDEX joins_by_other ON joins (other);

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
    filed_as TEXT NOT NULL,
    revision_id TEXT NOT NULL,
    doubt INTEGER NOT NULL,
    visit INTEGER,
    instance INTEGER,
    known_by TEXT,
    unread INTEGER NOT NULL DEFAULT 1,
    record BLOB NOT NULL
);
CREATE INDEX screenings_by_person ON screenings (person_id);
CREATE INDEX screenings_by_code ON screenings (filed_as);

CREATE TABLE former_ids (
    id TEXT PRIMARY KEY,
    screening_id TEXT NOT NULL REFERENCES screenings (id) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX former_ids_by_screening ON former_ids (screening_id);

CREATE TABLE revisions (
    arrival INTEGER PRIMARY KEY,
    screening_id TEXT NOT NULL REFERENCES screenings (id) ON DELETE CASCADE ON UPDATE CASCADE,
    id TEXT NOT NULL,
    record BLOB NOT NULL,
    UNIQUE (screening_id, id)
);

CREATE TABLE recordings ( -- Imported files, which stay where they are.
    screening_id TEXT NOT NULL REFERENCES screenings (id) ON DELETE CASCADE ON UPDATE CASCADE,
    answer_id TEXT NOT NULL,
    subtest TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    stamp TEXT NOT NULL,
    path BLOB NOT NULL,
    UNIQUE (screening_id, answer_id)
);
CREATE INDEX recordings_by_answer ON recordings (answer_id);
CREATE INDEX recordings_by_bytes ON recordings (sha256, path);

CREATE TABLE withdrawals (id TEXT PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE withdrawal_marks (mark TEXT, withdrawal_id TEXT, PRIMARY KEY (mark, withdrawal_id));

CREATE TABLE discarded (id TEXT PRIMARY KEY);
CREATE TABLE taken_back (mark TEXT PRIMARY KEY, screening_id TEXT, person_id TEXT, filed_as TEXT, instance);
CREATE TABLE departed (code_mark TEXT PRIMARY KEY, code_marks TEXT NOT NULL, instances INTEGER NOT NULL);
CREATE TABLE facts (name TEXT PRIMARY KEY, value)
"""
TABLE_NAMES = tuple(re.findall(r"CREATE TABLE (\w+)", TABLES))

AUDIO_TABLES = """
CREATE TABLE audio.clips (
    answer_id TEXT PRIMARY KEY,
    screening_id TEXT NOT NULL,
    person_id TEXT NOT NULL, -- Unused. Dropping it would rewrite everyone's audio.
    pcm BLOB NOT NULL -- 16-bit, little-endian
);
CREATE INDEX audio.clips_by_screening ON clips (screening_id)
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
        raise DamagedError(path)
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
