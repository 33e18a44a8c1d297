"""Plans an import, and carries it out one committed visit at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from ....models.messages import Message
from ...languages.wording import ENGLISH
from ...protocols.loader import load_protocol
from ...records.person import Person
from ...records.protocol import Protocol
from ...records.result import Result
from ...scoring.models import ScoringModels
from ...scoring.review import CorrectionError, reassess
from ...store.combining import with_evidence_of
from ...store.errors import StoreError, WithdrawnError
from ...store.imported_files import ImportedFile
from ...store.locations import default_bundle_folder
from ...store.store import Store
from .mapping import Naming, map_files
from .plan import Plan, make_plan
from .records import FileReport, FileStatus, MappingError, Recording, report_on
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
        bundle_folder: Path | None = None,
        workers: int | None = None,
        *,
        plan: Plan | None = None,
        reference_reason: Message | None = None,
    ) -> Iterator[FileReport]:
        """A report for each file. A scored file is in the store by the time that it is reported."""
        plan, form = plan or self.plan(store), cache(self._form)
        yield from plan.settled
        for one in plan.found_again:
            store.recordings.note_move(one.key, one.path)
        stated = zip(plan.batches, self._stated_forms(plan), strict=True)
        jobs = [Job(batch, form(number or 1), form_stated=bool(number)) for batch, number in stated]
        models = Models(bundle_folder or default_bundle_folder(), form(1).language, reference_reason)
        examiner = models.examiner()
        for scored in score_all(jobs, models, examiner, workers or worker_count()):
            try:
                result = _save(store, scored, examiner.models)
            except (WithdrawnError, CorrectionError) as error:
                status: FileStatus = "withdrawn" if isinstance(error, WithdrawnError) else "error"
                yield from (report_on(one, status, str(error)) for one in scored.batch.recordings)
            else:
                yield from (
                    _report(one, result, scored.elapsed_s[one.subtest]) for one in scored.batch.recordings
                )

    def _stated_forms(self, plan: Plan) -> list[int | None]:
        return [batch.visit.form or self.form for batch in plan.batches]

    def _form(self, form: int) -> Protocol:
        return load_protocol(self.protocol, self.language, form)


def _save(store: Store, scored: Scored, models: ScoringModels) -> Result:
    """A file that could not be read is not noted as imported, so the next run tries it again."""
    result = scored.result
    if not (read := [one for one in scored.batch.recordings if _was_read(one, result)]):
        return result
    with store.database.transaction():
        if store.holds(result.id):
            result = reassess(with_evidence_of(store.result(result.id), result), models)
        elif known := store.people.with_code(result.person.code):
            person, given = _as_known(result.person, known), result.person
            result = replace(result, person=person)
            if (person.schooling_years, person.sex) != (given.schooling_years, given.sex):
                result = reassess(result, models)
        store.add_revision(result)
        store.label_visit(result.id, scored.batch.visit.label)
        for one in read:
            store.recordings.add(
                one.key, ImportedFile(result.id, one.subtest, one.path), result.answer(one.subtest).id
            )
    return result


def _was_read(recording: Recording, result: Result) -> bool:
    return any(one.was_taken for one in result.evidence.tries(recording.subtest))


def _report(recording: Recording, result: Result, elapsed_s: float) -> FileReport:
    answer = result.answer(recording.subtest)
    advice = (answer.quality.advice,) if answer.quality and answer.quality.verdict != "ok" else ()
    status: FileStatus = answer.score.status if _was_read(recording, result) else "error"
    return report_on(
        recording, status, " ".join(map(ENGLISH, (*advice, *answer.warnings))), answer.score.score, elapsed_s
    )


def _as_known(person: Person, known: Person) -> Person:
    """Their age at this visit is only ever the one that was given for it."""
    schooling_years = known.schooling_years if person.schooling_years is None else person.schooling_years
    return replace(
        known, age_years=person.age_years, schooling_years=schooling_years, sex=person.sex or known.sex
    )
