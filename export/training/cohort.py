"""Reads a cohort's table, and reports all that is wrong with it at once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...device.hearing.transcripts import SUFFIXES, TranscriptError, parse_transcript, read_transcript
from ...device.records.cuts import Excerpt
from ...device.records.hearing import Hearing
from ...device.records.subtests import Subtest
from ...device.scoring.markers.catalogue import Markers
from ...device.store.labels import plain_key
from ...device.study.labels import CONTROL, Labelling
from ...device.study.tables import MISSING_NUMBERS, Row, Sex, read_table, refuse_problems

LEAST_PEOPLE_IN_CLASS = 8  # Two for the hold-out, and enough left for folds within folds.
MOST_ANSWERS = 10_000
MOST_WORDS = 10_000
ALIASES = {
    **dict.fromkeys(("participant_id", "subject", "subject_id", "id"), "participant"),
    **dict.fromkeys(("group", "diagnosis"), "label"),
    **dict.fromkeys(("audio_file", "recording"), "audio"),
    **dict.fromkeys(("schooling_years", "education", "education_years"), "schooling"),
    **dict.fromkeys(("verbatim", "hand_score"), "verbatim_score"),
    "transcript": "text",
    "age_years": "age",
    "gender": "sex",
    "moca_score": "moca",
}
RANGES = {"age": (0, 130), "schooling": (0, 40), "moca": (0, 30), "verbatim_score": (0, 1000)}
FEMALE: dict[Sex | None, float] = {"female": 1, "male": 0}

Problem = tuple[int, str]


@dataclass(frozen=True)
class CohortRow:
    """One answer by one participant."""

    row: int
    participant: str
    label: str
    facts: Markers
    """Age, `female`, schooling and hand scores."""
    transcript: Hearing | None = None
    audio: Path | None = None
    recognised: bool = False
    """The transcript is a device's own, with the pauses that it measured."""


def read_cohort(
    path: Path,
    answers_elsewhere: bool = False,
    subtest: Subtest | None = None,
    labelling: Labelling | None = None,
) -> list[CohortRow]:
    """Files are named relative to the table. With `answers_elsewhere`, it holds only people and labels."""
    table = read_table(path, ("participant", "label"), ALIASES)
    if not (answers_elsewhere or {"text", "audio"} & set(table.columns)):
        refuse_problems(path, [(0, "it needs a column named text or audio")])
    if len(table.rows) > MOST_ANSWERS:
        refuse_problems(path, [(0, f"it has more than {MOST_ANSWERS:,} rows")])
    problems: list[Problem] = []
    spellings: dict[str, str] = {}
    entries = []
    meanings = (labelling or Labelling()).meanings(row["label"] for row in table.rows)
    for row in (
        row for row in table.rows if meanings[row["label"]] or row["label"].casefold() in MISSING_NUMBERS
    ):
        faults = list(_row_faults(row, answers_elsewhere))
        participant = spellings.setdefault(plain_key(row["participant"]), row["participant"])
        answer = (None, None) if answers_elsewhere else _answer(row, path.parent, subtest, faults)
        entries.append(
            CohortRow(row.number, participant, meanings[row["label"]], _facts(row, faults), *answer)
        )
        problems += [(row.number, fault) for fault in faults]
    named = [entry for entry in entries if entry.participant and entry.label]
    labels = {entry.participant: entry.label for entry in named}.values()
    refuse_problems(path, [*problems, *_two_labels(named), *size_problems(labels)])
    return entries


def size_problems(labels: Iterable[str]) -> Iterator[Problem]:
    """Of a cohort with one of these labels for each person."""
    counts = Counter(labels)
    controls, impaired = counts[CONTROL], counts.total() - counts[CONTROL]
    if counts and not (controls and impaired):
        found = ", ".join(sorted(counts))[:200]
        yield 0, f'there is only one class ({found}): it needs "{CONTROL}", or --control, and one other'
    elif min(controls, impaired) < LEAST_PEOPLE_IN_CLASS:
        need = f"each class needs at least {LEAST_PEOPLE_IN_CLASS}"
        yield 0, f"there are too few people: {controls} controls and {impaired} impaired, and {need}"


def _row_faults(row: Row, answers_elsewhere: bool) -> Iterator[str]:
    if row.overflows:
        yield "it has more cells than the header. Put quotes around a text that holds the separator"
    if not row["participant"]:
        yield "participant is empty"
    if row["label"].casefold() in MISSING_NUMBERS:
        yield "label is empty or unknown"
    if not (answers_elsewhere or row["text"] or row["audio"]):
        yield "it has neither text nor audio"


def _facts(row: Row, faults: list[str]) -> Markers:
    facts: Markers = {}
    try:
        facts["female"] = FEMALE.get(row.sex())
    except ValueError as error:
        faults.append(str(error))
    for column, (least, most) in RANGES.items():
        try:
            facts[column] = value = row.decimal(column)
        except ValueError as error:
            faults.append(str(error))
            continue
        if value is not None and not least <= value <= most:
            faults.append(
                f"{column} is {row[column]}, outside {least} to {most}. If it is unknown, leave it empty"
            )
    return facts


def _answer(
    row: Row, folder: Path, subtest: Subtest | None, faults: list[str]
) -> tuple[Hearing | None, Path | None]:
    def existing(cell: str) -> Path | None:
        if (path := folder / cell.replace("\\", "/")).is_file():
            return path
        faults.append(f"there is no file {path}")
        return None

    transcript = None
    is_file = row["text"].lower().endswith(SUFFIXES)
    try:
        if not is_file:
            transcript = parse_transcript(row["text"]) if row["text"] else None
        elif path := existing(row["text"]):
            transcript = read_transcript(path, Excerpt(speaker=row["speaker"], gem=row["gem"]), subtest)
    except (OSError, TranscriptError) as error:
        faults.append(f"{row['text'] if is_file else 'text'}: {error}")
    if transcript and len(transcript.words) > MOST_WORDS:
        faults.append(f"the text has more than {MOST_WORDS:,} words")
    return transcript, existing(row["audio"]) if row["audio"] else None


def _two_labels(entries: Sequence[CohortRow]) -> Iterator[Problem]:
    first_rows = defaultdict[str, dict[str, int]](dict)
    for entry in entries:
        first_rows[entry.participant].setdefault(entry.label, entry.row)
    for participant, rows in first_rows.items():
        if len(rows) > 1:
            where = " and ".join(f"{label} (row {row})" for label, row in rows.items())
            yield max(rows.values()), f"participant {participant} has two labels: {where}"
