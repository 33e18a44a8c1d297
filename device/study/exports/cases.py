"""A screening as the exports see it, and how much of it may go out."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...records.result import Result
from ...store.entries import Entry
from ...store.store import Store


@dataclass(frozen=True, kw_only=True)
class Disclosure:
    """By default only codes, scores and measures leave the store."""

    names: bool = False
    transcripts: bool = False
    audio: bool = False


@dataclass(frozen=True)
class Case:
    entry: Entry
    result: Result

    @property
    def participant(self) -> str:
        return self.entry.participant

    @property
    def in_doubt(self) -> bool:
        return any(answer.score.status == "needs_review" for answer in self.result.answers)

    @property
    def reviewed(self) -> bool:
        """Staff have opened it, and nothing in it is still in doubt."""
        return not self.entry.unread and not self.in_doubt


def cases_in(store: Store) -> Iterator[Case]:
    """One at a time, so that memory does not grow with the store."""
    return (Case(entry, store.result(entry.id)) for entry in store.all_entries())


def undisputed_cases_in(store: Store) -> Iterator[Case]:
    """For systems that file by code, where one person's visits would overwrite another's."""
    return (Case(entry, store.result(entry.id)) for entry in store.all_entries() if not entry.shares_code)
