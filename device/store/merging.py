"""Takes another store's records in. Any order of merges, with any repeats, ends the same."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from dataclasses import replace as with_fields
from itertools import product
from pathlib import Path

from msgspec.structs import replace

from ..languages.wording import ENGLISH
from ..records.person import Person
from . import erasure
from .conflicts import Conflict, claims_on, find_conflicts
from .database import Database
from .enrolments import (
    Enrolment,
    enrolled,
    enrolments_of,
    person_of,
    read_enrolment,
    united,
    write_enrolment,
    write_join,
)
from .errors import StoreError
from .filings import Filing, move_filing, read_filing, write_filing, write_revision
from .format_1 import is_named_by_code
from .grouping import settle, traits_in
from .imported_files import ImportedFiles
from .labels import mark_of
from .remnants import was_discarded
from .schema import unpack
from .stamps import LATEST, latest_count, witness
from .store import Store
from .traits import difference
from .transfer import opened_transfer
from .uniting import ModelsFor, fold, fold_twins, models_in, rename, shared_files, unite
from .withdrawals import (
    Withdrawal,
    all_withdrawals,
    claims,
    content_mark,
    marks_in,
    withdrawals_near,
    write_withdrawal,
)


@dataclass(frozen=True)
class Merged:
    added: int
    updated: int
    unchanged: int
    withheld: int
    """Screenings of people who have withdrawn."""
    withheld_people: tuple[str, ...]
    discarded: int
    """Screenings that were erased here before, by staff or by retention."""
    erased_people: int = 0
    """They withdrew on the other device."""
    conflicts: tuple[Conflict, ...] = ()
    """All that the store now has."""

    @property
    def clashes(self) -> tuple[str, ...]:
        """Codes that stand for several people."""
        return tuple(one.people[0].person.code for one in self.conflicts if not one.fit)

    def __str__(self) -> str:
        return "\n".join([self.counts, *(ENGLISH(one.what) for one in self.conflicts)])

    @property
    def counts(self) -> str:
        lines = [f"{self.added} added, {self.updated} updated, {self.unchanged} already here."]
        if self.withheld:
            whose = ", ".join(self.withheld_people)
            lines.append(f"Screenings left out, since their person has withdrawn: {self.withheld} ({whose}).")
        if self.discarded:
            lines.append(f"Screenings left out, since they were erased here before: {self.discarded}.")
        if self.erased_people:
            lines.append(f"People erased, since they withdrew on the other device: {self.erased_people}.")
        return "\n".join(lines)


def merge_transfer(
    store: Store, path: Path, passphrase: str, bundle_folder: Path | None = None, erase: bool = False
) -> Merged:
    """All of it or none. People who withdrew on the other device are conflicts, unless `erase` is true."""
    if store.site.mode == "home":
        raise StoreError("This store is for one home, and has no passphrase. Nothing is merged into it.")
    with opened_transfer(path, passphrase, store.folder) as source:
        return merge_database(store.database, source, models_in(bundle_folder), erase)


def merge_database(database: Database, source: Database, models_for: ModelsFor, erase: bool) -> Merged:
    with database.transaction():
        merged = _Merge(database, source, models_for).run()
        leaving = [one for one in find_conflicts(database) if one.may_erase] if erase else []
        for conflict in leaving:
            erasure.confirm_withdrawal(database, conflict.people[0].person.id)
        conflicts = tuple(find_conflicts(database))
    erasure.clear_traces(database)
    return with_fields(merged, erased_people=len(leaving), conflicts=conflicts)


@dataclass(frozen=True)
class _Merge:
    database: Database
    source: Database
    models_for: ModelsFor
    touched: set[str] = field(default_factory=set)
    """Enrolments whose records have changed."""

    def run(self) -> Merged:
        database, source = self.database, self.source
        before: dict[int, str] = dict(database.run("SELECT arrival, revision_id FROM screenings"))
        witness(database, latest_count(source))
        for withdrawal in all_withdrawals(source):
            write_withdrawal(database, withdrawal)
        barred = self._take_people()
        taken, withheld, discarded = [], Counter[str](), 0
        for theirs, known_by in self._their_filings():
            held = read_filing(database, theirs.id)
            if not held and was_discarded(database, theirs.id, theirs, source):
                discarded += 1
            elif theirs.person_id in barred and not (held and held.moved > theirs.moved):
                withheld[barred[theirs.person_id]] += 1
            else:
                taken.append(self._take_screening(held, theirs, known_by))
        self._follow_moves()
        marks = [one.filed_as for one in taken if one.person_id in self.touched]
        self.touched.update(fold_twins(database, marks, self.models_for))
        settle(database, self.touched, drop_empty=True)
        counts = Counter(self._change_in(one, before) for one in taken)
        return Merged(
            counts["added"],
            counts["updated"],
            counts["unchanged"],
            withheld.total(),
            tuple(sorted(withheld)),
            discarded,
        )

    def _take_people(self) -> dict[str, str]:
        """Gives the participant of each enrolment that is kept out."""
        database, source, barred = self.database, self.source, {}
        groups: dict[str, list[Enrolment]] = defaultdict(list)
        for same_as, record in source.run("SELECT same_as, record FROM people ORDER BY rowid"):
            groups[same_as].append(unpack(record, Enrolment))
        query = "SELECT DISTINCT same_as FROM screenings JOIN people p ON p.id = person_id"
        screened = {same_as for (same_as,) in source.run(query)}
        for same_as, group in groups.items():
            ours = {one.id: read_enrolment(database, one.id) for one in group}
            out = self._kept_out(group)
            for theirs in group:
                if not (held := ours[theirs.id]) and theirs.id in out:
                    barred[theirs.id] = person_of(group).code or same_as
                elif held != theirs and (same_as in screened or any(ours.values())):
                    write_enrolment(database, united(held, theirs) if held else theirs)
                    self.touched.add(theirs.id)
        for one, other, stamp, joined in source.run("SELECT * FROM joins"):
            if write_join(database, one, other, stamp, joined):
                self.touched.update((one, other))
        return barred

    def _kept_out(self, group: list[Enrolment]) -> set[str]:
        near = withdrawals_near(self.database, marks_in(group))
        found = claims(near, group, traits_in(self.source, group)) if near else ()
        return {one.id for claim in found if claim.keeps_out for one in claim.enrolments}

    def _their_filings(self) -> Iterator[tuple[Filing, str | None]]:
        for record, known_by in self.source.run("SELECT record, known_by FROM screenings ORDER BY arrival"):
            yield unpack(record, Filing), known_by

    def _take_screening(self, held: Filing | None, theirs: Filing, known_by: str | None) -> Filing:
        database, source, their_id = self.database, self.source, theirs.id
        if held and is_named_by_code(their_id) and not self._is_same(held, theirs):
            rename(database, held, (own := _with_own_id(held)).id)
            write_filing(database, own)
            theirs = _with_own_id(theirs)
            held = read_filing(database, theirs.id)
        id_ = held.id if held else theirs.id
        if not held:
            write_filing(database, replace(theirs, former_ids=frozenset()), known_by)
        if held != theirs:
            for row in source.run(
                "SELECT id, record FROM revisions WHERE screening_id = ? ORDER BY arrival", their_id
            ):
                write_revision(database, id_, *row)
            for file in ImportedFiles(source).of_screening(their_id) if theirs.filed_as else ():
                ImportedFiles(database).add(file._replace(screening_id=id_))
            self.touched.update(one.person_id for one in (held, theirs) if one)
        for (answer_id,) in source.run("SELECT answer_id FROM clips WHERE screening_id = ?", their_id):
            if not database.value("SELECT 1 FROM audio.clips WHERE answer_id = ?", answer_id):
                pcm = source.value("SELECT pcm FROM clips WHERE answer_id = ?", answer_id)
                database.run("INSERT INTO audio.clips VALUES (?, ?, '', ?)", answer_id, id_, pcm)
        for former_id in theirs.former_ids:
            twin, stored = read_filing(database, former_id), read_filing(database, id_)
            if twin and stored and twin != stored:
                self.touched.add(twin.person_id)
                fold(database, stored, twin, self.models_for)
        if held != theirs and (held or theirs.former_ids):
            unite(database, read_filing(database, id_) or theirs, theirs, self.models_for)
        return replace(theirs, id=id_)

    def _is_same(self, ours: Filing, theirs: Filing) -> bool:
        """Format 1 named an imported visit after its code and label, which two people may share."""
        query = "SELECT id FROM revisions WHERE screening_id = ?"
        revisions = set(self.database.run(query, ours.id)) & set(self.source.run(query, theirs.id))
        if not (revisions or shared_files(self.database, ours.id, theirs.id, self.source)):
            return False
        if ours.person_id == theirs.person_id or (revisions and ours.moved != theirs.moved):
            return True
        sides = (self.database, ours), (self.source, theirs)
        traits = (traits_in(database, enrolments_of(database, one.person_id)) for database, one in sides)
        return not difference(*traits)

    def _follow_moves(self) -> None:
        """What was split or moved before a withdrawal decides whose records it erases here."""
        database = self.database
        for withdrawal in all_withdrawals(database):
            for own, (other, stamp) in product(withdrawal.enrolment_ids, withdrawal.apart.items()):
                if write_join(database, own, other, stamp, joined=False):
                    self.touched.update((own, other))
            for screening_id, stamp in withdrawal.moved_in.items():
                filing = read_filing(database, screening_id)
                if filing and not self._is_namesake(filing, withdrawal):
                    self._move(filing, min(withdrawal.enrolment_ids), stamp)
        if moves := self.source.value("SELECT value FROM facts WHERE name = 'moves'"):
            for screening_id, (owner, stamp) in unpack(moves, dict[str, tuple[str, str]]).items():
                filing = read_filing(database, screening_id)
                if filing and claims_on(database, enrolments_of(database, filing.person_id)):
                    self._move(filing, owner, stamp)

    def _move(self, filing: Filing, owner: str, stamp: str) -> None:
        if filing.moved >= stamp:
            return
        if not read_enrolment(self.database, owner):  # A whole file will bring their details.
            before = person_of(enrolments_of(self.database, filing.person_id))
            stand_in = Person(id=owner, name=f"← {before.code or before.name}")
            write_enrolment(self.database, enrolled(stand_in, LATEST))
        move_filing(self.database, filing, owner, stamp)
        self.touched.update((owner, filing.person_id))

    def _is_namesake(self, filing: Filing, withdrawal: Withdrawal) -> bool:
        files = ImportedFiles(self.database).of_screening(filing.id)
        marks = (content_mark(one.sha256, filing.filed_as) for one in files)
        return is_named_by_code(filing.id) and withdrawal.file_marks.isdisjoint(marks)

    def _change_in(self, filing: Filing, before: dict[int, str]) -> str:
        query = """SELECT arrival, revision_id FROM screenings
            WHERE id = coalesce((SELECT screening_id FROM former_ids WHERE id = ?1), ?1)"""
        for arrival, now in self.database.run(query, filing.id):
            if arrival not in before:
                return "added"
            if now != before[arrival]:
                self.database.run("UPDATE screenings SET unread = 1 WHERE arrival = ?", arrival)
                return "updated"
        return "unchanged"


def _with_own_id(filing: Filing) -> Filing:
    """Made before any other, so that the shared id is never chosen over it."""
    return replace(filing, id=uuid.UUID(mark_of(filing.id, filing.person_id)[:32], version=4).hex, made="")
