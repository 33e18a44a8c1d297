"""One SQLCipher connection, set up so that a commit survives a power cut and a deletion leaves no bytes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlcipher3

from ...models.messages import message
from .errors import StoreError, WrongSecretError

LONGEST_WAIT_S = 600  # For another process's transaction. A merge of a whole study is one transaction.

Value = str | bytes | int | float | None
Row = tuple[Any, ...]


class Database:
    """An existing file, which may be empty. Threads may share it.

    A `bytes` key is used as it is. SQLCipher stretches a `str` with PBKDF2.
    """

    def __init__(self, path: Path, key: bytes | str) -> None:
        self._path = path
        self._lock = threading.RLock()
        with self._worded_errors():
            self._connection = sqlcipher3.connect(
                _existing(path), LONGEST_WAIT_S, isolation_level=None, check_same_thread=False, uri=True
            )
        self.run("PRAGMA cipher_log_level = NONE")
        self.run(f'PRAGMA key = "{_key_text(key)}"')
        try:
            self._harden("main")
        except StoreError:
            self.close()
            raise

    def attach(self, name: str, path: Path, key: bytes | str) -> None:
        self.run(f"ATTACH ? AS {name} KEY ?", _existing(path), _key_text(key))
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
        with self._lock, self._worded_errors():
            return list(self._connection.execute(statement, values))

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
        self.run("PRAGMA foreign_keys = ON")
        self.run("PRAGMA temp_store = MEMORY")  # Sorts that spill to a file would not be encrypted.

    @contextmanager
    def _worded_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlcipher3.DatabaseError as error:
            if "not a database" in str(error):
                raise WrongSecretError(f"{self._path} is damaged, or has another key.") from error
            if "is full" in str(error):
                raise StoreError(message("store-full")) from error
            raise StoreError(f"{self._path} cannot be used: {error}.") from error


def _existing(path: Path) -> str:
    """A name under which SQLite opens a file but never creates one, which would be readable by all."""
    return f"{path.resolve().as_uri()}?mode=rw"


def _key_text(key: bytes | str) -> str:
    return f"x'{key.hex()}'" if isinstance(key, bytes) else key.encode(errors="surrogateescape").hex()
