"""One SQLCipher connection, set up so that a commit survives a power cut and a deletion leaves no bytes."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlcipher3

from .errors import DamagedError, DiskFullError, StoreError, WrongSecretError

LONGEST_WAIT_S = 600  # For another process's transaction. A merge of a whole study is one transaction.

DAMAGE_SIGNS = re.compile(r"not a database|malformed|SQL logic error|no such table: audio|^$")

Value = str | bytes | int | float | None
Row = tuple[Any, ...]


class Database:
    """An existing file, which may be empty. Threads may share it.

    A `bytes` key is used as it is. SQLCipher stretches a `str` with PBKDF2.
    """

    def __init__(self, path: Path, key: bytes | str, damaged: bool = False) -> None:
        self.path = path
        self._attached: dict[str, Path] = {}
        self._is_stretched = isinstance(key, str)
        self._lock = threading.RLock()
        try:
            self._connection = sqlcipher3.connect(
                _existing(path), LONGEST_WAIT_S, isolation_level=None, check_same_thread=False, uri=True
            )
        except sqlcipher3.DatabaseError as error:
            raise self._worded(error, "") from error
        self.run("PRAGMA cipher_log_level = NONE")
        self.run(f'PRAGMA key = "{_key_text(key)}"')
        try:
            self.run(
                f"PRAGMA writable_schema = {damaged}"
            )  # With it, SQLite reads what is left of a cut file.
            self._harden("main")
            self._is_stretched = False
        except StoreError:
            self.close()
            raise

    def attach(self, name: str, path: Path, key: bytes | str) -> None:
        """If it fails, so does every later statement that names the file, and no other."""
        self._attached[name] = path
        try:
            self.run(f"ATTACH ? AS {name} KEY ?", _existing(path), _key_text(key))
        except DamagedError as error:
            raise DamagedError(path) from error
        self._harden(name)

    @contextmanager
    def attached(self, name: str, path: Path, key: str) -> Iterator[None]:
        with self._lock:
            self.attach(name, path, key)
            try:
                yield
            finally:
                self.run(f"DETACH {name}")

    def run(self, statement: str, *values: Value) -> list[Row]:
        with self._lock:
            try:
                return list(self._connection.execute(statement, values))
            except (sqlcipher3.DatabaseError, MemoryError) as error:  # A bad page can read as no memory.
                raise self._worded(error, statement) from error

    def value(self, query: str, *values: Value) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(query, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One inside another is part of the outer one."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.run("BEGIN IMMEDIATE")  # Two processes that both read first could never both write.
            try:
                yield
                self.run("COMMIT")
            finally:
                self._connection.rollback()

    def rebuild(self) -> None:
        """Drop the stale copies of rows that SQLite leaves in a page's free space when it moves them."""
        with self._lock:
            # The copy that VACUUM makes is encrypted under the same key, and may not fit in memory.
            self.run("PRAGMA temp_store = FILE")
            try:
                self.run("VACUUM")
            finally:
                self.run("PRAGMA temp_store = MEMORY")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _harden(self, name: str) -> None:
        self.run(f"SELECT count(*) FROM {name}.sqlite_schema")  # The first read is what tests the key.
        self.run(f"PRAGMA {name}.synchronous = EXTRA")
        self.run(f"PRAGMA {name}.secure_delete = ON")
        self.run("PRAGMA fullfsync = ON")  # On a Mac, a plain fsync leaves the data in the drive's cache.
        self.run("PRAGMA foreign_keys = ON")
        self.run("PRAGMA temp_store = MEMORY")  # Sorts that spill to a file would not be encrypted.

    def _worded(self, error: Exception, statement: str) -> StoreError:
        path = next((path for name, path in self._attached.items() if f" {name}." in statement), self.path)
        if "not a database" in str(error) and self._is_stretched:
            return WrongSecretError(f"{path} is damaged, or has another key.")
        if "is full" in str(error):
            return DiskFullError()
        return (
            DamagedError(path)
            if DAMAGE_SIGNS.search(str(error))
            else StoreError(f"{path} cannot be used: {error}.")
        )


def _existing(path: Path) -> str:
    """A name under which SQLite opens a file but never creates one, which would be readable by all."""
    return f"{without_host(path.resolve().as_uri())}?mode=rw"


def without_host(uri: str) -> str:
    """SQLite takes a Windows share, which is also what a mapped drive is, only as part of the path."""
    return re.sub(r"^file://(?!/)", "file:////", uri)


def _key_text(key: bytes | str) -> str:
    return f"x'{key.hex()}'" if isinstance(key, bytes) else key.encode(errors="surrogateescape").hex()
