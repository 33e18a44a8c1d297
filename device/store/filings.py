"""Whose a finished screening is and which revision counts, in a form that two stores can agree on."""

import hashlib
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ..records.evidence import Screening
from ..records.hearing import Hearing
from ..records.person import Person
from ..records.result import Result
from .database import Database
from .entries import Summary, doubt_in, summarise
from .schema import pack, unpack


class Filing(Struct, frozen=True, kw_only=True):
    id: str
    former_ids: frozenset[str] = frozenset()
    """The same files were imported on another device, under these."""
    person_id: str
    """An enrolment's."""
    label: str = ""
    filed_as: str = ""
    """The mark of the code in its files' names, if it was imported."""
    revision_id: str
    doubt: int
    summary: Summary
    made: str
    moved: str = ""
    keyed: str = ""
    tabled: str = ""
    revised: str = ""
    """The stamps of its last change of person, of protocol, of label, date or details, and of revision."""


def read_filing(database: Database, screening_id: str) -> Filing | None:
    """Also by a former id."""
    condition = "id = coalesce((SELECT screening_id FROM former_ids WHERE id = ?1), ?1)"
    return next(iter(filings_where(database, condition, screening_id)), None)


def filings_of(database: Database, enrolment_ids: Iterable[str]) -> list[Filing]:
    return [one for id_ in enrolment_ids for one in filings_where(database, "person_id = ?", id_)]


def filings_where(database: Database, condition: str, *values: str) -> list[Filing]:
    rows = database.run(f"SELECT record FROM screenings WHERE {condition}", *values)
    return [unpack(record, Filing) for (record,) in rows]


def write_filing(database: Database, filing: Filing, known_by: str | None = None) -> None:
    """The caller then has `grouping` settle its person."""
    summary = filing.summary
    day = summary.started_at.date().isoformat() if summary.started_at and summary.clock_trusted else None
    database.run(
        """INSERT INTO screenings (id, person_id, filed_as, revision_id, doubt, record, known_by)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, coalesce(?7, ?8)) ON CONFLICT (id) DO UPDATE
        SET person_id = ?2, filed_as = ?3, revision_id = ?4, doubt = ?5, record = ?6,
            known_by = coalesce(?7, known_by, ?8)""",
        *(filing.id, filing.person_id, filing.filed_as, filing.revision_id, filing.doubt, pack(filing)),
        *(day, known_by),
    )
    for former_id in filing.former_ids:
        database.run("INSERT OR REPLACE INTO former_ids VALUES (?, ?)", former_id, filing.id)


def move_filing(database: Database, filing: Filing, person_id: str, stamp: str) -> None:
    write_filing(database, replace(filing, person_id=person_id, moved=stamp))
    database.run("UPDATE screenings SET instance = NULL WHERE id = ?", filing.id)


def first_filing(result: Result, stamp: str) -> Filing:
    return Filing(
        id=result.id,
        person_id=result.person.id,
        revision_id="",
        doubt=0,
        summary=summarise(result),
        made=stamp,
    )


def revise(database: Database, filing: Filing, result: Result, revision_id: str = "") -> None:
    """Write `filing`, with `result` as the revision that counts."""
    heard = _first_hearings(result)
    answers = tuple(
        replace(one, hearing=None) if one.hearing == heard.get(one.id) else one for one in result.answers
    )
    content = pack(replace(result, person=nameless(result.person), answers=answers))
    revision_id = revision_id or hashlib.sha256(content).hexdigest()
    write_filing(
        database, replace(filing, revision_id=revision_id, doubt=doubt_in(result), summary=summarise(result))
    )
    write_revision(database, filing.id, revision_id, content)


def write_revision(database: Database, screening_id: str, revision_id: str, content: bytes) -> None:
    insert = "INSERT OR IGNORE INTO revisions (screening_id, id, record) VALUES (?, ?, ?)"
    database.run(insert, screening_id, revision_id, content)


def read_revision(database: Database, screening_id: str, revision_id: str) -> Result:
    query = "SELECT record FROM revisions WHERE screening_id = ? AND id = ?"
    return unpack_result(database.value(query, screening_id, revision_id))


def unpack_result(content: bytes) -> Result:
    """Words that scoring left as they were heard are stored once, in the evidence."""
    result = unpack(content, Result)
    heard = _first_hearings(result)
    answers = tuple(one if one.hearing else replace(one, hearing=heard.get(one.id)) for one in result.answers)
    return replace(result, answers=answers)


def _first_hearings(result: Result) -> dict[str, Hearing | None]:
    return {one.id: one.hearing for one in result.evidence.answers}


def nameless(person: Person) -> Person:
    """Names and codes are stored once, so that a recode, a move or an erasure reaches every copy."""
    return replace(person, name="", code="")


def named_as(screening: Screening, person: Person) -> Person:
    """As they were on the day, under today's name and code."""
    return replace(screening.person, id=person.id, name=person.name, code=person.code)
