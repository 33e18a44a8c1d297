"""What a store holds and only staff can settle. Conflicts follow from the records, so none is forgotten."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from ...models.messages import Message, message
from ..records.person import Person
from .database import Database
from .enrolments import Enrolment, enrolments_of
from .grouping import traits_in
from .schema import unpack
from .traits import difference
from .withdrawals import Fit, WithdrawalClaim, claims, marks_in, withdrawals_near, write_withdrawal

FITS: tuple[Fit, ...] = ("sure", "likely", "possible", "unlikely")


class Profile(Struct, frozen=True):
    """A person, with what staff need to tell them from another."""

    person: Person
    participant: str
    """Their code, or else their id. The later of two people with one code has `~` and some of the id."""
    screenings: int

    @property
    def summary(self) -> Message:
        person = self.person
        facts = {
            "profile-name": person.name,
            f"profile-{person.sex}": person.sex,
            "profile-age": person.age_years,
        }
        known = tuple(message(code, value=value) for code, value in facts.items() if value)
        count = message("profile-screenings", count=self.screenings)
        return message("profile", participant=self.participant, facts=(*known, count))


class Conflict(Struct, frozen=True):
    people: tuple[Profile, ...]
    what: Message
    fit: Fit | None = None
    """How well a withdrawal fits the person. None where several people have one code."""

    @property
    def may_erase(self) -> bool:
        return self.fit in ("sure", "likely")


def profiles_where(database: Database, condition: str, *values: str | int) -> list[Profile]:
    query = f"""SELECT person, participant, (
            SELECT count(*) FROM screenings JOIN people own ON own.id = person_id
            WHERE own.same_as = people.id
        ) FROM people WHERE id = same_as AND {condition}"""
    return [Profile(unpack(person, Person), *rest) for person, *rest in database.run(query, *values)]


def find_conflicts(database: Database) -> list[Conflict]:
    by_code: dict[str, list[str]] = defaultdict(list)
    for code_key, id_ in database.run("SELECT code_key, id FROM people WHERE shares_code AND id = same_as"):
        by_code[code_key].append(id_)
    shared = [_shared_code(database, code_key, ids) for code_key, ids in sorted(by_code.items())]
    return [*_withdrawn(database), *shared]


def claims_on(database: Database, group: Sequence[Enrolment]) -> list[WithdrawalClaim]:
    """The best fit first."""
    if not (near := withdrawals_near(database, marks_in(group))):
        return []
    return sorted(claims(near, group, traits_in(database, group)), key=lambda one: FITS.index(one.fit))


def spare(database: Database, person_id: str) -> bool:
    """Staff know that the withdrawals which fit this person are someone else's. False if none fits."""
    with database.transaction():
        group = enrolments_of(database, person_id)
        for claim in (found := claims_on(database, group)):
            write_withdrawal(database, replace(claim.withdrawal, spared=frozenset(one.id for one in group)))
    return bool(found)


def _withdrawn(database: Database) -> list[Conflict]:
    marks = {mark for (mark,) in database.run("SELECT mark FROM withdrawal_marks")}
    rows = database.run(
        "SELECT same_as, id, code_marks FROM people WHERE ? ORDER BY participant", bool(marks)
    )
    near = {same_as: None for same_as, id_, own in rows if not marks.isdisjoint((id_, *own.split()))}
    found = {id_: claims_on(database, enrolments_of(database, id_)) for id_ in near}
    fitted = Counter(one.withdrawal.id for own in found.values() for one in own if one.may_erase)
    conflicts = []
    for person_id, own in found.items():
        # One withdrawal is one person's.
        fits = (
            "possible" if one.fit == "likely" and fitted[one.withdrawal.id] > 1 else one.fit for one in own
        )
        for fit in sorted(fits, key=FITS.index)[:1]:
            (profile,) = profiles_where(database, "id = ?", person_id)
            conflicts.append(Conflict((profile,), message(f"conflict-{fit}", who=profile.summary), fit))
    return conflicts


def _shared_code(database: Database, code_key: str, person_ids: list[str]) -> Conflict:
    people = profiles_where(database, "code_key = ? ORDER BY participant", code_key)
    traits = (traits_in(database, enrolments_of(database, id_)) for id_ in person_ids)
    kind = next(filter(None, (difference(*pair) for pair in combinations(traits, 2))), "unclear")
    who = tuple(message("conflict-person", who=one.summary) for one in people)
    why = message(f"conflict-{kind}")
    return Conflict(
        tuple(people), message("conflict-shared-code", code=people[0].person.code, why=why, who=who)
    )
