"""Reads a visit from a table's row, or from the fields of a file's name."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime

from ....models.speech import Span
from ...hearing.audio.files import LONGEST_RECORDING_S
from ...hearing.typed.text import seconds_in
from ...records.cuts import Excerpt
from ...records.person import Person
from ...store.labels import plain_key
from ..tables import MISSING_NUMBERS, Row
from .records import Visit

COLUMN_ALIASES = {
    **dict.fromkeys(("id", "participant_id", "record_id", "subject", "code"), "participant"),
    **dict.fromkeys(("audio", "filename", "file_name", "path", "recording"), "file"),
    **dict.fromkeys(("task", "test"), "subtest"),
    **dict.fromkeys(
        ("education", "education_years", "years_of_education", "years_education", "educ"), "schooling"
    ),
    **dict.fromkeys(("schooling_years", "years_of_schooling", "school_years"), "schooling"),
    **dict.fromkeys(("age_years", "age_in_years", "age_at_visit"), "age"),
    **dict.fromkeys(("visit_date", "date_of_visit", "test_date", "recording_date"), "date"),
    **dict.fromkeys(("session", "visit_label", "timepoint"), "visit"),
    "gender": "sex",
    **{
        f"{name}{end}": "start"
        for name in ("start", "begin", "onset")
        for end in ("_s", "_time", "_seconds", "_sec")
    },
    **{
        f"{name}{end}": "end"
        for name in ("end", "stop", "offset")
        for end in ("_s", "_time", "_seconds", "_sec")
    },
    **dict.fromkeys(("rater", "tester", "assessor", "interviewer"), "examiner"),
    "recorder": "device",
}
OF_A_FILE = ("file", "subtest", "start", "end", "speaker", "gem")
KNOWN_COLUMNS = {
    *("participant", *OF_A_FILE, "visit", "date", "form", "age", "schooling", "sex"),
    *("redcap_event_name", "redcap_repeat_instance", "redcap_repeat_instrument"),
}
LONGEST_CELL = 1000
DATE_FORMATS = (
    *(
        "%Y-%m-%d",
        "%Y%m%d",
        "%Y/%m/%d",
        "%Y.%m.%d",
        "%d.%m.%Y",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d-%m-%Y",
        "%m-%d-%Y",
    ),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"),
)
TIME_OF_DAY = re.compile(r",?[ T]+(?:at )?(\d\d?:\d\d.*|\d\d?(?:\.\d\d)? ?[ap]\.?m\.?)$", re.IGNORECASE)
TIME_FORMATS = (
    *(f"%H:%M{seconds}{zone}" for seconds in ("", ":%S", ":%S.%f") for zone in ("", "%z")),
    *("%I:%M%p", "%I:%M:%S%p", "%I.%M%p", "%I%p"),
)


def read_person(row: Row) -> Person:
    """Raises ValueError, worded for a person."""
    if not (participant := " ".join(row["participant"].split())):
        raise ValueError("participant is empty")
    if not participant.isprintable():
        raise ValueError("participant holds characters that cannot be shown")
    age_years, schooling_years = _whole(row, "age", 0, 130), _whole(row, "schooling", 0, 40)
    return Person(code=participant, age_years=age_years, schooling_years=schooling_years, sex=row.sex())


def read_visit(row: Row) -> Visit:
    """Raises ValueError, worded for a person."""
    person, (day, at) = read_person(row), _moment(row["date"])
    label = visit_label(visit_cell(row.cells)) or (day.date().isoformat() if day else "")
    return Visit(
        participant=person.code,
        label=label or "1",
        is_labelled=bool(label),
        day=day,
        at=at,
        form=_whole(row, "form", 1, 100),
        age_years=person.age_years,
        schooling_years=person.schooling_years,
        sex=person.sex,
        paperwork=tuple(
            sorted(
                (k, cell[:LONGEST_CELL]) for k, cell in row.cells.items() if cell and k not in KNOWN_COLUMNS
            )
        ),
    )


def read_excerpt(row: Row) -> Excerpt:
    """Raises ValueError, worded for a person."""
    start_s, end_s = _seconds(row, "start"), _seconds(row, "end")
    span = (
        None
        if start_s is None and end_s is None
        else Span(start_s or 0.0, math.inf if end_s is None else end_s)
    )
    if span and span.end_s <= span.start_s:
        raise ValueError(f'end is "{row["end"]}", which is not after start')
    return Excerpt(span=span, speaker=row["speaker"], gem=row["gem"])


def _seconds(row: Row, column: str) -> float | None:
    cell = unicodedata.normalize("NFKC", row[column])
    if clock := re.fullmatch(r"(\d{1,3}(?::[0-5]?\d){1,2}(?:[.,]\d+)?)|(\d+(?:[.,]\d+)?) ?s(?:ec)?", cell):
        seconds: float | None = seconds_in(clock[1] or clock[2])
    else:
        seconds = row.decimal(column)
    if seconds is not None and not 0 <= seconds <= LONGEST_RECORDING_S:
        raise ValueError(
            f'{column} is "{row[column]}", past any recording. Write seconds, or minutes:seconds as text'
        )
    return seconds


def visit_cell(cells: Mapping[str, str]) -> str:
    """REDCap has a repeating instrument's instance, or an event such as `visit_1_arm_1`, in its place."""
    event = re.sub(r"_arm_\d+$", "", cells.get("redcap_event_name", "")).replace("_", " ")
    return cells.get("visit") or cells.get("redcap_repeat_instance") or event


def visit_label(cell: str) -> str:
    """ "V01", "visit 1" and "1.0" are all "1". "n/a" is no label, or it would make one visit of several."""
    label = "" if cell.casefold() in MISSING_NUMBERS else plain_key(cell)
    number = re.fullmatch(r"(?:v|visit)? ?0*(\d+)(?:[.,]0+)?", label)
    return number[1] if number else label


def _whole(row: Row, column: str, least: int, most: int) -> int | None:
    value = row.decimal(column)
    if value is not None and not least <= value <= most:
        raise ValueError(f'{column} is "{row[column]}", which is not between {least} and {most}')
    return None if value is None else int(value)


def _moment(cell: str) -> tuple[datetime | None, datetime | None]:
    """The day's midnight, and the moment if the cell gives a time. A spreadsheet's midnight gives none."""
    if cell.casefold() in MISSING_NUMBERS:
        return None, None
    clock = TIME_OF_DAY.search(cell)
    if len(days := _readings(cell[: clock.start() if clock else None], DATE_FORMATS)) != 1:
        problem = "which could be either of two days" if days else "which is not a date"
        raise ValueError(f'date is "{cell}", {problem}. Write it as 2025-03-31')
    day = days.pop()
    if not clock:
        return day.astimezone(), None
    if not (
        times := _readings(
            re.sub(r"\s|(?<=[AP])\.|(?<=M)\.|UHR|H$", "", clock[1].upper().replace("UTC", "Z")), TIME_FORMATS
        )
    ):
        raise ValueError(f'date is "{cell}", whose time cannot be read. Write it as 2025-03-31 14:30')
    at = datetime.combine(day.date(), times.pop().timetz())
    # A time that names its zone is the time on the clocks of that place, not of this one.
    return day.astimezone(), (at if at.tzinfo else at.astimezone()) if at.time() != day.time() else None


def _readings(text: str, spellings: Iterable[str]) -> set[datetime]:
    readings = set()
    for spelling in spellings:
        with suppress(ValueError, OverflowError):
            reading = datetime.strptime(text, spelling)  # noqa: DTZ007 - local time, unless it says otherwise
            reading.astimezone()  # It raises for a year that the system cannot place.
            readings.add(reading)
    return readings
