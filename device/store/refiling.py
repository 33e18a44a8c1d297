"""Changes of whose a screening is that may also change its result."""

from msgspec.structs import replace

from ..scoring.review import reassess
from .combining import FACTS, facts_of
from .enrolments import enrolments_of
from .filings import filings_of
from .grouping import settle
from .store import Store
from .uniting import ModelsFor, fold_twins

DAYS_IN_YEAR = 365.25


def join_people(store: Store, person_id: str, other_id: str, models_for: ModelsFor) -> None:
    """A visit that both have from the same files becomes one."""
    database = store.database
    with database.transaction():
        store.people.join(person_id, other_id)
        filings = filings_of(database, (one.id for one in enrolments_of(database, person_id)))
        settle(database, fold_twins(database, (one.filed_as for one in filings), models_for))


def move_screening(store: Store, screening_id: str, person_id: str, models_for: ModelsFor) -> None:
    """Where its age, schooling or sex cannot be theirs, it was the wrong person's, and it is scored anew."""
    with store.database.transaction():
        result, person = store.result(screening_id), store.people.get(person_id)
        year = result.started_at.year if result.started_at and result.clock_trusted else 0
        unlike = person and store.people.unlike(replace(result.person, id=person_id, name=""), year)
        dated = [one.summary for one in store.entries_of(person_id) if one.summary.clock_trusted]
        store.people.move(screening_id, person_id)
        if not (person and unlike):
            return
        details = {name: getattr(person, name) for name in FACTS}
        for known in dated[-1:]:
            if year and result.started_at and known.started_at and known.person.age_years:
                years = (result.started_at - known.started_at).days / DAYS_IN_YEAR
                details["age_years"] = known.person.age_years + round(years)
        mended = replace(result, person=replace(result.person, **details))
        if facts_of(mended) != facts_of(result):
            store.save_mended(reassess(mended, models_for(result.protocol.language)))
