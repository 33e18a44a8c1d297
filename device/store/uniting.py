"""Makes one screening of two versions of it, with the same outcome whichever store does so."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import combinations
from pathlib import Path

from msgspec.structs import replace

from ...models.bundle import Bundle
from ..hearing.transcripts import is_transcript
from ..scoring.models import ScoringModels
from ..scoring.review import reassess
from .combining import guessed_in, inputs_of, with_evidence_of, with_facts, with_key
from .database import Database
from .enrolments import enrolments_of, write_join
from .filings import Filing, filings_where, read_revision, revise, write_filing
from .format_1 import is_named_by_code
from .grouping import regroup, traits_in
from .imported_files import ImportedFiles, overlap
from .locations import default_bundle_folder
from .traits import difference

ModelsFor = Callable[[str], ScoringModels]


def models_in(bundle_folder: Path | None) -> ModelsFor:
    """By language. The bundle is opened only if something has to be assessed."""
    bundle = cache(partial(Bundle.if_any, bundle_folder or default_bundle_folder()))
    return cache(lambda language: ScoringModels(bundle(), language))


def unite(database: Database, ours: Filing, theirs: Filing, models_for: ModelsFor) -> None:
    """The revisions and files of both are stored under our id already."""
    sides = sorted((ours, theirs), key=lambda one: (one.revised, one.revision_id), reverse=True)
    keyed, tabled = max(sides, key=lambda one: one.keyed), max(sides, key=lambda one: one.tabled)
    owner = max(sides, key=lambda one: (one.moved, one.person_id))
    if ours.moved == theirs.moved and ours.person_id != theirs.person_id:
        write_join(database, ours.person_id, theirs.person_id, "")
    elif owner.person_id != ours.person_id:
        database.run("UPDATE screenings SET instance = NULL WHERE id = ?", ours.id)
    filing = replace(
        sides[0],
        id=ours.id,
        former_ids=(ours.former_ids | theirs.former_ids) - {ours.id},
        person_id=owner.person_id,
        moved=owner.moved,
        made=min(ours.made, theirs.made),
        filed_as=owner.filed_as if ours.moved != theirs.moved else max(ours.filed_as, theirs.filed_as),
        keyed=keyed.keyed,
        tabled=tabled.tabled,
        label=tabled.label,
    )
    if ours.revision_id == theirs.revision_id:
        write_filing(database, filing)
        return
    versions = {one.revision_id: read_revision(database, ours.id, one.revision_id) for one in sides}
    key, facts = versions[keyed.revision_id], versions[tabled.revision_id]
    first, second = versions.values()
    both = with_evidence_of(first, second, _answer_stamps(database, ours.id))
    guessed = guessed_in(both) if guessed_in(key) else ()
    both = with_facts(with_key(both, key.protocol, guessed), facts)
    whole = next((id_ for id_, one in versions.items() if inputs_of(one) == inputs_of(both)), None)
    if whole:
        side = next(one for one in sides if one.revision_id == whole)
        write_filing(database, replace(filing, revision_id=whole, doubt=side.doubt, summary=side.summary))
    else:
        revise(database, filing, reassess(both, models_for(both.protocol.language)))


def fold(database: Database, one: Filing, other: Filing, models_for: ModelsFor) -> None:
    """Two stored screenings are one. It has the older id, and the place of the one that was here first."""
    query = "SELECT id FROM screenings WHERE id IN (?, ?) ORDER BY arrival"
    kept, gone = (one, other) if database.value(query, one.id, other.id) == one.id else (other, one)
    older, newer = sorted((one, other), key=lambda filing: (filing.made, filing.id))
    for table in ("revisions", "recordings", "audio.clips"):
        database.run(
            f"UPDATE OR IGNORE {table} SET screening_id = ? WHERE screening_id = ?", kept.id, gone.id
        )
    database.run("DELETE FROM screenings WHERE id = ?", gone.id)
    former_ids = kept.former_ids if is_named_by_code(newer.id) else kept.former_ids | {newer.id}
    unite(database, replace(rename(database, kept, older.id), former_ids=former_ids), gone, models_for)


def rename(database: Database, filing: Filing, new_id: str) -> Filing:
    """The caller writes the filing that this gives."""
    if new_id != filing.id:
        database.run("UPDATE screenings SET id = ? WHERE id = ?", new_id, filing.id)
        database.run("UPDATE audio.clips SET screening_id = ? WHERE screening_id = ?", new_id, filing.id)
    return replace(filing, id=new_id)


def fold_twins(database: Database, code_marks: Iterable[str], models_for: ModelsFor) -> set[str]:
    """Folds the visits that two devices imported from the same files, and gives enrolments to settle."""
    owners: set[str] = set()
    for mark in set(code_marks) - {""}:
        while twins := _twins(database, filings_where(database, "filed_as = ? ORDER BY id", mark), owners):
            fold(database, *twins, models_for)
    return owners


def shared_files(database: Database, one: str, other: str, source: Database | None = None) -> list[Path]:
    """Of two screenings. None counts if they answer any subtest differently."""
    ours, theirs = (
        ImportedFiles(database).of_screening(one),
        ImportedFiles(source or database).of_screening(other),
    )
    same, differing = overlap(*(((file.subtest, file.sha256) for file in files) for files in (ours, theirs)))
    return [] if differing else [file.path for file in ours if file.subtest in same]


def _twins(database: Database, filings: list[Filing], reached: set[str]) -> tuple[Filing, Filing] | None:
    for one, other in combinations(filings, 2):
        # A visit with no label is called 1, or by its date.
        labels = {"1" if _is_called_by_date(filing) else filing.label for filing in (one, other)}
        same_label = one.label == other.label
        if not (same_label or (labels == {"1"} and "1" in (one.label, other.label))):
            continue
        if not (shared := shared_files(database, one.id, other.id)):
            continue
        reached |= regroup(database, [one.person_id, other.person_id])
        groups = [enrolments_of(database, filing.person_id) for filing in (one, other)]
        # Many people type the same words, but a recording is one person's.
        if not all(map(is_transcript, shared)):
            if groups[0] == groups[1] or not difference(*(traits_in(database, group) for group in groups)):
                return one, other
        elif same_label and groups[0] == groups[1]:
            return one, other
    return None


def _is_called_by_date(filing: Filing) -> bool:
    return bool(filing.summary.started_at and filing.label == filing.summary.started_at.date().isoformat())


def _answer_stamps(database: Database, screening_id: str) -> dict[str, str]:
    """When each answer's file was last imported, on any device, and then when it was cut from that."""
    files = ImportedFiles(database).of_screening(screening_id)
    latest = {(one.subtest, one.sha256): one.stamp for one in sorted(files, key=lambda one: one.stamp)}
    return {one.answer_id: latest[one.subtest, one.sha256] + one.stamp for one in files}
