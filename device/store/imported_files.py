"""The files that answers were imported from. They stay where they are."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ...models.bundle import file_sha256
from .database import Database

SAME_FILE = "screening_id, subtest, sha256"


class ImportedFile(NamedTuple):
    screening_id: str
    answer_id: str
    subtest: str
    sha256: str
    stamp: str
    """Of several files for one subtest, the latest counts."""
    path: Path


class ImportedFiles:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, file: ImportedFile) -> None:
        self._database.run(
            "INSERT OR IGNORE INTO recordings VALUES (?, ?, ?, ?, ?, ?)", *file[:-1], os.fsencode(file.path)
        )

    def all(self) -> list[ImportedFile]:
        return self._where("TRUE")

    def with_bytes(self, sha256: str, path: Path | None = None) -> ImportedFile | None:
        if path:
            return next(iter(self._where("sha256 = ? AND path = ? LIMIT 1", sha256, os.fsencode(path))), None)
        return next(iter(self._where("sha256 = ? LIMIT 1", sha256)), None)

    def of_screening(self, screening_id: str) -> list[ImportedFile]:
        return self._where("screening_id = ?", screening_id)

    def of_answer(self, answer_id: str) -> list[ImportedFile]:
        """The same file may have been imported from several places, on several devices."""
        same = f"({SAME_FILE}) IN (SELECT {SAME_FILE} FROM recordings WHERE answer_id = ?)"
        return self._where(same, answer_id)

    def screenings_from(self, folder: Path) -> list[str]:
        root = folder.resolve()
        return list({one.screening_id: None for one in self.all() if one.path.is_relative_to(root)})

    def note_move(self, screening_id: str, subtest: str, sha256: str, path: Path) -> None:
        update = f"UPDATE recordings SET path = ?1 WHERE ({SAME_FILE}) = (?2, ?3, ?4) AND path != ?1"
        self._database.run(update, os.fsencode(path), screening_id, subtest, sha256)

    def original(self, answer_id: str) -> Path | None:
        """If it is still in its place, and the same."""
        files = self.of_answer(answer_id)
        return next(
            (one.path for one in files if one.path.is_file() and file_sha256(one.path) == one.sha256), None
        )

    def _where(self, condition: str, *values: str | bytes) -> list[ImportedFile]:
        rows = self._database.run(f"SELECT * FROM recordings WHERE {condition}", *values)
        return [ImportedFile._make((*row[:-1], Path(os.fsdecode(row[-1])))) for row in rows]


def overlap(ours: Iterable[tuple[str, str]], theirs: Iterable[tuple[str, str]]) -> tuple[set[str], set[str]]:
    """The subtests that two sets of (subtest, hash) answer with the same file, and with different ones."""
    ours, theirs = set(ours), set(theirs)
    same = {subtest for subtest, _ in ours & theirs}
    return same, ({subtest for subtest, _ in ours} & {subtest for subtest, _ in theirs}) - same
