"""What one visit's files, its rows in the table and its protocol make of a screening, new or stored."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from ....models.messages import message, verbatim
from ...protocols.forms import subtests_that_vary
from ...records.evidence import Answer, Evidence, Occasion, Paperwork, Screening
from ...records.protocol import Protocol
from ...records.result import Result
from ...store.combining import guessed_in, with_answers, with_facts, with_key
from ..whole.stated import SESSION
from .details import PAPERWORK
from .placing import Placement
from .records import Recording, Visit


@dataclass(frozen=True)
class AnswerKey:
    protocol: Protocol
    form_stated: bool


@dataclass(frozen=True)
class Batch:
    """The work that one visit needs."""

    visit: Visit
    place: Placement
    key: AnswerKey
    recordings: tuple[Recording, ...]
    """To be heard."""
    rescored: tuple[Recording, ...]
    """Heard before, under another table, key or norm."""
    unusable: tuple[Recording, ...]
    before: tuple[Answer, ...] = ()
    """The stored answers from its whole visit's file."""
    separate: frozenset[str] = frozenset()
    """The subtests that have files of their own."""
    are_kept: bool = True
    """They are of the same file and language, and need not be heard again."""

    @property
    def label(self) -> str:
        return (
            self.place.filing.label if self.place.filing and not self.visit.is_labelled else self.visit.label
        )


def unheard(batch: Batch) -> Screening:
    """The visit as its names and table give it. A file that cannot be used is a fault, and not a gap."""
    visit, cells = batch.visit, dict(batch.visit.paperwork)
    faults = (
        Answer(
            subtest=one.subtest,
            missing="equipment_fault",
            notes=(message("named", name=one.name, cause=verbatim(one.refusal[1] if one.refusal else "")),),
        )
        for one in batch.unusable
        if one.subtest != SESSION
    )
    evidence = Evidence(
        id=batch.place.screening_id,
        source="recordings",
        started_at=visit.at or visit.day,
        day_only=visit.day is not None and visit.at is None,
        clock_trusted=visit.day is not None,
        answers=tuple(faults),
        paperwork=Paperwork(**{name: cells.pop(name, "") for name in PAPERWORK}, columns=cells),
    )
    return Screening(
        protocol=batch.key.protocol, person=replace(visit.person, id=batch.place.person_id), evidence=evidence
    )


def mended(batch: Batch, stored: Result, answers: Iterable[Answer] = ()) -> Result:
    """It must be assessed afresh. What the table leaves out stays as it was, and so do corrections."""
    result, given, protocol = (
        with_facts(with_answers(stored, answers), stored),
        unheard(batch),
        batch.key.protocol,
    )
    # Once staff have moved it, the table's row is of someone else.
    if not batch.place.is_someone_elses:
        files = (*batch.recordings, *batch.rescored)
        times = (Answer(subtest=one.subtest, occasion=Occasion(at=one.visit.at)) for one in files)
        result = with_facts(result, replace(given, evidence=replace(given.evidence, answers=tuple(times))))
    guessed = guessed_in(result) if protocol.name == stored.protocol.name else subtests_that_vary(protocol)
    was_stated = not guessed_in(stored) and stored.protocol.form > 1
    return with_key(result, protocol, () if batch.key.form_stated or was_stated else guessed)
