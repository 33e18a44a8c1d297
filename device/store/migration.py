"""Brings a store or a packed file up to the present format, wholly or not at all.

It reads no clock and draws no random number, so a store and its earlier packed files come out alike.
"""

import os
from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from ..records.person import Person
from . import format_1
from .database import Database
from .enrolments import changed, enrolled, write_enrolment
from .filings import first_filing, nameless, revise
from .grouping import settle
from .imported_files import ImportedFile, ImportedFiles
from .labels import code_mark
from .schema import SCHEMA_VERSION, create_tables, pack, unpack
from .stamps import stamp_at
from .withdrawals import Withdrawal, write_withdrawal

OLD_TABLES = ("recordings", "revisions", "screenings", "unfinished", "people", "withdrawn")
"""Each before those that it refers to."""
MARK_LENGTH = 64


def migrate(database: Database) -> None:
    with database.transaction():
        if database.value("PRAGMA user_version") == SCHEMA_VERSION:  # Another process was quicker.
            return
        for table in OLD_TABLES:
            database.run(f"DROP INDEX IF EXISTS {table}_by_person")
            database.run(f"DROP INDEX IF EXISTS {table}_by_screening")
            database.run(f"ALTER TABLE {table} RENAME TO old_{table}")
        database.run("CREATE INDEX old_by_screening ON old_revisions (screening_id)")
        create_tables(database)
        _carry_over(database)
        for table in OLD_TABLES:
            database.run(f"DROP TABLE old_{table}")


def _carry_over(database: Database) -> None:
    people = database.run("SELECT rowid, visits, record FROM old_people")
    enrolments = [enrolled(unpack(record, Person), stamp_at(row)) for row, _, record in people]
    for enrolment in enrolments:
        write_enrolment(database, enrolment)
    codes = _carry_screenings(database)
    for enrolment, (_, visits, _) in zip(enrolments, people, strict=True):
        if former := codes[enrolment.id] - enrolment.code_marks - {""}:
            recoded = changed(enrolment, {"code": enrolment.person.code}, stamp_at(len(former)))
            write_enrolment(database, replace(recoded, code_marks=enrolment.code_marks | former))
        database.run("UPDATE people SET instances = ? WHERE id = ?", visits, enrolment.id)
    for *columns, record in database.run("SELECT * FROM old_unfinished ORDER BY rowid"):
        screening = format_1.read_unfinished(record)
        content = pack(replace(screening, person=nameless(screening.person)))
        database.run("INSERT INTO unfinished VALUES (?, ?, ?, ?)", *columns, content)
    for sha256, screening_id, subtest, answer_id, path in database.run("SELECT * FROM old_recordings"):
        ImportedFiles(database).add(
            ImportedFile(screening_id, answer_id, subtest, sha256, "", Path(os.fsdecode(path)))
        )
    # A withdrawal left an id and the mark of a code, with nothing to say which belong together.
    for (mark,) in database.run("SELECT mark FROM old_withdrawn"):
        by_code = Withdrawal(id=mark, code_mark=mark, code_marks=frozenset([mark]), is_vague=True)
        write_withdrawal(
            database,
            by_code if len(mark) == MARK_LENGTH else Withdrawal(id=mark, enrolment_ids=frozenset([mark])),
        )
    settle(database, [one.id for one in enrolments])


def _carry_screenings(database: Database) -> dict[str, set[str]]:
    """Gives the marks of the codes that each person's results were stored under."""
    codes: dict[str, set[str]] = defaultdict(set)
    query = """SELECT arrival, id, person_id, visit, visit_label, known_by, unread, revision_id,
        id IN (SELECT screening_id FROM old_recordings) FROM old_screenings ORDER BY arrival"""
    for arrival, id_, person_id, visit, label, known_by, unread, current_id, was_imported in database.run(
        query
    ):
        query = "SELECT id, record FROM old_revisions WHERE screening_id = ? ORDER BY id = ?, arrival"
        records: dict[str, bytes] = dict(database.run(query, id_, current_id))
        if not records:
            continue
        results = format_1.read_revisions(list(records.values()))
        codes[person_id].update(code_mark(one.person.code) for one in results)
        filing = replace(
            first_filing(results[0], stamp_at(arrival)),
            person_id=person_id,
            label=label,
            filed_as=code_mark(results[0].person.code) if was_imported else "",
            revised=stamp_at(len(results)),
        )
        for revision_id, result in zip(records, results, strict=True):
            revise(database, filing, result, revision_id)
        update = "UPDATE screenings SET instance = ?, known_by = ?, unread = ? WHERE id = ?"
        database.run(update, visit, known_by, unread, id_)
        database.run(
            "DELETE FROM old_revisions WHERE screening_id = ?", id_
        )  # Its room is used again at once.
    return codes
