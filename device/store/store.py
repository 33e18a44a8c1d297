"""An unlocked store. Every change is on the disk when its method returns."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Literal, Self, TypeVar

import numpy as np
from msgspec.structs import replace

from ...models.messages import Message, message
from ...models.speech import Samples
from ..hearing.cutting import cut_out
from ..hearing.transcripts import is_transcript
from ..records.evidence import Paperwork, Screening
from ..records.person import Person, new_id
from ..records.result import Result
from ..scoring.assess import with_earlier
from . import erasure, keys
from .combining import facts_of, key_of
from .conflicts import Conflict, find_conflicts
from .database import Database
from .enrolments import enrolments_of
from .entries import Entry, summarise
from .errors import StoreError, WrongSecretError
from .filings import Filing, filings_of, first_filing, named_as, nameless, read_filing, revise, unpack_result
from .following import scores_before
from .grouping import settle
from .imported_files import ImportedFiles
from .people import People, matching
from .remnants import TakenBack
from .schema import pack, unpack
from .site import Site, write_site
from .stamps import new_stamp
from .visits import in_order

Some = TypeVar("Some", bound=Screening)

PCM_SCALE = 32768
Order = Literal["unread_first", "worst_first", "newest_first"]
ORDERS: dict[Order, str] = {
    "unread_first": "unread DESC, arrival DESC",
    "worst_first": "doubt DESC, arrival",
    "newest_first": "arrival DESC",
}
UNSEEN_KEY_FILE = "recovery.unseen"
OWNED = "screenings s JOIN people p ON p.id = s.person_id"


class Store:
    """Made by `create_store` and `open_store`. Threads may share one, and processes may share its folder."""

    def __init__(
        self, folder: Path, site: Site, database: Database, key: bytes, notices: Sequence[Message]
    ) -> None:
        self.folder = folder
        self.site = site
        self.database = database
        self.people = People(database)
        self.recordings = ImportedFiles(database)
        self.notices = tuple(notices)
        """What opening it found that staff should know."""
        self._key = key

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    @property
    def study_id(self) -> str:
        """Random, and kept by a backup. It tells this store's participant codes from another study's."""
        self.database.run("INSERT OR IGNORE INTO facts VALUES ('study', ?)", new_id())
        return str(self.database.value("SELECT value FROM facts WHERE name = 'study'"))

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
        self._refuse_at_home()
        keys.lock_with_passphrase(self.folder, self._key, passphrase)

    def change_recovery_key(self, recovery_key: str = "") -> str:
        """The old one opens this store no more. Without one given, it makes one."""
        self._refuse_at_home()
        keys.lock_with_recovery_key(
            self.folder, self._key, recovery_key := recovery_key or keys.new_recovery_key()
        )
        self.recovery_key_unseen = False
        return recovery_key

    @property
    def recovery_key_unseen(self) -> bool:
        """Nobody has shown that they wrote it down."""
        return (self.folder / UNSEEN_KEY_FILE).exists()

    @recovery_key_unseen.setter
    def recovery_key_unseen(self, unseen: bool) -> None:
        if unseen:
            (self.folder / UNSEEN_KEY_FILE).touch(0o600)
        else:
            (self.folder / UNSEEN_KEY_FILE).unlink(missing_ok=True)

    def save_unfinished(self, screening: Screening) -> None:
        """The first time, it also saves its person."""
        _refuse_simulated(screening)
        with self.database.transaction():
            if not (
                owner := self.database.value("SELECT person_id FROM unfinished WHERE id = ?", screening.id)
            ):
                self.people.save(screening.person)
            started_at = screening.started_at if screening.clock_trusted else None
            self.database.run(
                "INSERT OR REPLACE INTO unfinished VALUES (?, ?, ?, ?)",
                screening.id,
                owner or screening.person.id,
                started_at.date().isoformat() if started_at else None,
                pack(replace(screening, person=nameless(screening.person))),
            )

    def unfinished(self, person_id: str | None = None, search: str = "") -> list[Screening]:
        """The one saved last comes first."""
        condition, terms = matching(search)
        query = f"""SELECT u.record, u.id, person FROM unfinished u JOIN people p ON p.id = person_id
            WHERE (?1 IS NULL OR same_as = (SELECT same_as FROM people WHERE id = ?1)) AND {condition}
            ORDER BY u.rowid DESC"""
        return [
            _as_filed(unpack(record, Screening), *rest)
            for record, *rest in self.database.run(query, person_id, *terms)
        ]

    def save_result(self, result: Result) -> Result:
        """Store a new screening, or a new revision of one. Gives it as compared with earlier visits."""
        with self.database.transaction():
            if self.holds(result.id) and not _follows_from(result, self.result(result.id)):
                raise StoreError(message("store-stale"))
            self.save_mended(result)
            return self.result(result.id)

    def save_mended(
        self, result: Result, label: str | None = None, filed_as: str = "", before: TakenBack | None = None
    ) -> None:
        """As `save_result`, but the protocol, the details, the date, the label and the answers may change."""
        _refuse_simulated(result)
        database = self.database
        with database.transaction():
            stamp = new_stamp(database)
            if filing := read_filing(database, result.id):
                stored = self.result(filing.id)
                is_tabled = facts_of(stored) != facts_of(result) or label not in (None, filing.label)
                filing = replace(filing, tabled=stamp) if is_tabled else filing
                filing = replace(filing, keyed=stamp) if key_of(stored) != key_of(result) else filing
            else:
                if not self.people.get(result.person.id):
                    self.people.save(result.person)
                has_facts = facts_of(result) != facts_of(_without_facts(result))
                filing = replace(
                    first_filing(result, stamp), filed_as=filed_as, keyed=stamp, tabled=stamp * has_facts
                )
            if before and before.filed_as != filed_as:  # It was taken back since it was someone else's.
                filing = replace(filing, moved=stamp)
            filing = replace(filing, revised=stamp, label=filing.label if label is None else label)
            revise(database, filing, self._with_history(replace(filing, summary=summarise(result)), result))
            database.run("DELETE FROM unfinished WHERE id = ?", result.id)
            if before and before.filed_as == filed_as:
                database.run(
                    "UPDATE screenings SET instance = ? WHERE id = ? AND instance IS NULL",
                    before.instance,
                    result.id,
                )
            settle(database, [filing.person_id])

    def holds(self, screening_id: str) -> bool:
        return bool(read_filing(self.database, screening_id))

    def result(self, screening_id: str) -> Result:
        """Its current revision."""
        if not (found := self._revisions(screening_id, "AND r.id = revision_id")):
            raise StoreError(message("store-no-screening"))
        return found[0]

    def revisions(self, screening_id: str) -> list[Result]:
        """The original first and the current one last. Each lists its corrections, with who made them."""
        return self._revisions(screening_id, "ORDER BY r.id = revision_id, r.arrival")

    def history(self, person_id: str) -> list[Result]:
        """In the order of their visits."""
        return [self.result(entry.id) for entry in self.entries_of(person_id)]

    def entries(
        self, order: Order = "unread_first", search: str = "", limit: int = 200, offset: int = 0
    ) -> list[Entry]:
        """One page of the screenings of people whose name and code hold the words of `search`."""
        condition, terms = matching(search)
        return self._entries(f"{condition} ORDER BY {ORDERS[order]} LIMIT ? OFFSET ?", *terms, limit, offset)

    def entries_of(self, person_id: str) -> list[Entry]:
        """In the order of their visits."""
        return self._entries(
            "same_as = (SELECT same_as FROM people WHERE id = ?) ORDER BY visit, s.id", person_id
        )

    def entries_starting(self, start: str) -> list[Entry]:
        """Reports show only the start of a screening's id."""
        return self._entries("substr(s.id, 1, length(?1)) = ?1", start)

    def all_entries(self) -> Iterator[Entry]:
        """By participant and visit. Between two people it holds no lock, so a kiosk can go on saving."""
        for (person_id,) in self.database.run(
            "SELECT id FROM people WHERE id = same_as ORDER BY participant"
        ):
            yield from self.entries_of(person_id)

    def count(self) -> int:
        return int(self.database.value("SELECT count(*) FROM screenings"))

    def unread_count(self) -> int:
        return int(self.database.value("SELECT count(*) FROM screenings WHERE unread"))

    def mark_read(self, screening_id: str) -> None:
        self.database.run("UPDATE screenings SET unread = 0 WHERE id = ? AND unread", screening_id)

    def mark_unread(self, screening_id: str) -> None:
        self.database.run("UPDATE screenings SET unread = 1 WHERE id = ?", screening_id)

    def conflicts(self) -> list[Conflict]:
        return find_conflicts(self.database)

    def keep_audio(self, screening: Screening, answer_id: str, samples: Samples) -> None:
        """Does nothing unless the person agreed to it."""
        if not screening.person.keeps_audio:
            return
        with self.database.transaction():
            if not self.holds(screening.id):
                self.save_unfinished(screening)  # So that no audio is ever without an owner to erase it with.
            insert = "INSERT OR REPLACE INTO audio.clips VALUES (?, ?, '', ?)"
            self.database.run(insert, answer_id, screening.id, as_pcm(samples))

    def audio(self, answer_id: str) -> Samples | None:
        """An answer's kept recording, or the file that it was imported from if that is still the same."""
        files = self.recordings.of_answer(answer_id)
        own = (one.screening_id for one in files if one.answer_id == answer_id)
        answers = (one for id_ in own for result in self.revisions(id_) for one in result.evidence.answers)
        cut = next((one.cut for one in answers if one.id == answer_id), None)
        for id_ in (answer_id, *(one.answer_id for one in files if not cut)):
            if pcm := self.database.value("SELECT pcm FROM audio.clips WHERE answer_id = ?", id_):
                return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(PCM_SCALE)
        if (path := self.recordings.original(answer_id)) and not is_transcript(path):
            from ..hearing.audio.files import read_audio

            return cut_out(read_audio(path), cut) if cut else read_audio(path)
        return None

    def discard(self, *screening_ids: str) -> None:
        """Erase screenings, finished or not, with their audio. A person who has no other goes too."""
        erasure.discard(self.database, screening_ids)
        erasure.clear_traces(self.database)

    def erase_person(self, person_id: str) -> None:
        """Erase all that is known of them. They stay out of later merges and imports."""
        with self.database.transaction():
            if group := enrolments_of(self.database, person_id):
                erasure.withdraw(self.database, group)
        erasure.clear_traces(self.database)

    def retention_due(self) -> int:
        """How many screenings are past the site's period, if the clock is right."""
        days, today = self.site.retention_days, datetime.now().astimezone().date()
        return len(erasure.expired(self.database, days, today)) if days else 0

    def apply_retention(self, today: date) -> int:
        """Erase and count the screenings that are past the site's period. A person must confirm `today`."""
        days = self.site.retention_days
        return erasure.apply_retention(self.database, days, today) if days else 0

    def _with_history(self, filing: Filing, result: Result) -> Result:
        own = filings_of(self.database, (one.id for one in enrolments_of(self.database, filing.person_id)))
        visits = in_order([filing, *(one for one in own if one.id != filing.id)])
        earlier = scores_before(visits[: visits.index(filing)])
        return result if earlier == result.evidence.earlier else with_earlier(result, earlier)

    def _refuse_at_home(self) -> None:
        if self.site.mode == "home":
            raise StoreError("A store at home has no passphrase.")

    def _revisions(self, screening_id: str, clauses: str) -> list[Result]:
        query = f"""SELECT r.record, s.id, person FROM {OWNED} JOIN revisions r ON r.screening_id = s.id
            WHERE s.id = coalesce((SELECT screening_id FROM former_ids WHERE id = ?1), ?1) {clauses}"""
        return [
            _as_filed(unpack_result(record), *rest)
            for record, *rest in self.database.run(query, screening_id)
        ]

    def _entries(self, clauses: str, *values: str | int) -> list[Entry]:
        columns = "s.record, person, visit, unread, instance, participant, shares_code"
        return [
            _entry(*row)
            for row in self.database.run(f"SELECT {columns} FROM {OWNED} WHERE {clauses}", *values)
        ]


def as_pcm(samples: Samples) -> bytes:
    return bytes(np.clip(np.round(samples * PCM_SCALE), -PCM_SCALE, PCM_SCALE - 1).astype("<i2").tobytes())


def _as_filed(screening: Some, screening_id: str, person: bytes) -> Some:
    evidence = replace(screening.evidence, id=screening_id)
    return replace(screening, person=named_as(screening, unpack(person, Person)), evidence=evidence)


def _follows_from(result: Result, stored: Result) -> bool:
    """It was made from what is stored, and not from something that has since been changed."""
    own, earlier = (
        {*(a.id for a in one.evidence.answers), *(c.id for c in one.corrections)} for one in (result, stored)
    )
    return own >= earlier and (key_of(result), facts_of(result)) == (key_of(stored), facts_of(stored))


def _without_facts(screening: Screening) -> Screening:
    evidence = replace(screening.evidence, clock_trusted=False, paperwork=Paperwork())
    return replace(screening, person=Person(), evidence=evidence)


def _entry(
    record: bytes, person: bytes, visit: int, unread: int, instance: int, participant: str, shares: int
) -> Entry:
    filing = unpack(record, Filing)
    own = filing.doubt, filing.summary, filing.label, instance, participant, bool(shares)
    return Entry(filing.id, unpack(person, Person), visit, bool(unread), *own)


def _refuse_simulated(screening: Screening) -> None:
    if screening.simulated:
        raise StoreError("A simulated screening is never stored.")
