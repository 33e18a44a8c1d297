"""A screening as the exports see it, and how much of it may go out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ...languages.wording import ENGLISH
from ...records.result import Result, ScoredAnswer
from ...records.subtests import Questionnaire
from ...reports.facts import title_of
from ...scoring.measures import derived_measures
from ...store.entries import Entry
from ...store.store import Store

IDENTIFYING = re.compile(
    r"name|birth|geburt|address|adresse|street|stra(ss|ß)e|post(al|_?code)|phone|telefon|mail|contact|kontakt|insur|"
    r"versicher|bemerkung|kommentar|notiz|"
    r"(^|_)(kin|carer|caregiver|informant|spouse|partner|relative|companion|gp|angehörige[rn]?|hausarzt)$|"
    r"(^|_)(dob|born|zip|plz|tel|mobile|initials|mrn|nhs|ssn|patient|notes?|comments?|remarks?)(_|$)"
)
QUOTING = re.compile(r"transcript|transkript|(^|_)(text|said|answer|response)(_|$)")
UNREAD = "Its file could not be read."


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

    def warnings_of(self, answer: ScoredAnswer) -> list[str]:
        """Why a file was refused holds its name, and may list its speakers."""
        return [
            UNREAD if one.code == "named" and not self.disclosure.names else ENGLISH(one)
            for one in answer.warnings
        ]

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


class Titles:
    """Of every score in some cases, by its name: in English, if any of them is."""

    def __init__(self) -> None:
        self.by_name: dict[str, str] = {}
        self._english: set[str] = set()

    def add(self, case: Case) -> None:
        result, is_english = case.result, case.result.protocol.language == "en"
        for name in (
            one.name for one in case.scores if one.name not in (self._english if is_english else self.by_name)
        ):
            coding = (
                _coding(one)
                for one in result.protocol.subtests
                if one.name == name and isinstance(one, Questionnaire)
            )
            self.by_name[name] = " ".join((title_of(result, name, ENGLISH), *coding))
            self._english |= {name} if is_english else set()


def _coding(form: Questionnaire) -> str:
    options = "; ".join(
        f"{points} = {option}" for points, option in enumerate(form.options, form.first_points)
    )
    combined = f"{'mean' if form.averaged else 'sum'} of {len(form.items)} items: " * (len(form.items) > 1)
    return f"({combined}{options})"
