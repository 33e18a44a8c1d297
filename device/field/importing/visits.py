"""Reads a visit from a table's row, or from the fields of a file's name."""

import re
from datetime import datetime

from ...store.people import plain_key
from ...tables import MISSING_NUMBERS, Row
from .records import Visit

COLUMN_ALIASES = {
    **dict.fromkeys(("id", "participant_id", "record_id", "subject", "code"), "participant"),
    **dict.fromkeys(("audio", "filename", "file_name", "path", "recording"), "file"),
    **dict.fromkeys(("task", "test"), "subtest"),
    **dict.fromkeys(("education", "education_years", "schooling_years"), "schooling"),
    "age_years": "age",
    "gender": "sex",
    "session": "visit",
}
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


def read_visit(row: Row) -> Visit:
    """Raises ValueError, worded for a person."""
    if not (participant := " ".join(row["participant"].split())):
        raise ValueError("participant is empty")
    if not participant.isprintable():
        raise ValueError("participant holds characters that cannot be shown")
    day = _day(row["date"])
    return Visit(
        participant=participant,
        label=visit_label(row["visit"]) or (day.date().isoformat() if day else "1"),
        day=day,
        form=_whole(row, "form", 1, 100),
        age_years=_whole(row, "age", 0, 130),
        schooling_years=_whole(row, "schooling", 0, 40),
        sex=row.sex(),
    )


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


def _day(cell: str) -> datetime | None:
    """Its local midnight. A time of day in the cell is dropped."""
    if cell.casefold() in MISSING_NUMBERS:
        return None
    text, readings = re.sub(r"[ T]\d\d?:\d\d.*", "", cell), set()
    for spelling in DATE_FORMATS:
        try:
            readings.add(datetime.strptime(text, spelling).astimezone())
        except (ValueError, OverflowError):
            continue
    if len(readings) != 1:
        problem = "which could be either of two days" if readings else "which is not a date"
        raise ValueError(f'date is "{cell}", {problem}. Write it as 2025-03-31')
    return readings.pop()
