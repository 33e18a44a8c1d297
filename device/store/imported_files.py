"""The files that answers were imported from. They stay where they are."""

import os
from pathlib import Path
from typing import NamedTuple

from ...models.bundle import file_sha256
from .database import Database


class ImportedFile(NamedTuple):
    screening_id: str
    subtest: str
    path: Path


class ImportedFiles:
    """A file's key begins with the hash of its bytes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, key: str, file: ImportedFile, answer_id: str) -> None:
        values = key, file.screening_id, file.subtest, answer_id, os.fsencode(file.path.resolve())
        self._database.run("INSERT OR IGNORE INTO recordings VALUES (?, ?, ?, ?, ?)", *values)

    def get(self, key: str) -> ImportedFile | None:
        return next(iter(self._where("sha256 = ?", key)), None)

    def of_screening(self, screening_id: str) -> list[ImportedFile]:
        return self._where("screening_id = ?", screening_id)

    def screenings_from(self, folder: Path) -> list[str]:
        root = folder.resolve()
        return list({one.screening_id: None for one in self._where("TRUE") if one.path.is_relative_to(root)})

    def note_move(self, key: str, path: Path) -> None:
        update = "UPDATE recordings SET path = ?1 WHERE sha256 = ?2 AND path != ?1"
        self._database.run(update, os.fsencode(path.resolve()), key)

    def original(self, answer_id: str) -> Path | None:
        """If it is still in its place, and the same."""
        for name, key in self._database.run(
            "SELECT path, sha256 FROM recordings WHERE answer_id = ?", answer_id
        ):
            if (path := Path(os.fsdecode(name))).is_file() and key.startswith(file_sha256(path)):
                return path
        return None

    def _where(self, condition: str, *values: str) -> list[ImportedFile]:
        rows = self._database.run(
            f"SELECT screening_id, subtest, path FROM recordings WHERE {condition}", *values
        )
        return [
            ImportedFile(screening_id, subtest, Path(os.fsdecode(path)))
            for screening_id, subtest, path in rows
        ]
