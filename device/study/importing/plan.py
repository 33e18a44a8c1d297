"""Sorts mapped files into those to score and those to leave: copies, clashes, and what is stored already."""

import re
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import asdict, replace

from ....models.bundle import file_sha256
from ...hearing.transcripts import is_transcript
from ...records.person import Person
from ...records.protocol import Protocol
from ...store.people import plain_key
from ...store.store import Store
from .mapping import Mapped
from .records import FileReport, Recording, Visit, report_on

LARGEST_FILE_BYTES = 8 * 2**30  # Two hours of 32-bit stereo at 96 kHz take 5.5 GB.
SCREENING_IDS = uuid.UUID("5b0f2c7e-83a1-4d56-9c1e-6f4a7d20b938")


@dataclass(frozen=True)
class Batch:
    """The new files of one visit."""

    screening_id: str
    visit: Visit
    recordings: tuple[Recording, ...]


@dataclass(frozen=True)
class Plan:
    batches: tuple[Batch, ...]
    settled: tuple[FileReport, ...]
    """The files that will not be scored."""
    found_again: tuple[Recording, ...]
    """Those of them that are stored already. If their folder has moved, review needs their new place."""

    @property
    def to_score(self) -> int:
        return sum(len(batch.recordings) for batch in self.batches)

    def dry_run(self) -> Iterator[FileReport]:
        yield from self.settled
        yield from (report_on(one, "planned") for batch in self.batches for one in batch.recordings)


def make_plan(mapped: Iterable[Mapped], protocol: Protocol, store: Store | None) -> Plan:
    settled: list[FileReport] = []
    visits: dict[str, list[Recording]] = defaultdict(list)
    hashed = _placed([_hashed(one) for one in _without_notes(list(mapped), protocol)], protocol, store)
    for one in _without_copies(hashed, protocol, store):
        if isinstance(one, FileReport):
            settled.append(one)
        else:
            visits[screening_id(one.visit, protocol)].append(one)
    batches = []
    for visit_id, recordings in visits.items():
        problems = _clashes(
            recordings, {one.subtest for one in store.recordings.of_screening(visit_id)} if store else set()
        )
        settled += [report_on(one, "error", problems[one]) for one in problems]
        if clear := tuple(one for one in recordings if one not in problems):
            batches.append(Batch(visit_id, _whole_visit(clear), clear))
    stored = {report.file for report in settled if report.status == "already_imported"}
    again = (one for one in hashed if isinstance(one, Recording) and str(one.path) in stored)
    return Plan(tuple(sorted(batches, key=_visit_order)), tuple(settled), tuple(again))


def screening_id(visit: Visit, protocol: Protocol) -> str:
    """The same in every run and on every device, so that a visit never becomes two screenings."""
    return uuid.uuid5(SCREENING_IDS, f"{plain_key(visit.participant)}\n{visit.label}\n{protocol.name}").hex


def _hashed(one: Mapped) -> Mapped:
    if isinstance(one, FileReport):
        return one
    try:
        if not one.path.is_file():
            return report_on(one, "error", "It is a broken link, or not a plain file.")
        if not (size := one.path.stat().st_size) and not is_transcript(one.path):
            return report_on(one, "error", "The file is empty.")
        if size > LARGEST_FILE_BYTES:
            return report_on(one, "error", f"The file is larger than {LARGEST_FILE_BYTES // 2**30} GB.")
        return replace(one, sha256=file_sha256(one.path))
    except OSError as error:
        return report_on(one, "error", f"It cannot be read: {error.strerror}.")


def _slot(recording: Recording, protocol: Protocol) -> tuple[str, str]:
    return screening_id(recording.visit, protocol), recording.subtest


def _without_notes(mapped: list[Mapped], protocol: Protocol) -> Iterator[Mapped]:
    """A transcript beside its recording is somebody's notes."""
    files = [one for one in mapped if isinstance(one, Recording)]
    recorded = {_slot(one, protocol) for one in files if not is_transcript(one.path)}
    for one in mapped:
        if isinstance(one, Recording) and is_transcript(one.path) and _slot(one, protocol) in recorded:
            yield report_on(one, "skipped", "Its recording is scored instead.")
        else:
            yield one


def _placed(mapped: list[Mapped], protocol: Protocol, store: Store | None) -> list[Mapped]:
    """Many people type the same words, and a copy within one visit is scored as it is on any other route."""
    first: dict[tuple[str, str], str] = {}
    placed = []
    for one in mapped:
        if isinstance(one, Recording):
            visit_id, subtest = _slot(one, protocol)
            if store and (stored := store.recordings.get(one.sha256)):
                first[one.sha256, stored.screening_id] = stored.subtest
            if is_transcript(one.path) or first.setdefault((one.sha256, visit_id), subtest) != subtest:
                one = replace(one, place=f"{visit_id} {subtest}")
        placed.append(one)
    return placed


def _without_copies(mapped: list[Mapped], protocol: Protocol, store: Store | None) -> Iterator[Mapped]:
    """Of files with the same bytes, one counts: the one that is stored, or else the first."""
    copies: dict[str, list[Recording]] = defaultdict(list)
    for one in mapped:
        if isinstance(one, FileReport):
            yield one
        elif store and store.people.has_withdrawn(Person(code=one.visit.participant)):
            yield report_on(one, "withdrawn", "This person has withdrawn. Delete the file yourself.")
        else:
            copies[one.key].append(one)
    for key, same in copies.items():
        slots = [_slot(one, protocol) for one in same]
        if not store or not (stored := store.recordings.get(key)):
            original = same.pop(0)
            name = str(original.path)
            yield replace(original, has_twin=len(set(slots)) > 1)
        elif stored[:2] in slots:
            original = same.pop(slots.index(stored[:2]))
            name = str(original.path)
            yield report_on(original, "already_imported")
        else:
            name = f"{stored.path}, which was imported before"
        yield from (report_on(one, "duplicate", f"It is the same recording as {name}.") for one in same)


def _clashes(recordings: list[Recording], answered: set[str]) -> dict[Recording, str]:
    """Which of two takes counts, or which of two ages, is not ours to guess."""
    problems = {}
    disputed = [
        name
        for name in ("day", "form", "age_years", "schooling_years", "sex")
        if len({getattr(one.visit, name) for one in recordings} - {None}) > 1
    ]
    takes: dict[str, list[Recording]] = defaultdict(list)
    for one in recordings:
        takes[one.subtest].append(one)
    for one in recordings:
        if disputed:
            problems[one] = f"This visit's files disagree on {disputed[0]}. If they are two visits, say so."
        elif one.subtest in answered:
            problems[one] = "Another recording of this subtest and visit was imported before."
        elif len(takes[one.subtest]) > 1:
            other = next(take for take in takes[one.subtest] if take is not one)
            problems[one] = f"{other.path.name} is another recording of this subtest and visit. Keep one."
    return problems


def _whole_visit(recordings: tuple[Recording, ...]) -> Visit:
    """A table may give an age or a date on only one of a visit's rows."""
    known = {k: v for one in recordings for k, v in asdict(one.visit).items() if v is not None}
    return replace(Visit(**known), at=min((one.visit.at for one in recordings if one.visit.at), default=None))


def _visit_order(batch: Batch) -> tuple[str, str, str]:
    """So that a person's visits are stored in their order, with 10 after 9."""
    visit = batch.visit
    label = re.sub(r"\d+", lambda number: number[0].zfill(9), visit.label)
    return plain_key(visit.participant), visit.day.isoformat() if visit.day else "", label
