"""Says which enrolments are one person. It follows from the records alone, so all stores agree on it.

Those that staff joined are one person. So are those with one code, unless something speaks against it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from .database import Database
from .enrolments import Enrolment, person_of
from .filings import filings_of
from .imported_files import ImportedFiles
from .labels import code_mark, plain_key, search_key
from .remnants import instances_given, note_departed
from .schema import pack, unpack
from .traits import Traits, difference, file_trait, traits_of
from .visits import number_visits

SHORT_ID = 8

Group = list[Enrolment]


def settle(database: Database, enrolment_ids: Iterable[str], drop_empty: bool = False) -> None:
    """Bring all that follows from these enrolments and their screenings up to date."""
    changed = set(enrolment_ids)
    for groups in _circles(database, changed):
        empty = [one for one in groups if drop_empty and _is_empty(database, one, changed)]
        for group in empty:
            given = [
                database.value("DELETE FROM people WHERE id = ? RETURNING instances", one.id) for one in group
            ]
            marks = (mark for one in group for mark in one.code_marks)
            note_departed(database, code_mark(person_of(group).code), marks, max(given))
        _write(database, kept := [one for one in groups if one not in empty])
        for group in kept:
            number_visits(database, group[0].id, instances_given(database, code_mark(person_of(group).code)))


def regroup(database: Database, enrolment_ids: Iterable[str]) -> set[str]:
    """As `settle`, but it numbers no screening yet. The caller settles the enrolments that it gives."""
    reached = set()
    for groups in _circles(database, set(enrolment_ids)):
        _write(database, groups)
        reached |= {one.id for group in groups for one in group}
    return reached


def neighbours(database: Database, enrolment_id: str) -> list[str]:
    """Those who are the same person, or have the same code. Erasing an enrolment may regroup them."""
    query = """SELECT other.id FROM people own JOIN people other
        ON other.same_as = own.same_as OR other.code_key = own.code_key WHERE own.id = ?"""
    return [id_ for (id_,) in database.run(query, enrolment_id)]


def traits_in(database: Database, group: Sequence[Enrolment]) -> Traits:
    person, seen = person_of(group), Traits()
    for filing in filings_of(database, (one.id for one in group)):
        summary, files = filing.summary, ImportedFiles(database).of_screening(filing.id)
        year = summary.started_at.year if summary.started_at and summary.clock_trusted else 0
        seen |= traits_of(summary.person, year)
        seen |= Traits(files=frozenset(file_trait(filing.label, one.subtest, one.sha256) for one in files))
    return seen | traits_of(replace(person, age_years=None) if seen.ages else person)


def _circles(database: Database, enrolment_ids: set[str]) -> Iterator[list[Group]]:
    """The people among each set of enrolments that bear on one another, earliest first."""
    done: set[str] = set()
    for start in sorted(enrolment_ids):
        if start in done:
            continue
        circle: dict[str, Enrolment] = {}
        joins: list[tuple[str, str]] = []
        waiting = [start]
        while waiting:
            if (id_ := waiting.pop()) in circle:
                continue
            for record, same_as, code_key in database.run(
                "SELECT record, same_as, code_key FROM people WHERE id = ?", id_
            ):
                circle[id_] = enrolment = unpack(record, Enrolment)
                query = """SELECT id, FALSE FROM people WHERE same_as = ?2 OR code_key IN (?3, ?4)
                    UNION ALL SELECT other, TRUE FROM joins WHERE joined AND one = ?1
                    UNION ALL SELECT one, TRUE FROM joins WHERE joined AND other = ?1"""
                related = database.run(query, id_, same_as, code_key, plain_key(enrolment.person.code))
                waiting += [other for other, _ in related]
                joins += [(id_, other) for other, joined in related if joined]
        done.update(circle)
        yield _groups(database, circle, joins)


def _groups(database: Database, circle: dict[str, Enrolment], joins: list[tuple[str, str]]) -> list[Group]:
    by_code: dict[str, list[Group]] = defaultdict(list)
    for ids in _connected(circle, joins):
        group = [circle[id_] for id_ in ids]
        by_code[plain_key(person_of(group).code) or f"\0{ids[0]}"].append(group)
    groups = (one for namesakes in by_code.values() for one in _joined_by_code(database, namesakes))
    ordered = [sorted(group, key=lambda one: (one.made, one.id)) for group in groups]
    return sorted(ordered, key=lambda group: (group[0].made, group[0].id))


def _joined_by_code(database: Database, groups: list[Group]) -> Iterator[Group]:
    """A record that would fit either of two people joins neither."""
    if len(groups) == 1:
        yield groups[0]
        return
    by_id = {group[0].id: group for group in groups}
    traits = {id_: traits_in(database, group) for id_, group in by_id.items()}
    fits = [pair for pair in combinations(by_id, 2) if not difference(*map(traits.__getitem__, pair))]
    fits = [pair for pair in fits if not _were_split(database, *map(by_id.__getitem__, pair))]
    for ids in _connected(by_id, fits):
        if all(pair in fits for pair in combinations(ids, 2)):
            yield [one for id_ in ids for one in by_id[id_]]
        else:
            yield from (by_id[id_] for id_ in ids)


def _were_split(database: Database, one: Group, other: Group) -> bool:
    query = "SELECT 1 FROM joins WHERE NOT joined AND one = min(?1, ?2) AND other = max(?1, ?2)"
    return any(database.value(query, ours.id, theirs.id) for ours in one for theirs in other)


def _connected(ids: Iterable[str], pairs: Iterable[tuple[str, str]]) -> list[list[str]]:
    """Each in the order of `ids`."""
    first = {id_: id_ for id_ in ids}
    for one, other in pairs:
        if (kept := first.get(one)) and (gone := first.get(other)) and kept != gone:
            first = {id_: kept if root == gone else root for id_, root in first.items()}
    sets: dict[str, list[str]] = defaultdict(list)
    for id_, root in first.items():
        sets[root].append(id_)
    return list(sets.values())


def _write(database: Database, groups: list[Group]) -> None:
    people = [person_of(group) for group in groups]
    keys = [plain_key(person.code) for person in people]
    for at, (person, key, group) in enumerate(zip(people, keys, groups, strict=True)):
        later = key and key in keys[:at]
        participant = f"{person.code}~{person.id[:SHORT_ID]}" if later else person.code or person.id
        values = (
            key or None,
            bool(key) and keys.count(key) > 1,
            participant,
            search_key(person.name, person.code),
        )
        for enrolment in group:
            database.run(
                """UPDATE people SET same_as = ?, person = ?, code_key = ?, shares_code = ?, participant = ?,
                search_key = ? WHERE id = ?""",
                *(person.id, pack(person), *values, enrolment.id),
            )


def _is_empty(database: Database, group: Group, changed: set[str]) -> bool:
    query = """SELECT EXISTS (SELECT 1 FROM screenings WHERE person_id = ?1)
        OR EXISTS (SELECT 1 FROM unfinished WHERE person_id = ?1)"""
    return any(one.id in changed for one in group) and not any(database.value(query, one.id) for one in group)
