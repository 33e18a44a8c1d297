"""Removes a person who withdraws, and screenings that are not to be kept."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from ...models.messages import message
from ..records.person import Person
from .conflicts import claims_on
from .database import Database
from .enrolments import Enrolment, enrolments_of, person_of
from .errors import DiskFullError, StoreError
from .filings import filings_of, read_filing
from .grouping import neighbours, settle, traits_in
from .imported_files import ImportedFiles
from .labels import code_mark
from .remnants import former_code_marks, note_discarded, note_taken_back
from .traits import traits_of
from .withdrawals import Withdrawal, content_mark, place_mark, withdrawals_near, write_withdrawal

DATED_TABLES = ("screenings", "unfinished")
DAMAGED_SUFFIX = ".damaged"


def withdraw(database: Database, group: Sequence[Enrolment]) -> None:
    """Erase them, and keep what is needed to know them if a merge or an import brings them."""
    ids = frozenset(one.id for one in group)
    with database.transaction():
        filings, apart = filings_of(database, ids), _apart_from(database, ids)
        earlier = [one.withdrawal for one in claims_on(database, group) if one.fit != "unlikely"]
        # A code that they had only through a join that was taken back was never theirs.
        known = next((one for one in earlier if one.apart and one.enrolment_ids & ids), None)
        own_mark = known.code_mark if known else code_mark(person_of(group).code)
        borrowed = {code_mark(person_of(enrolments_of(database, id_)).code) for id_ in apart} - {own_mark}
        code_marks = (
            known.code_marks
            if known
            else frozenset(mark for one in group for mark in one.code_marks) - borrowed
        )
        files = [
            (one, filing) for filing in filings for one in ImportedFiles(database).of_screening(filing.id)
        ]
        around = frozenset(other for id_ in ids for other in neighbours(database, id_))
        query = "SELECT id FROM people WHERE instr(code_marks, ?)"
        others = frozenset(id_ for mark in code_marks for (id_,) in database.run(query, mark))
        withdrawal = Withdrawal(
            enrolment_ids=ids,
            code_mark=own_mark,
            code_marks=code_marks,
            file_marks=frozenset(
                mark
                for file, filing in files
                for mark in (place_mark(file.sha256, file.path), content_mark(file.sha256, filing.filed_as))
            ),
            moved_in={id_: one.moved for one in filings if one.moved for id_ in (one.id, *one.former_ids)},
            traits=traits_in(database, group),
            is_vague=not filings,
            apart=apart,
            spared=(around - ids).union(apart),
            unnamed=others - around,
        )
        for other in earlier:  # Staff have now said which of the people with this code it meant.
            write_withdrawal(database, replace(other, spared=withdrawal.spared - other.enrolment_ids))
        write_withdrawal(database, withdrawal)
        for id_ in ids:
            for table in DATED_TABLES:
                for (screening_id,) in database.run(f"SELECT id FROM {table} WHERE person_id = ?", id_):
                    _delete(database, screening_id)
            database.run("DELETE FROM people WHERE id = ?", id_)
        _note_traces(database)
        settle(database, around, drop_empty=True)


def confirm_withdrawal(database: Database, person_id: str) -> None:
    """Erase those of a person's records that another device's withdrawal fits."""
    for claim in claims_on(database, enrolments_of(database, person_id))[:1]:
        withdraw(database, claim.enrolments)


def withdraw_ahead(database: Database, person: Person, year: int) -> None:
    """For someone whose records have not arrived yet. Their age is that in `year`."""
    mark = code_mark(person.code)
    with database.transaction():
        marks = frozenset([mark, *former_code_marks(database, mark)])
        write_withdrawal(
            database, Withdrawal(code_mark=mark, code_marks=marks, traits=traits_of(person, year))
        )


def cancel_ahead(database: Database, code: str) -> bool:
    """Take back a withdrawal that was entered by code alone. False if there is none."""
    with database.transaction():
        ahead = [one for one in withdrawals_near(database, [code_mark(code)]) if not one.enrolment_ids]
        for withdrawal in ahead:
            write_withdrawal(database, replace(withdrawal, cancelled=True))
    return bool(ahead)


def discard(database: Database, screening_ids: Collection[str]) -> None:
    """No merge brings them back to this store. A person who has nothing else goes too."""
    with database.transaction():
        for screening_id in screening_ids:
            note_discarded(database, screening_id, read_filing(database, screening_id))
        _remove(database, screening_ids)


def take_back(database: Database, screening_ids: Collection[str]) -> None:
    """If their files are imported again they get the same ids, so that other stores take them as mended."""
    with database.transaction():
        for filing in filter(None, (read_filing(database, id_) for id_ in screening_ids)):
            if not filing.moved:
                note_taken_back(database, filing)
        _remove(database, screening_ids)


def expired(database: Database, days: int, today: date) -> list[str]:
    """The screenings that are more than `days` old.

    `today` must come from a person and agree with the clock, so neither a wrong clock nor a slip erases.
    """
    if today != (by_clock := datetime.now().astimezone().date()):
        raise StoreError(message("store-other-date", given=str(today), clock=str(by_clock)))
    oldest = (today - timedelta(days=min(days, today.toordinal() - 1))).isoformat()
    query = (
        "SELECT id FROM screenings WHERE known_by < ?1 UNION SELECT id FROM unfinished WHERE known_by < ?1"
    )
    return [id_ for (id_,) in database.run(query, oldest)]


def apply_retention(database: Database, days: int, today: date) -> int:
    with database.transaction():
        discard(database, old := expired(database, days, today))
        owners = " UNION ".join(
            f"SELECT same_as FROM {table} JOIN people p ON p.id = person_id" for table in DATED_TABLES
        )
        if unscreened := database.run(f"SELECT id FROM people WHERE same_as NOT IN ({owners})"):
            _note_traces(database)
            settle(database, [id_ for (id_,) in unscreened], drop_empty=True)
        # A screening without a trusted date is at least this old, so its period starts now.
        for table in DATED_TABLES:
            database.run(f"UPDATE {table} SET known_by = ? WHERE known_by IS NULL", today.isoformat())
    clear_traces(database)
    return len(old)


def has_traces(database: Database) -> bool:
    return bool(database.value("SELECT 1 FROM facts WHERE name = 'traces'"))


def clear_traces(database: Database) -> None:
    """Once an erasure has been committed. With too little room for that, it waits for the next opening."""
    if not has_traces(database):
        return
    for path in database.path.parent.glob(f"*{DAMAGED_SUFFIX}"):
        path.unlink()
    try:
        database.rebuild()
        database.run("DELETE FROM facts WHERE name = 'traces'")
    except DiskFullError:
        return


def _apart_from(database: Database, ids: frozenset[str]) -> dict[str, str]:
    query = """SELECT other, stamp FROM joins WHERE NOT joined AND one = ?1
        UNION SELECT one, stamp FROM joins WHERE NOT joined AND other = ?1"""
    return {other: stamp for id_ in ids for other, stamp in database.run(query, id_) if other not in ids}


def _remove(database: Database, screening_ids: Collection[str]) -> None:
    settle(database, [owner for id_ in screening_ids for owner in _delete(database, id_)], drop_empty=True)
    if screening_ids:
        _note_traces(database)


def _delete(database: Database, screening_id: str) -> list[str]:
    """Gives its owner."""
    database.run("DELETE FROM audio.clips WHERE screening_id = ?", screening_id)
    deletions = (f"DELETE FROM {table} WHERE id = ? RETURNING person_id" for table in DATED_TABLES)
    return [owner for deletion in deletions for (owner,) in database.run(deletion, screening_id)]


def _note_traces(database: Database) -> None:
    database.run("INSERT OR IGNORE INTO facts VALUES ('traces', TRUE)")
