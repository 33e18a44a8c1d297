"""Tidy tables: one row for each screening, subtest, measure or classifier, and a codebook for them all."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, Protocol

from msgspec import Struct, inspect

from ...languages.wording import ENGLISH
from ...reports.facts import title_of
from ...scoring.markers.catalogue import MARKERS
from ...store.store import Store
from .cases import Case, Disclosure, cases_in
from .rows import ClassifierRow, Keys, MeasureRow, ScreeningRow, SubtestRow, Versions

Cell = str | float | date | None
Kind = Literal["text", "integer", "number", "date", "flag", "choice"]
TableName = Literal["screenings", "subtests", "measures", "classifiers"]

TABLES: dict[TableName, type[ScreeningRow | SubtestRow | MeasureRow | ClassifierRow]] = {
    "screenings": ScreeningRow,
    "subtests": SubtestRow,
    "measures": MeasureRow,
    "classifiers": ClassifierRow,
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
    return (row for case in cases_in(store) for row in _rows(case, table, disclosure or Disclosure()))


def write_tables(store: Store, folder: Path, disclosure: Disclosure) -> None:
    titles: dict[str, str] = {}
    details: set[str] = set()
    with ExitStack() as files:
        write = {
            table: files.enter_context(
                csv_file(folder / f"{table}.csv", [column.name for column in _columns(table, disclosure)])
            )
            for table in TABLES
        }
        for case in cases_in(store):
            titles |= {
                one.name: title_of(case.result, one.name, ENGLISH)
                for one in case.scores
                if one.name not in titles
            }
            details.update(
                name
                for one in case.result.answers
                for name, value in one.score.details.items()
                if not isinstance(value, str | tuple)
            )
            keys, versions = (_as_written(one, disclosure) for one in (Keys.of(case), Versions.of(case)))
            for table, rows in TABLES.items():
                for row in rows.all_of(case):
                    write[table]((*keys, *_as_written(row, disclosure), *versions), ready=True)
    with csv_file(folder / "codebook.csv", ("table", "column", "type", "values", "meaning")) as write_entry:
        for table in TABLES:
            for column in _columns(table, disclosure):
                values = "0 | 1" if column.kind == "flag" else " | ".join(column.choices)
                write_entry((table, column.name, column.kind, values, column.meaning))
        for name, title in titles.items():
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
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell


def _columns(table: TableName, disclosure: Disclosure) -> list[Column]:
    return [column for record in (Keys, TABLES[table], Versions) for column in columns_of(record, disclosure)]


def _rows(case: Case, table: TableName, disclosure: Disclosure) -> Iterator[dict[str, Cell]]:
    keys, versions = cells_of(Keys.of(case), disclosure), cells_of(Versions.of(case), disclosure)
    return (keys | cells_of(row, disclosure) | versions for row in TABLES[table].all_of(case))
