"""Reads the experts' scores in a cohort's table, and finds each person's recordings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...device.protocols.forms import all_forms
from ...device.records.protocol import Protocol
from ...device.scoring.estimates.card import GROUPS, TotalScale, is_verbal
from ...device.session.recordings import RecordingsError, find_recordings
from ...device.store.labels import plain_key
from ...device.study.tables import Row, column_name, read_table, refuse_problems
from ..training.cohort import ALIASES, Problem

FOLDS = 5
LEAST_PEOPLE = 30
MOST_PEOPLE = 10_000
LARGEST_TOTAL = 1000
RECORDINGS = "recordings"
EXPERT = "expert_"
TOTAL = "expert_total"


@dataclass(frozen=True, kw_only=True)
class Rated:
    """One person's recordings, and what an expert made of them."""

    row: int
    participant: str
    protocol: Protocol
    """In the form that they were given."""
    files: dict[str, Path]
    scores: dict[str, float]
    total: float | None


@dataclass(frozen=True)
class RatedCohort:
    table: Path
    people: Sequence[Rated]
    scale: TotalScale | None
    """None if nobody has a total."""


def columns_of(path: Path) -> set[str]:
    return set(read_table(path, ("participant",), ALIASES).columns)


def read_rated(path: Path, protocol: Protocol, cuts: tuple[float, float]) -> RatedCohort:
    """Folders are named relative to the table. Rows that name none are left out."""
    table = read_table(path, ("participant", RECORDINGS), ALIASES)
    columns = {EXPERT + column_name(one.name): one.name for one in protocol.subtests if is_verbal(one)}
    given, expected = {name for name in table.columns if name.startswith(EXPERT)}, [*columns, TOTAL]
    if (unknown := sorted(given - set(expected))) or not given:
        found = (
            f"{unknown[0]} is no verbal subtest of {protocol.name}" if given else "it has no expert's scores"
        )
        refuse_problems(path, [(0, f"{found}. Expected any of: {', '.join(expected)}")])
    if len(table.rows) > MOST_PEOPLE:
        refuse_problems(path, [(0, f"it has more than {MOST_PEOPLE:,} rows")])
    forms = {form.form: form for form in all_forms(protocol)}
    people: dict[str, Rated] = {}
    problems: list[Problem] = []
    for row in (row for row in table.rows if row[RECORDINGS]):
        try:
            person = _person(row, path.parent, _form(row, forms, protocol), columns)
        except (ValueError, RecordingsError) as error:
            problems.append((row.number, str(error)))
            continue
        if (first := people.setdefault(plain_key(person.participant), person)) is not person:
            problems.append((row.number, f"{person.participant} has recordings in row {first.row} too"))
    refuse_problems(path, problems)
    totals = [one.total for one in people.values() if one.total is not None]
    scale = TotalScale(cuts, (min(totals), max(totals))) if totals else None
    refuse_problems(path, _size_problems(len(people), totals, scale))
    return RatedCohort(path, [people[key] for key in sorted(people)], scale)


def _form(row: Row, forms: dict[int, Protocol], usual: Protocol) -> Protocol:
    if (number := row.decimal("form")) is not None and number not in forms:
        raise ValueError(f"form is {row['form']}, and those of {usual.name} go from 1 to {len(forms)}")
    return forms[int(number)] if number else usual


def _person(row: Row, folder: Path, protocol: Protocol, columns: dict[str, str]) -> Rated:
    if row.overflows:
        raise ValueError("it has more cells than the header")
    if not row["participant"]:
        raise ValueError("participant is empty")
    most = {one.name: one.scale.most for one in protocol.subtests}
    scores = {name: _number(row, column, most[name]) for column, name in columns.items()}
    return Rated(
        row=row.number,
        participant=row["participant"],
        protocol=protocol,
        files=find_recordings(folder / row[RECORDINGS].replace("\\", "/"), protocol).files,
        scores={name: score for name, score in scores.items() if score is not None},
        total=_number(row, TOTAL, LARGEST_TOTAL),
    )


def _number(row: Row, column: str, most: float) -> float | None:
    if (value := row.decimal(column)) is not None and not 0 <= value <= most:
        raise ValueError(
            f"{column} is {row[column]}, outside 0 to {most:g}. If it is unknown, leave it empty"
        )
    return value


def _size_problems(people: int, totals: Sequence[float], scale: TotalScale | None) -> Iterator[Problem]:
    if (count := len(totals) or people) < LEAST_PEOPLE:
        yield (
            0,
            f"{count} people have {'a total' if totals else RECORDINGS}, and the heads need {LEAST_PEOPLE}",
        )
    elif scale:
        counts = Counter(map(scale.severity, totals))
        if min(counts[severity] for severity in range(len(GROUPS))) < FOLDS:
            found = ", ".join(f"{counts[severity]} {group}" for severity, group in enumerate(GROUPS))
            cuts = "cut at {:g} and {:g}".format(*scale.cuts)
            yield 0, f"{cuts}, the totals give {found}, and each group needs {FOLDS}. Check --total-cuts"
