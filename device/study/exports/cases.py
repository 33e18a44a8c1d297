"""A screening as the exports see it, and how much of it may go out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ...languages.wording import ENGLISH
from ...records.result import Result, ScoredAnswer
from ...records.scores import unscored
from ...reports.facts import derived_title
from ...scoring.measures import derived_measures
from ...store.entries import Entry
from ...store.store import Store

IDENTIFYING = re.compile(
    r"name|birth|geburt|address|adresse|street|stra(ss|ß)e|post(al|_?code)|phone|telefon|mail|contact|kontakt|insur|"
    r"versicher|(^|_)(dob|born|zip|plz|tel|mobile|initials|mrn|nhs|ssn|patient|notes?|comments?|remarks?)(_|$)"
)
QUOTING = re.compile(r"transcript|transkript|(^|_)(text|said|answer|response)(_|$)")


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
    disclosure: Disclosure

    @property
    def participant(self) -> str:
        return self.entry.participant

    @cached_property
    def scores(self) -> list[ScoredAnswer]:
        """Each subtest's, and then those that are derived from them."""
        derived = derived_measures(self.result.protocol, self.result.answers)
        return [
            *self.result.answers,
            *(ScoredAnswer(score=one.score, measures_status=one.score.status) for one in derived),
        ]

    @property
    def table_columns(self) -> dict[str, str]:
        """An imported table's other cells. Those that may name or quote the person must be asked for."""
        return {
            name: cell
            for name, cell in self.result.evidence.paperwork.columns.items()
            if (self.disclosure.names or not IDENTIFYING.search(name))
            and (self.disclosure.transcripts or not QUOTING.search(name))
        }

    @property
    def in_doubt(self) -> bool:
        return any(answer.score.status == "needs_review" for answer in self.result.answers)

    @property
    def reviewed(self) -> bool:
        """Staff have opened it, and nothing in it is still in doubt."""
        return not self.entry.unread and not self.in_doubt


def cases_in(store: Store, disclosure: Disclosure) -> Iterator[Case]:
    """One at a time, so that memory does not grow with the store."""
    return (Case(entry, store.result(entry.id), disclosure) for entry in store.all_entries())


def undisputed_cases_in(store: Store, disclosure: Disclosure) -> Iterator[Case]:
    """For systems that file by code, where one person's visits would overwrite another's."""
    return (
        Case(entry, store.result(entry.id), disclosure)
        for entry in store.all_entries()
        if not entry.shares_code
    )


def score_titles(store: Store) -> dict[str, str]:
    """Of every score that the store's protocols can give, by its name."""
    titles: dict[str, str] = {}
    for protocol in store.protocols():
        blank = [
            ScoredAnswer(score=unscored(one, "not_given"), measures_status="not_given")
            for one in protocol.subtests
        ]
        titles |= {one.name: one.label for one in protocol.subtests}
        titles |= {
            one.score.name: derived_title(one.score.name, ENGLISH)
            for one in derived_measures(protocol, blank)
        }
    return titles
