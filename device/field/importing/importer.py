"""Plans an import, and carries it out one committed visit at a time."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from ....models.bundle import Bundle
from ...locations import default_bundle_folder
from ...protocols.loader import load_protocol
from ...protocols.records import Protocol
from ...screening.outcome import conclude
from ...screening.records import Person
from ...store.errors import StoreError, WithdrawnError
from ...store.store import Store
from ..combining import with_answers_of
from .mapping import Naming, map_files
from .plan import Plan, make_plan
from .records import FileReport, MappingError, report_on
from .scoring import Job, Scored
from .workers import Models, score_all, worker_count


@dataclass(frozen=True)
class Import:
    """A folder of recordings, and how to read it. Nothing in the folder is ever changed."""

    folder: Path
    protocol: str | Path = "standard"
    language: str = "en"
    naming: Naming = field(default_factory=Naming)
    form: int | None = None
    """Which parallel form people were given, where neither a name nor the table says."""

    def plan(self, store: Store | None) -> Plan:
        """What would become of each file. Without a store, every file is new."""
        if store and store.site.mode == "home":
            raise StoreError(
                "This store is for one home, and has no passphrase. Give the study a store of its own: "
                "set VOXCOG_HOME to a new folder and run `voxcog data setup`."
            )
        protocol = self._form(1)
        plan = make_plan(map_files(self.folder, self.naming, protocol), protocol, store)
        if any(not 1 <= form <= protocol.form_count for form in self._stated_forms(plan) if form is not None):
            raise MappingError(f"The forms of {protocol.name} go from 1 to {protocol.form_count}.")
        return plan

    def run(
        self,
        store: Store,
        plan: Plan | None = None,
        bundle_folder: Path | None = None,
        workers: int | None = None,
        reference_reason: str = "",
    ) -> Iterator[FileReport]:
        """A report for each file. A scored file is in the store by the time that it is reported."""
        plan, form = plan or self.plan(store), cache(self._form)
        bundle = Bundle.open(bundle_folder or default_bundle_folder())
        yield from plan.settled
        for one in plan.found_again:
            update = "UPDATE recordings SET path = ?1 WHERE sha256 = ?2 AND path != ?1"
            store.database.run(update, os.fsencode(one.path.resolve()), one.sha256)
        # Of these, the first form is only a guess.
        varying = frozenset(one.name for one in form(1).subtests if one not in form(2).subtests)
        jobs = [
            Job(batch, form(stated or 1), frozenset() if stated else varying)
            for batch, stated in zip(plan.batches, self._stated_forms(plan), strict=True)
        ]
        models = Models(bundle.folder, form(1).language, reference_reason)
        for scored in score_all(jobs, models, workers or worker_count()):
            try:
                _save(store, scored)
            except WithdrawnError as error:
                yield from (report_on(one, "withdrawn", str(error)) for one in scored.batch.recordings)
            else:
                yield from scored.reports

    def _stated_forms(self, plan: Plan) -> list[int | None]:
        return [batch.visit.form or self.form for batch in plan.batches]

    def _form(self, form: int) -> Protocol:
        return load_protocol(self.protocol, self.language, form)


def imported_from(store: Store, folder: Path) -> list[str]:
    """The screenings that hold a file from `folder`."""
    rows = store.database.run("SELECT screening_id, path FROM recordings")
    root = folder.resolve()
    return list({one: None for one, path in rows if Path(os.fsdecode(path)).is_relative_to(root)})


def _save(store: Store, scored: Scored) -> None:
    """A file that could not be read is not noted as imported, so the next run tries it again."""
    batch, result = scored.batch, scored.result
    read = [
        one for one, report in zip(batch.recordings, scored.reports, strict=True) if report.status != "error"
    ]
    if not read:
        return
    with store.database.transaction():
        known = store.people.with_code(result.person.code)
        if known:
            result = conclude(
                replace(result, person=_as_known(result.person, known)), result.bundle_fingerprint
            )
        store.add_revision(
            with_answers_of(store.result(result.id), result) if store.holds(result.id) else result
        )
        label = "UPDATE screenings SET visit_label = ?, unread = 1 WHERE id = ?"
        store.database.run(label, batch.visit.label, result.id)
        for one in read:
            values = (one.sha256, result.id, one.subtest, result.answer(one.subtest).id)
            insert = "INSERT OR IGNORE INTO recordings VALUES (?, ?, ?, ?, ?)"
            store.database.run(insert, *values, os.fsencode(one.path.resolve()))


def _as_known(person: Person, known: Person) -> Person:
    """Their age at this visit is only ever the one that was given for it."""
    schooling_years = known.schooling_years if person.schooling_years is None else person.schooling_years
    return replace(
        known, age_years=person.age_years, schooling_years=schooling_years, sex=person.sex or known.sex
    )
