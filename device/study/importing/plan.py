"""Sorts mapped files into those to score and those to leave: copies, clashes, and what is stored already."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import replace as with_fields

from msgspec.structs import asdict, replace

from ....models.bundle import file_sha256
from ....models.speech import Span
from ...hearing.transcripts import best_transcripts, is_transcript
from ...records.cuts import WHOLE, Cut
from ...records.evidence import Answer
from ...records.result import Result
from ...store.combining import inputs_of
from ...store.imported_files import ImportedFile
from ...store.labels import label_order, plain_key
from ...store.store import Store
from ..whole.grids import is_same_cut, session_answers
from ..whole.stated import SESSION
from .mapping import Mapped
from .mending import AnswerKey, Batch, mended
from .placing import Placement, place_visits
from .records import FileReport, FileStatus, Recording, Visit, report_on

LARGEST_FILE_BYTES = 8 * 2**30  # Two hours of 32-bit stereo at 96 kHz take 5.5 GB.
SHARED_CODE = "Someone else in the store has this code, or has other files for this visit."

KeyFor = Callable[[Visit, Result | None], AnswerKey]
"""What a visit is scored against, given its stored result if it has one."""


@dataclass(frozen=True)
class Plan:
    batches: tuple[Batch, ...]
    settled: tuple[FileReport, ...]
    """The files that will not be scored."""
    found_again: tuple[tuple[str, Recording], ...]
    """Those that are stored already, with their screening. If they have moved, review must know where."""
    notes: tuple[str, ...]
    """What in the table was of no use."""

    @property
    def to_score(self) -> int:
        return sum(len(batch.recordings) for batch in self.batches)

    def dry_run(self) -> Iterator[FileReport]:
        yield from self.settled
        for batch in self.batches:
            yield from (
                report_on(one, "planned", SHARED_CODE * batch.place.shares_code) for one in batch.recordings
            )
            yield from (report_on(one, "planned", "It will be rescored.") for one in batch.rescored)


def make_plan(
    mapped: Sequence[Mapped], notes: Sequence[str], store: Store | None, key_for: KeyFor, replacing: bool
) -> Plan:
    reports = [one for one in mapped if isinstance(one, FileReport)]
    people: dict[str, dict[str, list[Recording]]] = defaultdict(lambda: defaultdict(list))
    for one in (_hashed(one) for one in mapped if isinstance(one, Recording)):
        people[plain_key(one.visit.participant)][one.visit.label].append(one)
    placed: list[tuple[Visit, Placement, list[Recording]]] = []
    for labelled in (people[key] for key in sorted(people)):
        visits = {_whole_visit(files): _one_each(files) for files in labelled.values()}
        usable = {visit: [one for one in files if one.sha256] for visit, files in visits.items()}
        places = place_visits(usable, store, key_for(next(iter(visits)), None).protocol.name, replacing)
        placed += [(visit, places[visit], visits[visit]) for visit in sorted(visits, key=_visit_order)]
    copies, batches, again = _Copies(placed, store), [], []
    for visit, place, files in placed:
        stored = store.result(place.screening_id) if store and place.filing else None
        key = key_for(visit, stored)
        files = copies.checked(_against_stored(files, place, store, replacing), place)
        old = tuple(one for one in files if one.refusal and one.refusal[0] == "already_imported")
        again += [(place.screening_id, one) for one in old]
        if stored and key.protocol.language != stored.protocol.language:
            files, old = [replace(one, refusal=None) if one in old else one for one in files], ()
        before = session_answers(stored, store) if stored and store else ()
        separate = frozenset(one.subtest for one in files if not one.refusal or one in old)
        recut = [one for one in old if stored and _is_recut(one, stored, before, key, separate)]
        are_kept = any(one.subtest == SESSION for one in old) and bool(
            stored and _is_same_search(key, stored)
        )
        files = [replace(one, refusal=None) if one in recut else one for one in files]
        new, old = (
            tuple(one for one in files if not one.refusal),
            tuple(one for one in old if one not in recut),
        )
        batch = Batch(visit, place, key, new, old, _unusable(files), before, separate, are_kept)
        if not (stored and old and _differs(batch, stored)):
            batch = with_fields(batch, rescored=())
        reports += [
            report_on(one, *one.refusal) for one in files if one.refusal and one not in batch.rescored
        ]
        batches += [batch] * bool(batch.recordings or batch.rescored)
    return Plan(tuple(batches), tuple(reports), tuple(again), tuple(notes))


def _is_same_search(key: AnswerKey, stored: Result) -> bool:
    """What is found in a whole visit depends on what is looked for."""
    return key.protocol.spoken_subtests == stored.protocol.spoken_subtests


def _is_recut(
    one: Recording, stored: Result, before: Sequence[Answer], key: AnswerKey, separate: frozenset[str]
) -> bool:
    """A table or a TextGrid now asks for other parts of it. What they leave out stays as it was."""
    if one.subtest != SESSION:
        return one.excerpt != WHOLE and all(
            own.excerpt != one.excerpt for own in stored.evidence.tries(one.subtest)
        )
    spans = {name: span for name, span in one.stated.spans if name not in separate}
    if not spans.items() <= {(own.subtest, own.excerpt.span) for own in before} or not _is_same_search(
        key, stored
    ):
        return True
    if one.stated.grid is None:
        return False
    wanted = sorted(
        ((name, cut) for name, cuts in one.stated.grid for cut in cuts if name not in {*spans, *separate}),
        key=_place,
    )
    had = sorted(
        ((own.subtest, own.cut) for own in before if own.cut and own.subtest not in spans), key=_place
    )
    return len(wanted) != len(had) or not all(
        a[0] == b[0] and is_same_cut(a[1], b[1]) for a, b in zip(wanted, had, strict=True)
    )


def _place(named: tuple[str, Cut]) -> Span:
    return named[1].span


def _refused(recording: Recording, status: FileStatus, why: str = "") -> Recording:
    return recording if recording.refusal else replace(recording, refusal=(status, why))


def _hashed(one: Recording) -> Recording:
    try:
        if not one.path.is_file():
            return _refused(one, "error", "It is a broken link, or not a plain file.")
        if not (size := one.path.stat().st_size) and not is_transcript(one.path):
            return _refused(one, "error", "The file is empty.")
        if size > LARGEST_FILE_BYTES:
            return _refused(one, "error", f"The file is larger than {LARGEST_FILE_BYTES // 2**30} GB.")
        return replace(one, sha256=file_sha256(one.path), real_path=one.path.resolve())
    except OSError as error:
        return _refused(one, "error", f"It cannot be read: {error.strerror}.")


def _one_each(files: list[Recording]) -> list[Recording]:
    """Which of two takes counts, or which of two ages, is not ours to guess."""
    for name in ("day", "form", "age_years", "schooling_years", "sex"):
        if len({getattr(one.visit, name) for one in files} - {None}) > 1:
            why = f"This visit's files disagree on {name}. If they are two visits, say so."
            return [_refused(one, "error", why) for one in files]
    recorded = {one.subtest for one in files if not is_transcript(one.path)}
    typed = best_transcripts([one.path for one in files if is_transcript(one.path)])
    checked: list[Recording] = []
    for one in files:
        same = next(
            (other for other in checked if (other.subtest, other.sha256) == (one.subtest, one.sha256)), None
        )
        if is_transcript(one.path) and one.subtest in recorded:  # It is somebody's notes.
            checked.append(replace(one, refusal=("skipped", "Its recording is scored instead."), sha256=""))
        elif is_transcript(one.path) and one.path not in typed:
            checked.append(replace(one, refusal=("skipped", "It is read in another format."), sha256=""))
        else:
            checked.append(
                _refused(one, "duplicate", f"It is the same recording as {same.path}.") if same else one
            )
    return checked


def _against_stored(
    files: list[Recording], place: Placement, store: Store | None, replacing: bool
) -> list[Recording]:
    if place.withdrawn:
        why = "This person has withdrawn. Delete the file yourself."
        return [replace(one, refusal=("withdrawn", why)) for one in files]
    stored = store.recordings.of_screening(place.screening_id) if store and place.filing else []
    latest = {one.subtest: one for one in sorted(stored, key=lambda one: one.stamp)}
    checked = []
    for one in files:
        before = latest.get(one.subtest)
        is_edit = replacing or (
            is_transcript(one.path) and any(one.real_path == file.path for file in stored)
        )
        is_known = any((file.subtest, file.sha256) == (one.subtest, one.sha256) for file in stored)
        if before and (before.sha256 == one.sha256 or (is_known and not is_edit)):
            checked.append(_refused(one, "already_imported"))
        elif before and not is_edit:
            why = "Another recording of this subtest and visit was imported before. --replace takes this one."
            checked.append(_refused(one, "error", why))
        else:
            checked.append(one)
    takes = [one for one in checked if not one.refusal]
    for one in takes:
        if other := next((take for take in takes if take.subtest == one.subtest and take is not one), None):
            why = f"{other.path.name} is another recording of this subtest and visit. Keep one."
            checked[checked.index(one)] = _refused(one, "error", why)
    return checked


class _Copies:
    """Of recordings with the same bytes in several visits, one counts: the stored one, or else the first."""

    def __init__(self, placed: list[tuple[Visit, Placement, list[Recording]]], store: Store | None) -> None:
        self._store = store
        self._first: dict[str, tuple[str, Recording]] = {}
        self._visits = Counter(sha256 for *_, files in placed for sha256 in {one.sha256 for one in files})

    def checked(self, files: list[Recording], place: Placement) -> list[Recording]:
        """A transcript is known to be imported only if all of a new visit's are, from where they now lie."""
        stored = [self._stored(one) for one in files]
        is_refiled = all(stored) and not place.filing
        return [
            self._checked(one, before, place) if is_refiled or not is_transcript(one.path) else one
            for one, before in zip(files, stored, strict=True)
        ]

    def _stored(self, one: Recording) -> ImportedFile | None:
        place = one.real_path if is_transcript(one.path) else None
        return self._store.recordings.with_bytes(one.sha256, place) if self._store else None

    def _checked(self, one: Recording, stored: ImportedFile | None, place: Placement) -> Recording:
        if one.refusal:
            return one
        if (
            stored
            and stored.path == one.real_path
            and (stored.screening_id, stored.subtest) != (place.screening_id, one.subtest)
        ):
            why = f"It was imported before, as {stored.subtest} of screening {stored.screening_id[:8]}."
            return _refused(
                one, "error", f"{why} Put that right with `voxcog data recode`, `move` or `unimport`."
            )
        if stored and stored.screening_id != place.screening_id:
            return _refused(
                one, "duplicate", f"It is the same recording as {stored.path}, which was imported before."
            )
        screening_id, first = self._first.setdefault(one.sha256, (place.screening_id, one))
        if screening_id != place.screening_id:
            return _refused(one, "duplicate", f"It is the same recording as {first.path}.")
        return replace(one, has_twin=self._visits[one.sha256] > 1)


def _unusable(files: list[Recording]) -> tuple[Recording, ...]:
    """One for each subtest that was given, as its file shows, and has nothing to score."""
    answered = {one.subtest for one in files if not one.refusal or one.refusal[0] == "already_imported"}
    faulty = (
        one for one in files if one.subtest not in answered and one.refusal and one.refusal[0] != "skipped"
    )
    return tuple({one.subtest: one for one in faulty}.values())


def _differs(batch: Batch, stored: Result) -> bool:
    label = batch.place.filing.label if batch.place.filing else ""
    return batch.label != label or inputs_of(mended(batch, stored)) != inputs_of(stored)


def _whole_visit(files: list[Recording]) -> Visit:
    """A table may give an age or a date on only one of a visit's rows."""
    known = {k: v for one in reversed(files) for k, v in asdict(one.visit).items() if v is not None}
    cells = {name: cell for one in reversed(files) for name, cell in one.visit.paperwork}
    return replace(
        Visit(**known),
        paperwork=tuple(sorted(cells.items())),
        at=min((one.visit.at for one in files if one.visit.at), default=None),
    )


def _visit_order(visit: Visit) -> tuple[str, object]:
    return visit.day.isoformat() if visit.day else "", label_order(visit.label)
