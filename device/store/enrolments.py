"""A person as one device or import first knew them. One person may have several, which `grouping` joins."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..records.person import Person
from .database import Database
from .labels import code_mark, plain_key
from .schema import pack, unpack
from .stamps import LATEST

DETAILS = tuple(name for name in Person.__struct_fields__ if name != "id")


class Enrolment(Struct, frozen=True, kw_only=True):
    person: Person
    made: str
    stamps: dict[str, str] = {}
    """Of each detail that has been changed since."""
    code_marks: frozenset[str] = frozenset()
    """Of every code that it has had."""

    @property
    def id(self) -> str:
        return self.person.id


def enrolled(person: Person, stamp: str) -> Enrolment:
    return Enrolment(person=person, made=stamp, code_marks=frozenset({code_mark(person.code)} - {""}))


def changed(enrolment: Enrolment, details: Mapping[str, object], stamp: str) -> Enrolment:
    person = replace(enrolment.person, **details)
    return replace(
        enrolment,
        person=person,
        stamps=enrolment.stamps | dict.fromkeys(details, stamp),
        code_marks=enrolment.code_marks | enrolled(person, stamp).code_marks,
    )


def united(ours: Enrolment, theirs: Enrolment) -> Enrolment:
    """Of two versions of one, each detail as it was changed last."""
    sides = sorted((ours, theirs), key=lambda one: (one.made == LATEST, pack(one.person)))
    if sides[0].made != LATEST == sides[1].made and not sides[1].stamps:
        return sides[0]
    latest = {name: _latest(sides, name) for name in DETAILS}
    return Enrolment(
        person=replace(ours.person, **{name: getattr(one.person, name) for name, one in latest.items()}),
        made=min(ours.made, theirs.made),
        stamps={name: one.stamps[name] for name, one in latest.items() if name in one.stamps},
        code_marks=ours.code_marks | theirs.code_marks,
    )


def person_of(enrolments: Sequence[Enrolment]) -> Person:
    """Under the id of the first that was made."""
    first, *later = ordered = sorted(enrolments, key=lambda one: (one.made, one.id))
    if not later:
        return first.person
    latest = {name: _latest(ordered[::-1] if name == "age_years" else ordered, name) for name in DETAILS}
    return replace(first.person, **{name: getattr(one.person, name) for name, one in latest.items()})


def read_enrolment(database: Database, enrolment_id: str) -> Enrolment | None:
    record = database.value("SELECT record FROM people WHERE id = ?", enrolment_id)
    return unpack(record, Enrolment) if record else None


def enrolments_of(database: Database, person_id: str) -> list[Enrolment]:
    """All of a person's, by the id of any."""
    query = "SELECT record FROM people WHERE same_as = (SELECT same_as FROM people WHERE id = ?)"
    return [unpack(record, Enrolment) for (record,) in database.run(query, person_id)]


def write_enrolment(database: Database, enrolment: Enrolment) -> None:
    """The caller then has `grouping` settle it."""
    database.run(
        """INSERT INTO people (id, same_as, code_key, code_marks, record) VALUES (?1, ?1, ?2, ?3, ?4)
        ON CONFLICT (id) DO UPDATE SET code_marks = ?3, record = ?4""",
        enrolment.id,
        plain_key(enrolment.person.code) or None,
        " ".join(sorted(enrolment.code_marks)),
        pack(enrolment),
    )


def write_join(database: Database, one: str, other: str, stamp: str, joined: bool = True) -> bool:
    """That two enrolments are one person, or that this is taken back. False if it is no news."""
    statement = """INSERT INTO joins SELECT min(?1, ?2), max(?1, ?2), ?3, ?4
        WHERE (SELECT count(*) FROM people WHERE id IN (?1, ?2)) = 2
        ON CONFLICT (one, other) DO UPDATE SET stamp = ?3, joined = ?4 WHERE stamp < ?3 RETURNING 1"""
    return bool(database.run(statement, one, other, stamp, joined))


def _latest(enrolments: Sequence[Enrolment], name: str) -> Enrolment:
    return max(
        enrolments, key=lambda one: (one.stamps.get(name, ""), getattr(one.person, name) not in (None, ""))
    )
