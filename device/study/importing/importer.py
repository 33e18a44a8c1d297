"""Plans an import, and carries it out one committed visit at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from ....models.messages import Message
from ...languages.wording import ENGLISH
from ...protocols.loader import builtin_protocols, load_protocol
from ...records.evidence import Answer
from ...records.protocol import Protocol
from ...records.result import Result, ScoredAnswer
from ...scoring.models import ScoringModels
from ...scoring.review import CorrectionError, reassess
from ...store.combining import FACTS
from ...store.errors import StoreError, WithdrawnError
from ...store.grouping import settle
from ...store.imported_files import ImportedFile
from ...store.labels import code_mark
from ...store.locations import default_bundle_folder
from ...store.site import Site
from ...store.stamps import new_stamp
from ...store.store import Store
from ...store.uniting import fold_twins
from ...store.withdrawals import withdrawals_near
from ..whole.grids import grid_of, session_answers
from ..whole.stated import SESSION
from .mapping import Naming, grid_path, map_files
from .mending import AnswerKey, mended
from .plan import SHARED_CODE, Plan, make_plan
from .records import FileReport, FileStatus, MappingError, Recording, Visit, report_on
from .scoring import Scored
from .workers import Models, score_all, worker_count

Load = Callable[[str | Path, str, int], Protocol]


@dataclass(frozen=True)
class Import:
    """A folder of recordings, and how to read it. Nothing in the folder is ever changed.

    A stored visit keeps the protocol, language and form that are not given here. A new one gets `defaults`.
    """

    folder: Path | str
    protocol: str | Path | None = None
    language: str | None = None
    naming: Naming = field(default_factory=Naming)
    form: int | None = None
    """Which parallel form people were given, where neither a name nor the table says."""
    replace: bool = False
    """A recording takes the place of another that was imported for the same subtest and visit."""
    defaults: Site = field(default_factory=lambda: Site(mode="field"))

    def plan(self, store: Store | None) -> Plan:
        """What would become of each file. Without a store, every file is new."""
        if store and store.site.mode == "home":
            raise StoreError(
                "This store is for one home, and has no passphrase. Give the study a store of its own: "
                "set VOXCOG_HOME to a new folder and run `voxcog data setup`."
            )
        key_for = partial(self._key_for, cache(load_protocol))
        mapped, notes = map_files(
            Path(self.folder), self.naming, key_for(Visit(participant=""), None).protocol
        )
        return make_plan(mapped, notes, store, key_for, self.replace)

    def run(
        self,
        store: Store,
        bundle_folder: Path | str | None = None,
        workers: int | None = None,
        *,
        plan: Plan | None = None,
        reference_reason: Message | None = None,
    ) -> Iterator[FileReport]:
        """A report for each file. A scored file is in the store by the time that it is reported."""
        plan = plan or self.plan(store)
        yield from plan.settled
        with store.database.transaction():
            for screening_id, one in plan.found_again:
                store.recordings.note_move(screening_id, one.subtest, one.sha256, one.real_path)
        recut = {one.path for batch in plan.batches for one in batch.recordings}
        for screening_id, one in plan.found_again:
            if one.path not in recut:
                self._write_grid(store, screening_id, one)
        for language in dict.fromkeys(batch.key.protocol.language for batch in plan.batches):
            batches = [batch for batch in plan.batches if batch.key.protocol.language == language]
            models = Models(Path(bundle_folder or default_bundle_folder()), language, reference_reason)
            examiner = models.examiner()
            for scored in score_all(batches, models, examiner, workers or worker_count()):
                files = (*scored.batch.recordings, *scored.batch.rescored)
                try:
                    result = _save(store, scored, examiner.models)
                except (WithdrawnError, CorrectionError) as error:
                    status: FileStatus = "withdrawn" if isinstance(error, WithdrawnError) else "error"
                    yield from (report_on(one, status, str(error)) for one in files)
                else:
                    for one in files:
                        self._write_grid(store, result.id, one)
                        yield from _reports(one, result, scored)

    def _write_grid(self, store: Store, screening_id: str, recording: Recording) -> None:
        path = grid_path(recording.path, self.naming.cuts, recording.visit)
        if (
            self.naming.cuts
            and recording.subtest == SESSION
            and not path.exists()
            and store.holds(screening_id)
        ):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(grid_of(session_answers(store.result(screening_id), store)), "utf-8")

    def _key_for(self, load: Load, visit: Visit, stored: Result | None) -> AnswerKey:
        source, form = self.protocol or self.defaults.protocol, visit.form or self.form
        language = self.language or (stored.protocol if stored else self.defaults).language
        protocol = load(source, language, form or (stored.protocol.form if stored else 1))
        # A built-in protocol may have grown since. Its name alone must not add tests that were never given.
        if stored and (
            not self.protocol or stored.protocol.name == str(source).lower() in builtin_protocols()
        ):
            own = stored.protocol
            is_sites_own = own.name == protocol.name and source not in builtin_protocols()
            if (language, form or own.form) != (own.language, own.form):
                protocol = load(source if is_sites_own else own.source, language, form or own.form)
            elif not is_sites_own:
                protocol = own
        if form is not None and not 1 <= form <= protocol.form_count:
            raise MappingError(f"The forms of {protocol.name} go from 1 to {protocol.form_count}.")
        return AnswerKey(protocol, bool(form))


def _save(store: Store, scored: Scored, models: ScoringModels) -> Result:
    """A file that could not be read is not noted as imported, so the next run tries it again."""
    result, batch, database = scored.result, scored.batch, store.database
    read = [(one, answer.id) for one in batch.recordings for answer in _answers_from(one, scored)]
    if not (read or batch.rescored):
        return result
    mark = code_mark(batch.visit.participant)
    with database.transaction():
        if store.holds(result.id):
            result = reassess(mended(batch, store.result(result.id), result.evidence.answers), models)
        elif known := store.people.get(result.person.id):
            lasting = {name: getattr(known, name) for name in ("schooling_years", "sex")}
            lacking = {
                name: value
                for name, value in lasting.items()
                if value is not None and getattr(result.person, name) is None
            }
            result = (
                reassess(replace(result, person=replace(result.person, **lacking)), models)
                if lacking
                else result
            )
        elif withdrawals_near(database, [result.person.id]):
            raise WithdrawnError
        else:
            store.people.enrol(result.person, again=bool(batch.place.taken_back))
        store.save_mended(result, batch.label, mark, batch.place.taken_back)
        store.mark_unread(result.id)
        for one, answer_id in read:
            file = ImportedFile(
                result.id,
                answer_id,
                one.subtest,
                one.sha256,
                new_stamp(database),
                one.real_path,
            )
            store.recordings.add(file)
        settle(database, [result.person.id, *fold_twins(database, [mark], lambda _: models)])
        _update_person(store, result.person.id)
    return result


def _update_person(store: Store, person_id: str) -> None:
    """Their details are those of their latest visit."""
    for entry in store.entries_of(person_id)[-1:]:
        latest = {name: getattr(entry.summary.person, name) for name in FACTS}
        if news := {
            name: value for name, value in latest.items() if value not in (None, getattr(entry.person, name))
        }:
            store.people.change(person_id, news)


def _answers_from(recording: Recording, scored: Scored) -> list[Answer]:
    """None if it could not be read."""
    taken = [one for one in scored.result.evidence.answers if one.was_taken]
    if recording.subtest == SESSION:
        return [one for one in taken if one.subtest not in scored.batch.separate]
    return [one for one in taken if one.subtest == recording.subtest]


def _reports(recording: Recording, result: Result, scored: Scored) -> Iterator[FileReport]:
    """A whole visit gets one for each subtest."""
    is_read = recording in scored.batch.rescored or bool(_answers_from(recording, scored))
    elapsed_s = scored.elapsed_s.get(recording.subtest, 0)
    if recording.subtest == SESSION and not is_read:
        yield report_on(
            recording, "error", scored.problem or "No subtest was taken from it.", None, elapsed_s
        )
    elif recording.subtest == SESSION:
        names = [one.name for one in result.protocol.spoken_subtests if one.name not in scored.batch.separate]
        for at, name in enumerate(names if recording.stated.searched else dict(recording.stated.spans)):
            report = _report(recording, result.answer(name), scored, is_read, elapsed_s * (not at))
            yield (
                replace(report, message="It was not found in the file.")
                if report.status == "not_given"
                else report
            )
    elif not elapsed_s and recording not in scored.batch.rescored:
        why = f"Its visit has the protocol {result.protocol.name}, which lacks this subtest."
        yield report_on(recording, "error", why)
    else:
        answer = (result if is_read else scored.result).answer(recording.subtest)
        yield _report(recording, answer, scored, is_read, elapsed_s)


def _report(
    recording: Recording, answer: ScoredAnswer, scored: Scored, is_read: bool, elapsed_s: float
) -> FileReport:
    is_poor = answer.quality and answer.quality.verdict != "ok"
    advice = (answer.quality.advice_on(from_file=True),) if answer.quality and is_poor else ()
    remarks = [*map(ENGLISH, (*advice, *answer.warnings)), *[SHARED_CODE] * scored.batch.place.shares_code]
    status: FileStatus = (
        "rescored" if recording in scored.batch.rescored else answer.score.status if is_read else "error"
    )
    return report_on(
        replace(recording, subtest=answer.name), status, " ".join(remarks), answer.score.score, elapsed_s
    )
