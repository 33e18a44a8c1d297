"""A cohort's answers from the screenings in a store."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from msgspec import structs

from ...device.records.classifications import Topic
from ...device.records.result import Result, ScoredAnswer
from ...device.store.store import Store
from ...device.study.tables import refuse_problems
from .cohort import FEMALE, CohortRow


def stored_answers(
    table: Path, listed: Sequence[CohortRow], store: Store, topic: Topic
) -> tuple[list[CohortRow], Topic]:
    """Every scored answer on `topic` by the listed people, and the topic with their median delay."""
    entries, delays_s, problems = [], [], []
    for entry in {entry.participant: entry for entry in listed}.values():
        person = store.people.with_code(entry.participant) or store.people.get(entry.participant)
        answers = list(_answers_on(topic, store.history(person.id))) if person else []
        if not answers:
            lack = "has no scored answer to this subtest and form" if person else "is not in the store"
            problems.append((entry.row, f"participant {entry.participant} {lack}"))
        for result, answer in answers:
            then = result.person
            facts = {
                "age": then.age_years,
                "schooling": then.schooling_years,
                "female": FEMALE.get(then.sex),
            }
            given = {name: value for name, value in entry.facts.items() if value is not None}
            assert answer.hearing
            hearing = (
                structs.replace(answer.hearing, speech=())
                if result.evidence.tries(answer.name)[-1].pauses_cut
                else answer.hearing
            )
            entries.append(replace(entry, facts={**facts, **given}, transcript=hearing, recognised=True))
            delays_s += [answer.occasion.delay_s] if answer.occasion.delay_s is not None else []
    refuse_problems(table, problems)
    return entries, structs.replace(topic, delay_s=median(delays_s)) if delays_s else topic


def _answers_on(topic: Topic, results: Sequence[Result]) -> Iterator[tuple[Result, ScoredAnswer]]:
    for result in results:
        for answer in result.answers:
            same = result.subtest(answer.name).topic(topic.delay_s) == topic
            if (
                same
                and result.evidence.tries(answer.name)
                and answer.hearing
                and answer.score.score is not None
            ):
                yield result, answer
