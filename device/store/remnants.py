"""What a store keeps of records that it has removed, so that they neither return nor lose their numbers.

It is only ids, hashes and counts, and it stays in this store.
"""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from ..hearing.transcripts import is_transcript
from .database import Database
from .filings import Filing
from .format_1 import is_named_by_code
from .imported_files import ImportedFiles
from .labels import mark_of

Files = Collection[tuple[str, Path]]
"""Each file's hash and path."""


class TakenBack(NamedTuple):
    screening_id: str
    person_id: str
    filed_as: str
    instance: int | None


def note_discarded(database: Database, screening_id: str, filing: Filing | None) -> None:
    for mark in _discard_marks(database, filing) if filing else [screening_id]:
        database.run("INSERT OR IGNORE INTO discarded VALUES (?)", mark)


def was_discarded(database: Database, screening_id: str, filing: Filing | None, source: Database) -> bool:
    """`filing` is from `source`. An unfinished screening has none."""
    if not database.value("SELECT 1 FROM discarded"):
        return False
    marks = _discard_marks(source, filing) if filing else [screening_id]
    return any(database.value("SELECT 1 FROM discarded WHERE id = ?", mark) for mark in marks)


def note_taken_back(database: Database, filing: Filing) -> None:
    instance = database.value("SELECT instance FROM screenings WHERE id = ?", filing.id)
    for mark in _import_marks(filing.filed_as, _files(database, filing)):
        values = mark, filing.id, filing.person_id, filing.filed_as, instance
        database.run("INSERT OR REPLACE INTO taken_back VALUES (?, ?, ?, ?, ?)", *values)


def taken_back(database: Database, filed_as: str, files: Files) -> TakenBack | None:
    query = "SELECT screening_id, person_id, filed_as, instance FROM taken_back WHERE mark = ?"
    return next(
        (TakenBack(*row) for mark in _import_marks(filed_as, files) for row in database.run(query, mark)),
        None,
    )


def note_departed(database: Database, code_mark: str, code_marks: Iterable[str], instances: int) -> None:
    """Someone with this code has gone with their last screening."""
    if code_mark:
        marks = " ".join(sorted({*code_marks, *former_code_marks(database, code_mark)}))
        last = max(instances, instances_given(database, code_mark))
        database.run("INSERT OR REPLACE INTO departed VALUES (?, ?, ?)", code_mark, marks, last)


def former_code_marks(database: Database, code_mark: str) -> list[str]:
    return str(database.value("SELECT code_marks FROM departed WHERE code_mark = ?", code_mark) or "").split()


def instances_given(database: Database, code_mark: str) -> int:
    return int(database.value("SELECT instances FROM departed WHERE code_mark = ?", code_mark) or 0)


def _files(database: Database, filing: Filing) -> Files:
    return (
        [(one.sha256, one.path) for one in ImportedFiles(database).of_screening(filing.id)]
        if filing.filed_as
        else []
    )


def _discard_marks(database: Database, filing: Filing) -> list[str]:
    """Another device may have imported the same visit under an id of its own."""
    own = f"{filing.id} {filing.person_id}" if is_named_by_code(filing.id) else filing.id
    hashes, person = sorted({sha256 for sha256, _ in _files(database, filing)}), filing.summary.person
    visit = mark_of(filing.filed_as, filing.label, f"{person.age_years} {person.sex}", *hashes)
    return [own, *filing.former_ids, *[visit] * bool(hashes)]


def _import_marks(filed_as: str, files: Files) -> list[str]:
    """Any of its files in the same place and under the same code, or all of its recordings anywhere."""
    recordings = sorted({sha256 for sha256, path in files if not is_transcript(path)})
    return [
        *(mark_of(filed_as, sha256, str(path)) for sha256, path in files),
        *[mark_of(*recordings)] * bool(recordings),
    ]
