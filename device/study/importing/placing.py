"""Finds the stored person and screening that a visit's files belong to, or that there is none."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import replace as with_fields
from functools import reduce
from operator import or_

from ...hearing.transcripts import is_transcript
from ...records.person import Person, new_id
from ...store.enrolments import enrolled, enrolments_of
from ...store.filings import Filing, filings_of, filings_where
from ...store.imported_files import ImportedFile, overlap
from ...store.labels import code_mark
from ...store.remnants import TakenBack, taken_back
from ...store.store import Store
from ...store.traits import Traits, difference, file_trait, traits_of
from ...store.withdrawals import claims, content_mark, marks_in, place_mark, withdrawals_near
from .records import Recording, Visit

Files = Sequence[Recording]

TELLING_TRANSCRIPTS = 3  # Fewer may well be the same at another visit.


@dataclass(frozen=True)
class Placement:
    person_id: str
    screening_id: str
    filing: Filing | None = None
    """Of the screening, if it is stored."""
    withdrawn: bool = False
    shares_code: bool = False
    """Someone else in the store has this code."""
    is_someone_elses: bool = False
    """Staff have moved the screening to a person who never had this code."""
    taken_back: TakenBack | None = None
    """The screening that an earlier import made of these files."""


def place_visits(
    visits: Mapping[Visit, Files], store: Store | None, protocol: str, replace: bool
) -> dict[Visit, Placement]:
    """All have one code. A code or label joins them to records only if nothing speaks against it."""
    people: list[dict[Visit, Files]] = []
    for visit, files in visits.items():
        if not (own := next((one for one in people if not difference(_traits(one), _traits([visit]))), None)):
            people.append(own := {})
        own[visit] = files
    places: dict[Visit, Placement] = {}
    for own in people:
        person_id, taken = new_id(), {one.screening_id for one in places.values()}
        places |= (
            _place(own, store, protocol, replace, taken)
            if store
            else {one: Placement(person_id, new_id()) for one in own}
        )
    is_shared = (
        len({one.person_id for one in places.values() if not one.is_someone_elses}) > 1 and len(people) > 1
    )
    return {
        visit: with_fields(one, shares_code=one.shares_code or is_shared) for visit, one in places.items()
    }


def _place(
    visits: Mapping[Visit, Files], store: Store, protocol: str, replace: bool, taken: set[str]
) -> dict[Visit, Placement]:
    """One person's. No visit gets a screening that is `taken`."""
    code, given = next(iter(visits)).participant, _traits(visits)
    holders = [one.person.id for one in store.people.all_with_code(code)]
    filings = filings_where(store.database, "filed_as = ? ORDER BY arrival", mark := code_mark(code))
    held = (one.id for holder in holders for one in enrolments_of(store.database, holder))
    filings += [one for one in filings_of(store.database, held) if one.filed_as and one not in filings]
    filings = [one for one in filings if one.id not in taken]
    found = _find_again(visits, filings, store, given, replace)
    new = {visit: files for visit, files in visits.items() if visit not in found}
    with_files = given | _file_traits(new)
    owners = {_person_id(store, one) for one in found.values() if _has_had(store, one, code)}
    fitting = owners or {
        one for one in holders if not difference(store.people.traits(one), given if replace else with_files)
    }
    known = fitting.pop() if len(fitting) == 1 else ""
    earlier = {
        visit: taken_back(store.database, mark, [(one.sha256, one.real_path) for one in files])
        for visit, files in new.items()
    }
    gone = (
        one.person_id
        for one in earlier.values()
        if one and one.filed_as == mark and not store.people.get(one.person_id)
    )
    person_id = known or (new_id() if taken else next(gone, new_id()))
    withdrawn = _withdrawn(store, new, with_files, is_known=bool(known))
    places = {
        visit: Placement(_person_id(store, one), one.id, one, is_someone_elses=not _has_had(store, one, code))
        for visit, one in found.items()
    }
    own = [one for one in filings if one not in found.values() and _person_id(store, one) == known]
    for visit, before in earlier.items():
        late = next((one for one in own if _is_same_visit(visit, one, protocol)), None)
        in_use = taken | {one.screening_id for one in places.values()}
        reused = (
            before
            if before and not (late or store.holds(before.screening_id) or before.screening_id in in_use)
            else None
        )
        screening_id = late.id if late else reused.screening_id if reused else new_id()
        places[visit] = Placement(
            person_id, screening_id, late, visit in withdrawn, bool(holders) and not known, taken_back=reused
        )
    return places


def _traits(visits: Iterable[Visit]) -> Traits:
    return reduce(or_, (traits_of(visit.person, visit.day.year if visit.day else 0) for visit in visits))


def _find_again(
    visits: Mapping[Visit, Files], filings: list[Filing], store: Store, given: Traits, replace: bool
) -> dict[Visit, Filing]:
    """By their files, so that a visit is known whatever a table now says of it."""
    pairs = [
        _Pair(visit, files, filing, stored, unlike)
        for filing in filings
        for stored, unlike in [
            (
                store.recordings.of_screening(filing.id),
                bool(difference(store.people.traits(filing.person_id), given)),
            )
        ]
        for visit, files in visits.items()
    ]
    signs: tuple[Callable[[_Pair], bool], ...] = (
        lambda pair: pair.same_label and pair.in_place,
        lambda pair: pair.in_place,
        lambda pair: pair.same_label and bool(pair.shared_audio),
        lambda pair: any(not one.path.exists() for one in pair.shared_audio) or pair.has_moved,
        lambda pair: pair.same_label and not pair.unlike and (pair.is_copy or pair.is_edited(replace)),
    )
    found: dict[Visit, Filing] = {}
    pairs = sorted((one for one in pairs if not one.is_another), key=lambda one: -len(one.overlap[0]))
    for sign in signs:
        for pair in pairs:
            if pair.visit not in found and pair.filing not in found.values() and sign(pair):
                found[pair.visit] = pair.filing
    return found


@dataclass(frozen=True)
class _Pair:
    visit: Visit
    files: Files
    filing: Filing
    stored: Sequence[ImportedFile]
    unlike: bool
    """The details speak against their being one person's."""

    @property
    def same_label(self) -> bool:
        return self.visit.label == self.filing.label

    @property
    def overlap(self) -> tuple[set[str], set[str]]:
        return overlap(
            ((one.subtest, one.sha256) for one in self.files),
            ((one.subtest, one.sha256) for one in self.stored),
        )

    @property
    def in_place(self) -> bool:
        return not {(one.sha256, one.real_path) for one in self.files}.isdisjoint(
            (one.sha256, one.path) for one in self.stored
        )

    @property
    def shared_audio(self) -> list[ImportedFile]:
        hashes = {one.sha256 for one in self.files}
        return [one for one in self.stored if one.sha256 in hashes and not is_transcript(one.path)]

    @property
    def is_copy(self) -> bool:
        same, differing = self.overlap
        return bool(same) and not differing

    @property
    def is_another(self) -> bool:
        """Many visits share a transcript or two, also in the same place if a folder is used again."""
        elsewhen = (self.visit.is_labelled and not self.same_label) or not _may_be_on_same_day(
            self.visit, self.filing
        )
        return bool(self.overlap[1]) and (self.unlike or (elsewhen and not self.shared_audio))

    @property
    def has_moved(self) -> bool:
        same, differing = self.overlap
        return (
            len(same) >= TELLING_TRANSCRIPTS
            and not differing
            and not any(one.path.exists() for one in self.stored)
        )

    def is_edited(self, replace: bool) -> bool:
        paths = {one.path for one in self.stored if replace or is_transcript(one.path)}
        return any(one.real_path in paths for one in self.files)


def _withdrawn(store: Store, visits: Mapping[Visit, Files], traits: Traits, is_known: bool) -> set[Visit]:
    withdrawn: set[Visit] = set()
    for visit, files in visits.items():
        mark = code_mark(visit.participant)
        places = {place_mark(one.sha256, one.real_path): one for one in files}
        contents = {content_mark(one.sha256, mark) for one in files}
        near = withdrawals_near(store.database, {mark, *places, *contents})
        for withdrawal in near:
            very_files = [places[one] for one in withdrawal.file_marks & places.keys()]
            unlike = difference(traits, withdrawal.traits)
            # Many people type the same words, so a transcript shows little if others of its visit differ.
            clash = difference(Traits(files=traits.files), withdrawal.traits)
            if any(not (is_transcript(one.path) and clash and unlike != "visit") for one in very_files) or (
                withdrawal.file_marks & contents and not (unlike or is_known)
            ):
                withdrawn |= set(visits) if mark in withdrawal.code_marks and not is_known else {visit}
            elif mark not in withdrawal.code_marks and contents and contents <= withdrawal.file_marks:
                withdrawn.add(visit)  # Staff had moved it to the person who withdrew.
        if not is_known and any(one.keeps_out for one in claims(near, [enrolled(visit.person, "")], traits)):
            withdrawn.add(visit)
    return withdrawn


def _is_same_visit(visit: Visit, filing: Filing, protocol: str) -> bool:
    """For files that come later than the rest."""
    return (visit.label, protocol) == (filing.label, filing.summary.protocol) and _may_be_on_same_day(
        visit, filing
    )


def _may_be_on_same_day(visit: Visit, filing: Filing) -> bool:
    started_at = filing.summary.started_at if filing.summary.clock_trusted else None
    return not (started_at and visit.day) or started_at.date() == visit.day.date()


def _file_traits(visits: Mapping[Visit, Files]) -> Traits:
    marks = (
        file_trait(visit.label, one.subtest, one.sha256) for visit, files in visits.items() for one in files
    )
    return Traits(files=frozenset(marks))


def _person_id(store: Store, filing: Filing) -> str:
    return (store.people.get(filing.person_id) or Person()).id


def _has_had(store: Store, filing: Filing, code: str) -> bool:
    """False once staff have moved it to someone else."""
    return code_mark(code) in marks_in(enrolments_of(store.database, filing.person_id))
