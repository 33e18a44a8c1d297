"""Who is in the store. A person is their id: names and codes are labels, which can change and be shared."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from ...models.messages import message
from ..records.person import Person, new_id
from .conflicts import Profile, claims_on, profiles_where
from .database import Database
from .enrolments import (
    DETAILS,
    Enrolment,
    changed,
    enrolled,
    enrolments_of,
    person_of,
    write_enrolment,
    write_join,
)
from .errors import StoreError, WithdrawnError
from .filings import Filing, filings_of, move_filing, read_filing
from .grouping import regroup, settle, traits_in
from .labels import code_mark, plain_key, search_terms
from .stamps import new_stamp
from .traits import Difference, Traits, difference, traits_of
from .withdrawals import withdrawals_near

MOST_SEARCH_TERMS = 20


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, person: Person) -> None:
        """Add the person, or bring their record up to date. A code that is someone else's is refused."""
        with self._database.transaction():
            known = self.get(person.id)
            if not known or plain_key(known.code) != plain_key(person.code):
                self._check_code(person)
            if not known:
                self.enrol(person)
            elif news := {
                name: getattr(person, name)
                for name in DETAILS
                if getattr(person, name) != getattr(known, name)
            }:
                self.change(person.id, news)

    def enrol(self, person: Person, again: bool = False) -> None:
        """Whatever their code. If they are enrolled `again`, these details outrank those in other stores."""
        enrolment = enrolled(person, stamp := new_stamp(self._database))
        known = {
            name: getattr(person, name)
            for name in DETAILS
            if again and getattr(person, name) and name != "code"
        }
        write_enrolment(self._database, changed(enrolment, known, stamp))
        regroup(self._database, [person.id])

    def change(self, person_id: str, details: Mapping[str, object]) -> None:
        with self._database.transaction():
            group, stamp = self._group(person_id), new_stamp(self._database)
            for enrolment in group:
                write_enrolment(self._database, changed(enrolment, details, stamp))
                if details.get("code") == "":  # It was the code that made them one person.
                    write_join(self._database, group[0].id, enrolment.id, stamp)
            settle(self._database, [one.id for one in group])

    def get(self, person_id: str) -> Person | None:
        """Also by an id that they had before they were joined with another."""
        return profile.person if (profile := self.profile(person_id)) else None

    def profile(self, person_id: str) -> Profile | None:
        found = profiles_where(self._database, "id = (SELECT same_as FROM people WHERE id = ?)", person_id)
        return next(iter(found), None)

    def with_code(self, code: str) -> Person | None:
        """The first to have it, while two people do."""
        return next((one.person for one in self.all_with_code(code)), None)

    def all_with_code(self, code: str) -> list[Profile]:
        return profiles_where(self._database, "code_key = ? ORDER BY length(participant)", plain_key(code))

    def once_coded(self, code: str) -> list[Profile]:
        condition = "id IN (SELECT same_as FROM people WHERE instr(code_marks, ?))"
        return profiles_where(self._database, condition, code_mark(code)) if code.strip() else []

    def called(self, participant: str) -> list[Profile]:
        """By code, by id, or by both as in `P01~3fa9c2d1`."""
        code, _, start = participant.strip().rpartition("~")
        by_both = [
            one for one in self.all_with_code(code) if start and one.person.id.startswith(start.lower())
        ]
        by_id = self.profile(participant.strip())
        return self.all_with_code(participant) or by_both or ([by_id] if by_id else [])

    def search(self, text: str = "", limit: int = -1) -> list[Person]:
        """Those whose name and code hold every word of `text`, by name. With no text, everyone."""
        return [one.person for one in self.profiles(text, limit)]

    def profiles(self, text: str = "", limit: int = -1) -> list[Profile]:
        condition, terms = matching(text)
        return profiles_where(
            self._database, f"{condition} ORDER BY search_key, rowid LIMIT ?", *terms, limit
        )

    def traits(self, person_id: str) -> Traits:
        return traits_in(self._database, self._group(person_id))

    def unlike(self, person: Person, year: int) -> Difference | None:
        """What speaks against these being the details, in that year, of the stored person with this id."""
        return difference(self.traits(person.id), traits_of(person, year))

    def has_withdrawn(self, person: Person) -> bool:
        """For someone who is not in the store, or who would get this code."""
        if any(
            one.code_mark == code_mark(person.code)
            for one in withdrawals_near(self._database, [code_mark(person.code)])
        ):
            return plain_key(person.code) != plain_key((self.get(person.id) or Person()).code)
        return not self.get(person.id) and any(
            one.may_erase for one in claims_on(self._database, [enrolled(person, "")])
        )

    def join(self, person_id: str, other_id: str) -> None:
        """They are one person, with the first one's details where that has any."""
        with self._database.transaction():
            kept, joining = self._group(person_id), self._group(other_id)
            if person_of(kept).id == person_of(joining).id:
                raise StoreError(message("store-same-person"))
            stamp, person = new_stamp(self._database), person_of(kept)
            details = {name: value for name in DETAILS if (value := getattr(person, name)) not in (None, "")}
            for enrolment in (*kept, *joining):
                write_join(self._database, person.id, enrolment.id, stamp)
                write_enrolment(self._database, changed(enrolment, details, stamp))
            # What was exported under the first one's code keeps its numbers.
            for filing in filings_of(self._database, (one.id for one in joining)):
                self._database.run("UPDATE screenings SET instance = NULL WHERE id = ?", filing.id)
            settle(self._database, [one.id for one in (*kept, *joining)])

    def move(self, screening_id: str, person_id: str) -> None:
        """A screening was filed under the wrong person. If it was their only one, they go too."""
        with self._database.transaction():
            filing, group = self._filing(screening_id), self._group(person_id)
            if any(one.id == filing.person_id for one in group):
                raise StoreError(message("store-already-theirs"))
            move_filing(self._database, filing, group[0].id, new_stamp(self._database))
            settle(self._database, [filing.person_id, group[0].id], drop_empty=True)

    def split(self, screening_ids: Collection[str], name: str, code: str) -> Person:
        """These screenings of one person's are someone else's, who is not in the store yet."""
        database = self._database
        with database.transaction():
            filings = sorted(map(self._filing, set(screening_ids)), key=lambda one: one.made)
            group, chosen = self._group(filings[0].person_id), {one.id for one in filings}
            own = {one.id: {filing.id for filing in filings_of(database, [one.id])} for one in group}
            if not chosen < set().union(*own.values()):
                raise StoreError(message("store-split-all"))
            person = replace(filings[-1].summary.person, id=new_id(), name=name.strip(), code=code.strip())
            if not person.name + person.code:
                raise StoreError(message("store-no-label"))
            self._check_code(person)
            # An enrolment that goes whole takes along whatever its device still has to send.
            leaving = [one for one in group if own[one.id] and own[one.id] <= chosen]
            if not leaving:
                leaving = [enrolled(person, new_stamp(database))]
            stamp, staying = new_stamp(database), [one for one in group if one not in leaving]
            for enrolment in leaving:
                write_enrolment(
                    database, changed(enrolment, {key: getattr(person, key) for key in DETAILS}, stamp)
                )
            for enrolment in (*leaving, *staying):
                for other in (*leaving, *staying):
                    write_join(
                        database, enrolment.id, other.id, stamp, (enrolment in leaving) == (other in leaving)
                    )
            for filing in filings:
                move_filing(database, filing, leaving[0].id, stamp)
            settle(database, [one.id for one in (*leaving, *staying)])
            # The details that stay were perhaps overwritten with those of the one who leaves.
            last = max(
                filings_of(database, (one.id for one in staying)), key=lambda one: one.made
            ).summary.person
            self.change(
                staying[0].id, {key: getattr(last, key) for key in ("age_years", "schooling_years", "sex")}
            )
            return person_of(self._group(leaving[0].id))

    def _check_code(self, person: Person) -> None:
        if self.has_withdrawn(person):
            raise WithdrawnError
        if self.with_code(person.code):
            raise StoreError(message("store-code-taken"))

    def _group(self, person_id: str) -> list[Enrolment]:
        if not (group := enrolments_of(self._database, person_id)):
            raise StoreError(message("store-no-person"))
        return sorted(group, key=lambda one: (one.made, one.id))

    def _filing(self, screening_id: str) -> Filing:
        if not (filing := read_filing(self._database, screening_id)):
            raise StoreError(message("store-no-screening"))
        return filing


def matching(text: str) -> tuple[str, list[str]]:
    """A condition on `people`, and its values."""
    terms = search_terms(text)[:MOST_SEARCH_TERMS]
    return " AND ".join(["instr(search_key, ?)"] * len(terms)) or "TRUE", terms
