"""Who is in the store, and who has withdrawn from it."""

import hashlib
import unicodedata

from ...models.messages import message
from ..records.person import Person
from .database import Database
from .errors import StoreError, WithdrawnError
from .schema import pack, unpack


def plain_key(text: str) -> str:
    """Equal for two ways of typing one name or code: letter case, accents' encoding and spacing aside."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def marks_of(person: Person) -> list[str]:
    """All that is kept of someone who withdraws: enough to know them if a merge or import brings them."""
    code = plain_key(person.code)
    return [person.id, hashlib.sha256(code.encode()).hexdigest()] if code else [person.id]


class People:
    """Two people may share a name. A code stands for one person, here and on every device of the study."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, person: Person) -> None:
        """Add the person, or bring their record up to date."""
        with self._database.transaction():
            if self.has_withdrawn(person):
                raise WithdrawnError
            if (other := self.with_code(person.code)) and other.id != person.id:
                raise StoreError(message("store-code-taken"))
            self._database.run(
                """INSERT INTO people (id, code_key, search_key, record) VALUES (?1, ?2, ?3, ?4)
                ON CONFLICT (id) DO UPDATE SET code_key = ?2, search_key = ?3, record = ?4""",
                person.id,
                plain_key(person.code) or None,
                plain_key(f"{person.name} {person.code}"),
                pack(person),
            )

    def get(self, person_id: str) -> Person | None:
        return next(iter(self._where("id = ?", person_id)), None)

    def with_code(self, code: str) -> Person | None:
        return next(iter(self._where("code_key = ?", plain_key(code))), None)

    def search(self, text: str = "", limit: int = -1) -> list[Person]:
        """Those whose name or code holds `text`, by name. With no text, everyone."""
        return self._where("instr(search_key, ?) ORDER BY search_key, rowid LIMIT ?", plain_key(text), limit)

    def has_withdrawn(self, person: Person) -> bool:
        query = "SELECT 1 FROM withdrawn WHERE mark = ?"
        return any(self._database.value(query, mark) for mark in marks_of(person))

    def _where(self, condition: str, *values: str | int) -> list[Person]:
        rows = self._database.run(f"SELECT record FROM people WHERE {condition}", *values)
        return [unpack(record, Person) for (record,) in rows]
