"""Reads a site's table, and sets each row beside what voxcog made of that person."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path

from msgspec.structs import replace

from ....models.bundle import Bundle
from ....models.errors import VoxcogError
from ...hearing.transcripts import SUFFIXES, parse_transcript
from ...protocols.loader import load_protocol, load_subtest
from ...records.evidence import Answer, Evidence, Occasion
from ...records.protocol import Protocol
from ...records.result import Result
from ...records.scores import SubtestScore
from ...scoring.assess import assess
from ...scoring.examiner import Examiner
from ...scoring.measures import derived_measures
from ...store.combining import FACTS
from ...store.labels import plain_key
from ...store.store import Store
from ..importing.visits import COLUMN_ALIASES, KNOWN_COLUMNS, read_excerpt, read_person
from ..labels import Labelling
from ..naming import entry_for
from ..tables import Row, Table, TableError, column_name, read_table, refuse_problems
from ..totals import BLESSED, blessed_score

ALIASES = COLUMN_ALIASES | {
    **dict.fromkeys(("group", "diagnosis", "dx", "diagnose"), "label"),
    **dict.fromkeys(("sbt", "sbt_total", "blessed_total", "short_blessed"), "blessed"),
    "subject_id": "participant",
    "transcript": "text",
}
DETAILS = {*KNOWN_COLUMNS, "label", "screening", "visit_label", "language", "text", "examiner"}
AFFIXES = re.compile(r"^(?:expert|examiner|hand|manual)_|_(?:score|examiner|expert)$")


@dataclass(frozen=True, kw_only=True)
class Validation:
    table: Path
    labelling: Labelling | None = None
    bundle: Path | None = None
    """Everyone is assessed afresh by this one, whose classifiers are thereby tested."""
    reviewed: bool = False
    """Staff's corrections count. Without it, voxcog's own scores are judged."""
    subtest: str = "story"
    protocol: str = ""
    form: int = 1
    language: str = "en"
    """These four say what the answers in a `text` or `audio` column were asked."""


@dataclass(frozen=True)
class Case:
    result: Result
    label: str
    """Empty if there is no diagnosis."""
    examiners: Mapping[str, float]

    @cached_property
    def scores(self) -> dict[str, SubtestScore]:
        return scores_in(self.result)


@dataclass(frozen=True)
class Cohort:
    cases: list[Case]
    rows: int
    left_out: dict[str, list[int]]
    """The numbers of rows, by the reason."""
    unused_columns: list[str]
    is_stored: bool


def scores_in(result: Result) -> dict[str, SubtestScore]:
    scores = {one.name: one.score for one in result.answers}
    scores |= {one.score.name: one.score for one in derived_measures(result.protocol, result.answers)}
    return scores | ({BLESSED: total} if (total := blessed_score(result)) else {})


def read_reference(path: Path) -> Table:
    return read_table(Path(path), ["participant"], ALIASES)


def has_own_answers(table: Table) -> bool:
    """It is a cohort as `train` takes one, and needs no store."""
    return "text" in table.columns or ("file" in table.columns and "subtest" not in table.columns)


def read_cohort(job: Validation, store: Store | None) -> Cohort:
    """One row of each person's counts, since their visits are not independent."""
    table, problems = read_reference(job.table), list[tuple[int, str]]()
    meanings = (job.labelling or Labelling()).meanings(row["label"] for row in table.rows)
    find = _results(job, None if has_own_answers(table) else store, table)
    found: dict[str, tuple[Row, Result]] = {}
    left_out: dict[str, list[int]] = {}
    for row in table.rows:
        try:
            if row.overflows:
                raise ValueError("it has more cells than the header")
            result = find(row)
        except (ValueError, OSError, VoxcogError) as error:
            problems.append((row.number, str(error)))
            continue
        if not result or result.person.id in found:
            left_out.setdefault("a further row of the same person" if result else "no screening", []).append(
                row.number
            )
        else:
            found[result.person.id] = row, result
    refuse_problems(job.table, problems)
    if not found:
        raise TableError(f"No row of {job.table} matches a screening. `voxcog data list` shows the codes.")
    columns, unused = _score_columns(job.table, table, [result for _, result in found.values()])
    cases = [
        Case(result, meanings[row["label"]], dict(_examiners(row, columns, result, problems)))
        for row, result in found.values()
    ]
    refuse_problems(job.table, problems)
    if not any(one.label or one.examiners for one in cases):
        raise TableError(
            f"{job.table} needs a label column, or examiners' scores in columns named after subtests."
        )
    return Cohort(cases, len(table.rows), left_out, unused, not has_own_answers(table))


def _results(job: Validation, store: Store | None, table: Table) -> Callable[[Row], Result | None]:
    @cache
    def examiner(language: str) -> Examiner:
        assert job.bundle
        return Examiner(Bundle.open(Path(job.bundle)), language)

    def stored(row: Row) -> Result | None:
        if not (store and (entry := entry_for(row, store))):
            return None
        result = store.result(entry.id)
        if result.corrections and not job.reviewed:
            own = [one for one in store.revisions(entry.id) if not one.corrections]
            result = own[-1] if own else result
        person = replace(result.person, id=entry.person.id)
        if job.bundle:
            result = assess(
                result.protocol, person, result.evidence, examiner(result.protocol.language).models
            )
        # The table may know more of them. That groups them, and changes no score.
        told = read_person(Row(row.number, {**row.cells, "participant": entry.participant}))
        return replace(
            result,
            person=replace(
                person, **{name: getattr(told, name) for name in FACTS if getattr(person, name) is None}
            ),
        )

    def heard(row: Row) -> Result | None:
        if not (cell := row["file"] or row["text"]):
            return None
        subtest, person = protocol.subtest(name), read_person(row)
        if row["file"] or cell.lower().endswith(SUFFIXES):
            path = Path(job.table).parent / cell.replace("\\", "/")
            answer = examiner(protocol.language).hear_file(subtest, path, Occasion(), None, read_excerpt(row))
        else:
            answer = Answer(subtest=name, hearing=parse_transcript(cell), occasion=Occasion(from_file=True))
        evidence = Evidence(source="recordings", answers=(answer,))
        return assess(
            protocol, replace(person, id=plain_key(person.code)), evidence, examiner(protocol.language).models
        )

    if not has_own_answers(table):
        return stored
    if not job.bundle:
        raise VoxcogError("A table with its own answers is for testing a bundle. Name one, with --bundle.")
    protocol, name = _asked(job)
    return heard


def _asked(job: Validation) -> tuple[Protocol, str]:
    if job.protocol:
        protocol = load_protocol(job.protocol, job.language, job.form)
        if all(one.name != job.subtest for one in protocol.subtests):
            raise VoxcogError(f"The protocol {protocol.name} has no subtest {job.subtest}.")
        return protocol, job.subtest
    subtest = load_subtest(job.subtest, job.language, job.form)
    taught = (replace(subtest, name=subtest.of, of=""),) if subtest.of else ()
    return Protocol(
        name=subtest.name, language=subtest.language, form=1, form_count=1, subtests=(*taught, subtest)
    ), subtest.name


def _score_columns(path: Path, table: Table, results: list[Result]) -> tuple[dict[str, str], list[str]]:
    """The score that each column holds, and the columns that hold none."""
    names = {column_name(one.label): one.name for result in results for one in result.protocol.subtests}
    names |= {column_name(name): name for result in results for name in scores_in(result)}
    others = [column for column in table.columns if column not in DETAILS]
    columns = {
        column: name for column in others if (name := names.get(column) or names.get(AFFIXES.sub("", column)))
    }
    if twice := [name for name, count in Counter(columns.values()).items() if count > 1]:
        raise TableError(f"{path} has more than one column for {twice[0]}.")
    unused = [column for column in others if column not in columns]
    for column in unused:
        close = [names[one] for one in get_close_matches(AFFIXES.sub("", column), names, 1, 0.85)]
        if close and close[0] not in columns.values():
            raise TableError(
                f"{path} has a column {column}. If that is {close[0]}, name it so; if not, remove it."
            )
    return columns, unused


def _examiners(
    row: Row, columns: Mapping[str, str], result: Result, problems: list[tuple[int, str]]
) -> Iterator[tuple[str, float]]:
    scores = scores_in(result)
    for column, name in columns.items():
        try:
            value = row.decimal(column)
        except ValueError as error:
            problems.append((row.number, str(error)))
            continue
        if value is None or name not in scores:
            continue
        scale = scores[name].scale
        if value < 0 or (value > scale.most and scale.unit != "seconds"):
            expected = f"0 to {scale.most:g} {scale.unit}. If it is missing, leave it empty"
            problems.append((row.number, f'{column} is "{row[column]}". Expected {expected}'))
        yield name, min(value, scale.most)
