"""Changes one part of a screening's inputs at a time. What comes out must be assessed afresh."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import TypeVar

from msgspec.structs import asdict, replace

from ..records.evidence import Answer, Screening
from ..records.protocol import Protocol

Some = TypeVar("Some", bound=Screening)
FACTS = ("age_years", "schooling_years", "sex")


def with_key(screening: Some, protocol: Protocol, guessed: Collection[str]) -> Some:
    """Under another protocol or form. A subtest that was answered, and that `protocol` lacks, stays."""
    evidence, names = screening.evidence, {one.name for one in protocol.subtests}
    answered = {one.subtest for one in evidence.answers if one.was_taken}
    answered |= {one.of for one in screening.protocol.subtests if one.name in answered - names}
    kept = tuple(one for one in screening.protocol.subtests if one.name in answered - names)
    answers = tuple(
        replace(one, occasion=replace(one.occasion, form_guessed=one.subtest in guessed))
        if one.subtest in names
        else one
        for one in evidence.answers
    )
    protocol = replace(protocol, subtests=(*protocol.subtests, *kept))
    return replace(screening, protocol=protocol, evidence=replace(evidence, answers=answers))


def guessed_in(screening: Screening) -> set[str]:
    return {one.subtest for one in screening.evidence.answers if one.occasion.form_guessed}


def with_facts(screening: Some, given: Screening) -> Some:
    """With the person's details, the paperwork and the date of `given`, where that has them."""
    details = {name: value for name in FACTS if (value := getattr(given.person, name)) is not None}
    screening, dated = replace(screening, person=replace(screening.person, **details)), given.evidence
    ours, theirs = screening.evidence.paperwork, dated.paperwork
    news = {name: value for name, value in asdict(theirs).items() if value}
    paperwork = replace(ours, **news | {"columns": ours.columns | theirs.columns})
    screening = replace(screening, evidence=replace(screening.evidence, paperwork=paperwork))
    if not dated.clock_trusted or screening.source == "microphone":
        return screening
    times = {one.subtest: one.occasion.at for one in dated.answers}
    clock = {"clock_trusted": True, "day_only": dated.day_only}
    answers = tuple(
        replace(
            one,
            occasion=replace(
                one.occasion,
                at=asked_at(one, times.get(one.subtest) or dated.started_at, dated.day_only),
                **clock,
            ),
        )
        if one.was_taken
        else one
        for one in screening.evidence.answers
    )
    evidence = replace(screening.evidence, answers=answers, started_at=dated.started_at, **clock)
    return replace(screening, evidence=evidence)


def asked_at(answer: Answer, started_at: datetime | None, day_only: bool) -> datetime | None:
    """A table's time is when the file starts."""
    if started_at and answer.cut and not day_only:
        return started_at + timedelta(seconds=answer.cut.span.start_s)
    return started_at


def with_answers(screening: Some, answers: Iterable[Answer]) -> Some:
    """These in place of those to the same subtests. One that could not be read replaces none that could."""
    answered = {one.subtest for one in screening.evidence.answers if one.was_taken}
    new = [one for one in answers if one.was_taken or one.subtest not in answered]
    kept = (one for one in screening.evidence.answers if all(one.subtest != other.subtest for other in new))
    return replace(screening, evidence=replace(screening.evidence, answers=(*kept, *new)))


def with_evidence_of(ours: Some, theirs: Screening, stamps: Mapping[str, str]) -> Some:
    """With all corrections, and of two answers to a subtest the one with the later stamp."""

    def ranks(screening: Screening) -> dict[str, tuple[str, str]]:
        return {
            one.subtest: (stamps.get(one.id, ""), one.id)
            for one in screening.evidence.answers
            if one.was_taken
        }

    own = ranks(ours)
    later = {name for name, rank in ranks(theirs).items() if rank > own.get(name, ("", ""))}
    names = {one.name for one in ours.protocol.subtests}
    subtests = (*ours.protocol.subtests, *(one for one in theirs.protocol.subtests if one.name not in names))
    ours = with_answers(ours, (one for one in theirs.evidence.answers if one.subtest in later))
    corrections = {one.id: one for one in (*ours.corrections, *theirs.corrections)}
    evidence = replace(ours.evidence, corrections=tuple(corrections.values()))
    return replace(ours, protocol=replace(ours.protocol, subtests=subtests), evidence=evidence)


def key_of(screening: Screening) -> object:
    return replace(screening.protocol, source=""), guessed_in(screening)


def facts_of(screening: Screening) -> object:
    evidence = screening.evidence
    date = (evidence.started_at, evidence.day_only) if evidence.clock_trusted else None
    return [getattr(screening.person, name) for name in FACTS], date, evidence.paperwork


def inputs_of(screening: Screening) -> object:
    """Equal for two versions that `assess` cannot tell apart."""
    answers = {one.id: one.occasion for one in screening.evidence.answers if one.was_taken}
    return key_of(screening), facts_of(screening), answers, {one.id for one in screening.corrections}
