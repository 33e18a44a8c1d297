"""Carries one store's screenings to another in an encrypted file."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from ...models.bundle import Bundle
from ..records.person import Person
from ..scoring.models import ScoringModels
from ..scoring.review import reassess
from . import erasure, keys
from .combining import with_evidence_of
from .database import Database
from .errors import StoreError, WrongSecretError
from .files import replacing
from .locations import default_bundle_folder
from .people import plain_key
from .schema import SCHEMA_VERSION, check_version, unpack
from .store import Store, holds_all_of, revisions_in

MOST_YEARS_APART = 15  # One person's ages at two visits of a study.


@dataclass(frozen=True)
class Merged:
    added: int
    updated: int
    unchanged: int
    erased_people: int
    """They withdrew on the other device."""
    withheld: int
    """Screenings of people who have withdrawn."""
    clashes: tuple[str, ...]
    """Codes that stand for different people on the two devices. Their screenings were left out."""

    def __str__(self) -> str:
        lines = [f"{self.added} added, {self.updated} updated, {self.unchanged} already here."]
        if self.erased_people:
            lines.append(f"People erased, since they withdrew on the other device: {self.erased_people}.")
        if self.withheld:
            lines.append(f"Screenings left out, since their person has withdrawn: {self.withheld}.")
        if self.clashes:
            lines.append(
                f"Left out {', '.join(self.clashes)}: here, that code has another name, sex or age. "
                "Change one of the two with `voxcog data recode`, and merge again."
            )
        return "\n".join(lines)


def write_transfer(store: Store, path: Path, passphrase: str, with_audio: bool = False) -> None:
    """A whole copy of the store at one moment, with kept audio only if asked for."""
    keys.check_new_passphrase(passphrase)
    if path.exists():
        raise StoreError(f"{path} exists already, and may be another device's. Choose another name.")
    if not path.parent.is_dir():
        raise StoreError(f"There is no folder {path.parent}.")
    database, secret = store.database, keys.plain_passphrase(passphrase)
    with replacing(path) as draft, database.attached("transfer", draft, secret), database.transaction():
        database.run("SELECT sqlcipher_export('transfer')")
        database.run("CREATE TABLE transfer.clips AS SELECT * FROM audio.clips WHERE ?", with_audio)
        database.run("CREATE INDEX transfer.clips_by_screening ON clips (screening_id)")
        database.run(f"PRAGMA transfer.user_version = {SCHEMA_VERSION}")


def merge_transfer(store: Store, path: Path, passphrase: str, bundle_folder: Path | None = None) -> Merged:
    """All of it or none. No clock plays a part, and merging a file again changes nothing."""
    if store.site.mode == "home":
        raise StoreError("This store is for one home, and has no passphrase. Nothing is merged into it.")

    @cache
    def models_for(language: str) -> ScoringModels:
        return ScoringModels(Bundle.if_any(bundle_folder or default_bundle_folder()), language)

    with closing(_open_transfer(path, passphrase)) as source, store.database.transaction():
        check_version(source, path)
        leaving = _take_withdrawals(store, source)
        counts: Counter[str] = Counter()
        clashes = []
        for (person_id,) in source.run("SELECT person_id FROM screenings GROUP BY 1 ORDER BY min(arrival)"):
            theirs = unpack(source.value("SELECT record FROM people WHERE id = ?", person_id), Person)
            ours = store.people.get(person_id) or store.people.with_code(theirs.code) or theirs
            screenings = source.run(
                "SELECT id FROM screenings WHERE person_id = ? ORDER BY arrival", person_id
            )
            if store.people.has_withdrawn(theirs):
                counts["withheld"] += len(screenings)
            elif ours.id != theirs.id and _differ(ours, theirs):
                clashes.append(theirs.code)
            else:
                counts.update(_take(store, source, one, ours, models_for) for (one,) in screenings)
    if leaving:
        store.database.rebuild()
    return Merged(
        counts["added"], counts["updated"], counts["unchanged"], leaving, counts["withheld"], tuple(clashes)
    )


def _open_transfer(path: Path, passphrase: str) -> Database:
    if not path.is_file():
        raise StoreError(f"There is no file {path}.")
    try:
        return Database(path, keys.plain_passphrase(passphrase) or " ")
    except WrongSecretError as error:
        raise WrongSecretError(
            f"The passphrase does not open {path}, or `voxcog data pack` did not write that file."
        ) from error


def _take_withdrawals(store: Store, source: Database) -> int:
    for (mark,) in source.run("SELECT mark FROM withdrawn"):
        store.database.run("INSERT OR IGNORE INTO withdrawn VALUES (?)", mark)
    leaving = [person for person in store.people.search() if store.people.has_withdrawn(person)]
    erasure.withdraw(store.database, leaving)
    return len(leaving)


def _differ(one: Person, other: Person) -> bool:
    facts = ((plain_key(one.name), plain_key(other.name)), (one.sex, other.sex))
    years_apart = abs(one.age_years - other.age_years) if one.age_years and other.age_years else 0
    return years_apart > MOST_YEARS_APART or any(mine and theirs and mine != theirs for mine, theirs in facts)


def _take(
    store: Store,
    source: Database,
    screening_id: str,
    person: Person,
    models_for: Callable[[str], ScoringModels],
) -> str:
    """Bring in one screening with its revisions and audio, and say what that did."""
    database, change = store.database, "unchanged"
    query = "SELECT revision_id, visit_label, known_by FROM screenings WHERE id = ?"
    ((their_id, label, known_by),) = source.run(query, screening_id)
    if not database.value("SELECT 1 FROM revisions WHERE id = ?", their_id):
        if not store.people.get(person.id):
            store.people.save(person)
        change = _take_revisions(store, source, screening_id, person, models_for)
        update = """UPDATE screenings SET unread = 1, visit_label = ?, known_by = coalesce(known_by, ?)
            WHERE id = ?"""
        database.run(update, label, known_by, screening_id)
    for row in source.run("SELECT * FROM recordings WHERE screening_id = ?", screening_id):
        database.run("INSERT OR IGNORE INTO recordings VALUES (?, ?, ?, ?, ?)", *row)
    for answer_id, pcm in source.run("SELECT answer_id, pcm FROM clips WHERE screening_id = ?", screening_id):
        database.run(
            "INSERT OR IGNORE INTO clips VALUES (?, ?, ?, ?)", answer_id, screening_id, person.id, pcm
        )
    return change


def _take_revisions(
    store: Store,
    source: Database,
    screening_id: str,
    person: Person,
    models_for: Callable[[str], ScoringModels],
) -> str:
    our_id = store.database.value("SELECT revision_id FROM screenings WHERE id = ?", screening_id)
    ours = store.result(screening_id) if our_id else None
    for revision_id, theirs in revisions_in(source, screening_id, source.value("PRAGMA user_version")):
        store.add_revision(replace(theirs, person=replace(theirs.person, id=person.id)), revision_id)
    if not ours:
        return "added"
    theirs = store.result(screening_id)
    if not holds_all_of(theirs.evidence, ours.evidence):
        if holds_all_of(ours.evidence, theirs.evidence):
            store.add_revision(ours, our_id)
            return "unchanged"
        store.add_revision(reassess(with_evidence_of(ours, theirs), models_for(ours.protocol.language)))
    return "unchanged" if theirs == ours else "updated"
