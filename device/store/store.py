"""An unlocked store. Every change is on the disk when its method returns."""

import hashlib
from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path
from typing import Literal, Self

import numpy as np

from ...models.messages import message
from ...models.speech import Samples
from ..hearing.transcripts import is_transcript
from ..records.evidence import Evidence, Screening
from ..records.person import Person
from ..records.result import Result
from . import erasure, format_1, keys
from .database import Database
from .entries import Entry, Summary, doubt_in, summarise
from .errors import StoreError, WrongSecretError
from .imported_files import ImportedFiles
from .people import People, plain_key
from .schema import SCHEMA_VERSION, pack, unpack
from .site import Site, write_site

PCM_SCALE = 32768
Order = Literal["unread_first", "worst_first", "newest_first"]
ORDERS: dict[Order, str] = {
    "unread_first": "unread DESC, arrival DESC",
    "worst_first": "doubt DESC, arrival",
    "newest_first": "arrival DESC",
}


class Store:
    """Made by `create_store` and `open_store`. Threads may share one, and processes may share its folder."""

    def __init__(self, folder: Path, site: Site, database: Database, key: bytes) -> None:
        self.folder = folder
        self.site = site
        self.database = database
        self.people = People(database)
        self.recordings = ImportedFiles(database)
        self._key = key

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def save_site(self, site: Site) -> None:
        if site.mode != self.site.mode:
            raise StoreError("Home, clinic or field study is chosen at set-up and cannot be changed.")
        write_site(self.folder, site)
        self.site = site

    def is_passphrase(self, typed: str) -> bool:
        """Slow on purpose: call it off the screen's thread."""
        try:
            return keys.key_from_passphrase(self.folder, typed) == self._key
        except WrongSecretError:
            return False

    def change_passphrase(self, passphrase: str) -> None:
        if self.site.mode == "home":
            raise StoreError("A store at home has no passphrase.")
        keys.lock_with_passphrase(self.folder, self._key, passphrase)

    def save_unfinished(self, screening: Screening) -> None:
        """Also saves its person."""
        _refuse_simulated(screening)
        with self.database.transaction():
            self.people.save(screening.person)
            self.database.run(
                "INSERT OR REPLACE INTO unfinished VALUES (?, ?, ?, ?)",
                screening.id,
                screening.person.id,
                _trusted_day(screening),
                pack(screening),
            )

    def unfinished(self, person_id: str | None = None) -> list[Screening]:
        """The one saved last comes first."""
        query = "SELECT record FROM unfinished WHERE ?1 IS NULL OR person_id = ?1 ORDER BY rowid DESC"
        return [unpack(record, Screening) for (record,) in self.database.run(query, person_id)]

    def save_result(self, result: Result) -> None:
        """Store a new screening in place of its unfinished form, or a new revision of a stored one."""
        _refuse_simulated(result)
        with self.database.transaction():
            if self.holds(result.id) and not holds_all_of(result.evidence, self.result(result.id).evidence):
                raise StoreError(message("store-stale"))
            self.add_revision(result)

    def add_revision(self, result: Result, revision_id: str = "") -> None:
        """Make `result` the screening's current revision, whatever was there before."""
        content = pack(result)
        revision_id = revision_id or hashlib.sha256(content).hexdigest()
        current = (doubt_in(result), revision_id, pack(summarise(result)), result.id)
        with self.database.transaction():
            if self.holds(result.id):
                update = "UPDATE screenings SET doubt = ?, revision_id = ?, summary = ? WHERE id = ?"
                self.database.run(update, *current)
            else:
                self.database.run(
                    """INSERT INTO screenings (doubt, revision_id, summary, id, person_id, visit, known_by)
                    VALUES (?, ?, ?, ?, ?, ?, ?)""",
                    *current,
                    result.person.id,
                    self._next_visit(result.person),
                    _trusted_day(result),
                )
            insert = "INSERT OR IGNORE INTO revisions (id, screening_id, record) VALUES (?, ?, ?)"
            self.database.run(insert, revision_id, result.id, content)
            self.database.run("DELETE FROM unfinished WHERE id = ?", result.id)

    def holds(self, screening_id: str) -> bool:
        return bool(self.database.value("SELECT 1 FROM screenings WHERE id = ?", screening_id))

    def result(self, screening_id: str) -> Result:
        """Its current revision."""
        query = "SELECT record FROM screenings s JOIN revisions r ON r.id = revision_id WHERE s.id = ?"
        if not (record := self.database.value(query, screening_id)):
            raise StoreError(message("store-no-screening"))
        return unpack(record, Result)

    def revisions(self, screening_id: str) -> list[Result]:
        """The original first and the current one last. Each lists its corrections, with who made them."""
        return [revision for _, revision in revisions_in(self.database, screening_id)]

    def history(self, person_id: str) -> list[Result]:
        """Oldest first: by date if every date can be trusted, otherwise as they were stored."""
        query = "SELECT id FROM screenings WHERE person_id = ? ORDER BY arrival"
        results = [self.result(screening_id) for (screening_id,) in self.database.run(query, person_id)]
        dates = {one.id: one.started_at for one in results if one.started_at and one.clock_trusted}
        return sorted(results, key=lambda one: dates[one.id]) if len(dates) == len(results) else results

    def entries(
        self, order: Order = "unread_first", search: str = "", limit: int = 200, offset: int = 0
    ) -> list[Entry]:
        """One page of the screenings of people whose name or code holds `search`."""
        clauses = f"instr(search_key, ?) ORDER BY {ORDERS[order]} LIMIT ? OFFSET ?"
        return [entry for _, entry in self._entries(clauses, plain_key(search), limit, offset)]

    def all_entries(self) -> Iterator[Entry]:
        """As they were stored. Between pages it holds no lock, so a kiosk can go on saving."""
        after = 0
        while page := self._entries("arrival > ? ORDER BY arrival LIMIT 100", after):
            after = page[-1][0]
            yield from (entry for _, entry in page)

    def count(self) -> int:
        return int(self.database.value("SELECT count(*) FROM screenings"))

    def unread_count(self) -> int:
        return int(self.database.value("SELECT count(*) FROM screenings WHERE unread"))

    def mark_read(self, screening_id: str) -> None:
        self.database.run("UPDATE screenings SET unread = 0 WHERE id = ? AND unread", screening_id)

    def mark_unread(self, screening_id: str) -> None:
        self.database.run("UPDATE screenings SET unread = 1 WHERE id = ?", screening_id)

    def label_visit(self, screening_id: str, label: str) -> None:
        """It counts as unread again."""
        self.database.run(
            "UPDATE screenings SET visit_label = ?, unread = 1 WHERE id = ?", label, screening_id
        )

    def keep_audio(self, screening: Screening, answer_id: str, samples: Samples) -> None:
        """Does nothing unless the person agreed to it."""
        if not screening.person.keeps_audio:
            return
        pcm = np.clip(np.round(samples * PCM_SCALE), -PCM_SCALE, PCM_SCALE - 1).astype("<i2").tobytes()
        with self.database.transaction():
            if not self.holds(screening.id):
                self.save_unfinished(screening)  # So that no audio is ever without an owner to erase it with.
            insert = "INSERT OR REPLACE INTO clips VALUES (?, ?, ?, ?)"
            self.database.run(insert, answer_id, screening.id, screening.person.id, pcm)

    def audio(self, answer_id: str) -> Samples | None:
        """An answer's kept recording, or the file that it was imported from if that is still the same."""
        if pcm := self.database.value("SELECT pcm FROM clips WHERE answer_id = ?", answer_id):
            return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(PCM_SCALE)
        if (path := self.recordings.original(answer_id)) and not is_transcript(path):
            from ..hearing.audio.files import read_audio

            return read_audio(path)
        return None

    def discard(self, *screening_ids: str) -> None:
        """Erase screenings, finished or not, with their audio."""
        with self.database.transaction():
            for screening_id in screening_ids:
                erasure.delete_screening(self.database, screening_id)
        self.database.rebuild()

    def erase_person(self, person_id: str) -> None:
        """Erase all that is known of them. They stay out of later merges and imports."""
        if person := self.people.get(person_id):
            erasure.withdraw(self.database, [person])
            self.database.rebuild()

    def retention_due(self) -> int:
        """How many screenings are past the site's period, if the clock is right."""
        days, today = self.site.retention_days, datetime.now().astimezone().date()
        return len(erasure.expired(self.database, days, today)) if days else 0

    def apply_retention(self, today: date) -> int:
        """Erase and count the screenings that are past the site's period. A person must confirm `today`."""
        days = self.site.retention_days
        return erasure.apply_retention(self.database, days, today) if days else 0

    def _next_visit(self, person: Person) -> int:
        if not self.people.get(person.id):
            self.people.save(person)
        count = "UPDATE people SET visits = visits + 1 WHERE id = ? RETURNING visits"
        return int(self.database.value(count, person.id))

    def _entries(self, clauses: str, *values: str | int) -> list[tuple[int, Entry]]:
        query = f"""SELECT arrival, s.id, p.record, visit, unread, doubt, summary, visit_label
            FROM screenings s JOIN people p ON p.id = person_id WHERE {clauses}"""
        return [(arrival, _entry(*columns)) for arrival, *columns in self.database.run(query, *values)]


def revisions_in(
    database: Database, screening_id: str, version: int = SCHEMA_VERSION
) -> list[tuple[str, Result]]:
    """Each with its id, and the current one last."""
    query = """SELECT r.id, record FROM revisions r JOIN screenings s ON s.id = screening_id
        WHERE s.id = ? ORDER BY r.id = revision_id, r.arrival"""
    rows: dict[str, bytes] = dict(database.run(query, screening_id))
    records = list(rows.values())
    results = format_1.read_revisions(records) if version == 1 else [unpack(one, Result) for one in records]
    return list(zip(rows, results, strict=True))


def holds_all_of(evidence: Evidence, other: Evidence) -> bool:
    answered = {one.subtest for one in evidence.answers if one.was_taken}
    corrected = {one.id for one in evidence.corrections}
    has_answers = all(one.subtest in answered for one in other.answers if one.was_taken)
    return has_answers and all(one.id in corrected for one in other.corrections)


def _entry(id_: str, person: bytes, visit: int, unread: int, doubt: int, summary: bytes, label: str) -> Entry:
    return Entry(id_, unpack(person, Person), visit, bool(unread), doubt, unpack(summary, Summary), label)


def _refuse_simulated(screening: Screening) -> None:
    if screening.simulated:
        raise StoreError("A simulated screening is never stored.")


def _trusted_day(screening: Screening) -> str | None:
    started_at = screening.started_at
    return started_at.date().isoformat() if started_at and screening.clock_trusted else None
