"""Reads a table as people save it: CSV with any separator, or a workbook, with clutter around the data."""

import csv
import io
import math
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook

from ...models.errors import VoxcogError
from ..languages.encoding import decoded
from .workbooks import sheet_extents

Sex = Literal["female", "male"]

MOST_BYTES = 50_000_000
MOST_ROWS = 200_000
MOST_CELLS = 10_000_000
MOST_LINES_ABOVE_HEADER = 30
MOST_PROBLEMS_SHOWN = 50
SEPARATORS = ",;\t|"
FENCE = "```"  # It ends a table that was pasted from Markdown.
WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}
MISSING_NUMBERS = {"", "-", ".", "?", "#n/a", "n/a", "na", "nan", "none", "null", "unknown"}
SEXES: dict[str, Sex] = {
    **dict.fromkeys(("f", "female", "w", "woman", "weiblich"), "female"),
    **dict.fromkeys(("m", "male", "man", "männlich"), "male"),
}
NEITHER_SEX = {"d", "divers", "diverse", "non-binary", "nonbinary", "other", "x"}

Lines = list[list[str]]
Reading = tuple[Lines, str]
"""The lines, and what stopped the reading early, if anything did."""


class TableError(VoxcogError):
    """A table cannot be read, or some of its rows are wrong."""


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it, from 1."""
    cells: Mapping[str, str]
    """By `column_name`, without surrounding spaces."""
    overflows: bool = False
    """It has values to the right of the header, as when a separator in a cell was not quoted."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def decimal(self, column: str) -> float | None:
        """The cell as a number, with a decimal point or comma. Raises ValueError, worded for a person."""
        cell = unicodedata.normalize("NFKC", self[column])
        if cell.casefold() in MISSING_NUMBERS:
            return None
        if not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", cell):
            raise ValueError(f'{column} is "{cell}", which is not a number')
        value = float(cell.replace(",", "."))
        if not math.isfinite(value):
            raise ValueError(f'{column} is "{cell}", which is too large')
        return value

    def sex(self) -> Sex | None:
        """None if it is neither, or unknown. Raises ValueError, worded for a person."""
        if (cell := self["sex"].casefold()) not in {*SEXES, *NEITHER_SEX, *MISSING_NUMBERS}:
            raise ValueError(f'sex is "{self["sex"]}". Write female, male or other, or leave it empty')
        return SEXES.get(cell)


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


def column_name(heading: str) -> str:
    """ "Participant ID " becomes "participant_id"."""
    return "_".join(re.findall(r"[^\W_]+", heading.casefold()))


def read_table(path: Path, required: Collection[str], aliases: Mapping[str, str] | None = None) -> Table:
    """The rows under the first line that names every `required` column.

    `aliases` maps other spellings of a column to its name. Empty rows and repeats of the header are left out.
    """
    if not path.is_file():
        raise TableError(f"There is no table at {path}.")
    _check_size(path, path.stat().st_size)
    readings = _sheets(path) if path.suffix.lower() in WORKBOOK_SUFFIXES else _separated(path)
    nearest: list[str] = []
    for lines, fault in readings:
        for index, line in enumerate(lines[:MOST_LINES_ABOVE_HEADER]):
            columns = _columns(line, aliases or {})
            if set(required) <= set(columns):
                if fault:
                    raise TableError(f"{path}: {fault}.")
                return _table(path, columns, lines, index)
            nearest = max(
                nearest, [name for name in columns if name], key=lambda names: _likeness(names, required)
            )
    lacking = ", ".join(name for name in required if name not in nearest)
    found = f"Its columns seem to be: {', '.join(nearest)[:200]}." if nearest else "It is empty."
    raise TableError(f"{path} has no column named {lacking}. {found}")


def refuse_problems(path: Path, problems: Iterable[tuple[int, str]]) -> None:
    """Raise one error that lists every (row number, message), if there are any. Row 0 is the whole table."""
    lines = [f"  row {number}: {text}" if number else f"  {text}" for number, text in sorted(problems)]
    if len(lines) > MOST_PROBLEMS_SHOWN:
        lines[MOST_PROBLEMS_SHOWN:] = [f"  and {len(lines) - MOST_PROBLEMS_SHOWN} more"]
    if lines:
        raise TableError("\n".join([f"{path} cannot be used as it is:", *lines]))


def _columns(line: list[str], aliases: Mapping[str, str]) -> list[str]:
    """An alias counts only where no column has the name itself."""
    names = [column_name(heading) for heading in line]
    present = set(names)
    return [name if aliases.get(name) in present else aliases.get(name, name) for name in names]


def _likeness(names: list[str], required: Collection[str]) -> tuple[int, int]:
    return len(set(names) & set(required)), len(names)


def _check_size(path: Path, size_bytes: int) -> None:
    if size_bytes > MOST_BYTES:
        raise TableError(f"{path} holds more than {MOST_BYTES // 1_000_000} MB. Split it.")


def _check_reach(path: Path, rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise TableError(
            f"A sheet of {path} reaches row {rows:,} and column {columns:,}, which makes more than "
            f"{MOST_CELLS:,} cells. Delete what lies far from the table, or split it."
        )


def _separated(path: Path) -> Iterator[Reading]:
    """The file cut by each separator in turn. The right one is the one that reveals the header."""
    if (text := decoded(path.read_bytes())) is None:
        raise TableError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8" or as .xlsx.')
    for separator in SEPARATORS:
        # Strict, or a quote that is left open would swallow the rows after it.
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
        )
        lines: Lines = []
        try:
            lines.extend(islice(reader, MOST_ROWS + 1))
        except csv.Error:
            yield (
                lines,
                f"row {len(lines) + 1} has a quote that is left open, or is not doubled inside a cell",
            )
        else:
            yield lines, ""


def _sheets(path: Path) -> Iterator[Reading]:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                _check_size(path, sum(member.file_size for member in archive.infolist()))
                for extent in sheet_extents(archive):
                    _check_reach(path, extent.rows, extent.columns)
                    _check_size(path, extent.characters)
        with CalamineWorkbook.from_path(path) as workbook:
            for name in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
                _check_reach(path, *(last + 1 for last in sheet.end or (0, 0)))
                lines = sheet.to_python(skip_empty_area=False, nrows=MOST_ROWS + 1)
                yield [[_cell_text(cell) for cell in line] for line in lines], ""
    except (CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, ValueError) as error:
        raise TableError(f"{path} is not a workbook that can be read ({error}).") from error


def _cell_text(cell: object) -> str:
    # A workbook holds participant 17 as 17.0.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _table(path: Path, columns: list[str], lines: Lines, header_index: int) -> Table:
    if len(lines) > MOST_ROWS:
        raise TableError(f"{path} has more than {MOST_ROWS:,} rows. Split it.")
    named = [name for name in columns if name]
    if twice := sorted(name for name, count in Counter(named).items() if count > 1):
        raise TableError(f"{path} has more than one column named {', '.join(twice)}.")
    rows = []
    for number, line in enumerate(lines[header_index + 1 :], start=header_index + 2):
        values = [value.strip() for value in line]
        cells = {name: value for name, value in zip(columns, values, strict=False) if name}
        if any(cells.values()) and line != lines[header_index] and "".join(values) != FENCE:
            rows.append(Row(number, cells, overflows=any(values[len(columns) :])))
    return Table(tuple(named), tuple(rows))
