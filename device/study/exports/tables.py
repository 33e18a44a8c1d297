"""Tidy tables: one row for each screening, subtest, item and so on, and a codebook for them all."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, Protocol

from msgspec import Struct, inspect

from ....models.errors import VoxcogError
from ...languages.wording import ENGLISH
from ...scoring.markers.catalogue import MARKERS
from ...store.store import Store
from .cases import Case, Disclosure, Titles, cases_in
from .rows import ClassifierRow, CorrectionRow, ItemRow, Keys, MeasureRow, ScreeningRow, SubtestRow, Versions

Cell = str | float | date | None
Kind = Literal["text", "integer", "number", "date", "flag", "choice"]
TableName = Literal["screenings", "subtests", "items", "measures", "classifiers", "corrections"]

TABLES: dict[
    TableName, type[ScreeningRow | SubtestRow | ItemRow | MeasureRow | ClassifierRow | CorrectionRow]
] = {
    "screenings": ScreeningRow,
    "subtests": SubtestRow,
    "items": ItemRow,
    "measures": MeasureRow,
    "classifiers": ClassifierRow,
    "corrections": CorrectionRow,
}
KINDS: dict[type[inspect.Type], Kind] = {
    inspect.StrType: "text",
    inspect.IntType: "integer",
    inspect.FloatType: "number",
    inspect.DateType: "date",
    inspect.BoolType: "flag",
    inspect.LiteralType: "choice",
}
FORMULA_STARTS = ("=", "+", "-", "@")
DECIMALS = 6


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    meaning: str
    choices: tuple[str, ...] = ()


class RowWriter(Protocol):
    def __call__(self, cells: Iterable[Cell], /, ready: bool = False) -> object: ...


@cache
def columns_of(record: type[Struct], disclosure: Disclosure) -> tuple[Column, ...]:
    """Those that may go out."""
    columns, described = [], inspect.type_info(record)
    for field in described.fields if isinstance(described, inspect.StructType) else ():
        if (
            not isinstance(about := field.type, inspect.Metadata)
            or not about.extra
            or not about.extra_json_schema
        ):
            raise TypeError(f"{record.__name__}.{field.name} does not say what it means")
        if not about.extra["needs"] or getattr(disclosure, about.extra["needs"]):
            kinds = about.type.types if isinstance(about.type, inspect.UnionType) else (about.type,)
            choices = (
                str(one) for kind in kinds if isinstance(kind, inspect.LiteralType) for one in kind.values
            )
            meaning = about.extra_json_schema["description"]
            columns.append(Column(field.name, KINDS[type(kinds[0])], meaning, tuple(choices)))
    return tuple(columns)


def cells_of(record: Struct, disclosure: Disclosure) -> dict[str, Cell]:
    return {column.name: getattr(record, column.name) for column in columns_of(type(record), disclosure)}


def table_rows(
    store: Store, table: TableName, disclosure: Disclosure | None = None
) -> Iterator[dict[str, Cell]]:
    """The rows of that CSV file, with None for what is missing. `pandas.DataFrame` takes them as they are."""
    if table not in TABLES:
        raise VoxcogError(f"There is no table {table!r}. The tables are {', '.join(TABLES)}.")
    return (row for case in cases_in(store, disclosure or Disclosure()) for row in _rows(case, table))


def write_tables(store: Store, folder: Path, disclosure: Disclosure) -> None:
    titles = Titles()
    details: set[str] = set()
    screenings: list[dict[str, Cell]] = []  # Their columns are known only at the end.
    with ExitStack() as files:
        write: dict[TableName, RowWriter] = {
            table: files.enter_context(
                csv_file(folder / f"{table}.csv", [column.name for column in _columns(table, disclosure)])
            )
            for table in TABLES
            if table != "screenings"
        }
        for case in cases_in(store, disclosure):
            titles.add(case)
            details.update(
                name
                for one in case.result.answers
                for name, value in one.score.details.items()
                if not isinstance(value, str | tuple)
            )
            keys, versions = (_as_written(one, disclosure) for one in (Keys.of(case), Versions.of(case)))
            screenings += _rows(case, "screenings")
            for table, write_row in write.items():
                for row in TABLES[table].all_of(case):
                    write_row((*keys, *_as_written(row, disclosure), *versions), ready=True)
    ours = [column.name for column in _columns("screenings", disclosure)]
    passed = sorted({name for row in screenings for name in row} - set(ours))
    with csv_file(folder / "screenings.csv", [*ours, *passed]) as write_screening:
        for cells in screenings:
            write_screening(map(cells.get, (*ours, *passed)))
    with csv_file(folder / "codebook.csv", ("table", "column", "type", "values", "meaning")) as write_entry:
        for table in TABLES:
            for column in _columns(table, disclosure):
                values = "0 | 1" if column.kind == "flag" else " | ".join(column.choices)
                write_entry((table, column.name, column.kind, values, column.meaning))
        for name in passed:
            write_entry(("screenings", name, "text", "", "As an imported table has it"))
        for name, title in titles.by_name.items():
            write_entry(("subtests", "subtest", "value", name, title))
        for name in sorted(details - MARKERS.keys()):
            write_entry(("measures", "measure", "value", name, ENGLISH(f"detail-{name}")))
        for name, marker in MARKERS.items():
            meaning = f"{marker.label} ({marker.unit})" if marker.unit else marker.label
            write_entry(("measures", "measure", "value", name, meaning))


@contextmanager
def csv_file(path: Path, header: Iterable[str]) -> Iterator[RowWriter]:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        yield lambda cells, ready=False: writer.writerow(cells if ready else map(_written, cells))


def _as_written(record: Struct, disclosure: Disclosure) -> list[Cell]:
    return [_written(getattr(record, column.name)) for column in columns_of(type(record), disclosure)]


def _written(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _as_text(cell)
    if isinstance(cell, float) and not cell.is_integer():
        return round(cell, DECIMALS) if abs(cell) >= 1 else float(f"{cell:.{DECIMALS}g}")
    return int(cell) if isinstance(cell, float | bool) else cell


@lru_cache(maxsize=1000)
def _as_text(cell: str) -> str:
    """A spreadsheet must not run it as a formula."""
    is_formula = cell.lstrip().startswith(FORMULA_STARTS) and not re.fullmatch(r"-\d+([.,]\d+)?", cell)
    return f"'{cell}" if is_formula else cell


def _columns(table: TableName, disclosure: Disclosure) -> list[Column]:
    return [column for record in (Keys, TABLES[table], Versions) for column in columns_of(record, disclosure)]


def _rows(case: Case, table: TableName) -> Iterator[dict[str, Cell]]:
    keys, versions = (cells_of(one, case.disclosure) for one in (Keys.of(case), Versions.of(case)))
    passed = case.table_columns if table == "screenings" else {}
    for row in TABLES[table].all_of(case):
        own = keys | cells_of(row, case.disclosure) | versions
        yield own | {f"table_{name}" if name in own else name: cell for name, cell in passed.items()}
