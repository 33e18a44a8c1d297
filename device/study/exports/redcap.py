"""A REDCap import file and its dictionary: one repeating instrument, with an instance for each visit."""

import hashlib
import html
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ....models.errors import VoxcogError
from ...languages.lexicon import fold
from ...scoring.markers.catalogue import MARKERS
from ...store.store import Store
from .cases import IDENTIFYING, Case, Disclosure, Titles, undisputed_cases_in
from .rows import Keys, MeasureRow, ScreeningRow, SubtestRow, Versions
from .tables import Cell, Column, cells_of, columns_of, csv_file

INSTRUMENT = "voxcog"
DICTIONARY_HEADER = (
    *("Variable / Field Name", "Form Name", "Section Header", "Field Type", "Field Label"),
    *("Choices, Calculations, OR Slider Labels", "Field Note", "Text Validation Type OR Show Slider Number"),
    *("Text Validation Min", "Text Validation Max", "Identifier?", "Branching Logic (Show field only if...)"),
    *("Required Field?", "Custom Alignment", "Question Number (surveys only)", "Matrix Group Name"),
    *("Matrix Ranking?", "Field Annotation"),
)
FIELD_TYPES = {"flag": "yesno", "choice": "dropdown"}
VALIDATIONS = {"integer": "integer", "number": "number", "date": "date_ymd"}
IDENTIFIERS = {"name", "day", "transcript"}
SUBTEST_SUFFIXES = {
    "status": "status",
    "score": "score",
    "lowest": "lo",
    "highest": "hi",
    "z": "z",
    "transcript": "text",
}
LONGEST_STEM = 16  # With "vx_" and "_status", that makes the 26 characters that REDCap advises.
UNVERIFIED, COMPLETE = 1, 2


@dataclass(frozen=True, kw_only=True)
class RedcapProject:
    record_field: str = "record_id"
    """The project's own name for its first field."""
    event: str = ""
    """A longitudinal project's unique event name."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", self.record_field):
            raise VoxcogError("A REDCap field's name has only small letters, digits and underscores.")


def write_redcap(store: Store, folder: Path, disclosure: Disclosure, project: RedcapProject) -> None:
    titles, further, rows = Titles(), dict[str, tuple[str, Column]](), []
    events = {"redcap_event_name": project.event} if project.event else {}
    for case in undisputed_cases_in(store, disclosure):
        cells = _cells(case, disclosure)
        titles.add(case)
        for name, of, column, cell in _further(case):
            further.setdefault(name, (of, column))
            cells[name] = cell
        keys: list[Cell] = [_record_name(case.participant), *events.values(), INSTRUMENT, case.entry.instance]
        rows.append((keys, cells, COMPLETE if case.reviewed else UNVERIFIED))
    fields = dict(_fields(titles.by_name, disclosure)) | {
        name: replace(column, meaning=f"{titles.by_name.get(of, of)}: {column.meaning}")
        for name, (of, column) in further.items()
    }
    header = [project.record_field, *events, "redcap_repeat_instrument", "redcap_repeat_instance"]
    with csv_file(folder / "redcap_data.csv", [*header, *fields, f"{INSTRUMENT}_complete"]) as write:
        for keys, cells, state in rows:
            write((*keys, *map(cells.get, fields), state))
    record_id = Column(project.record_field, "text", "Participant")
    entries = [_entry(name, INSTRUMENT, column) for name, column in fields.items()]
    _write_dictionary(
        folder / "redcap_dictionary.csv", [_entry(record_id.name, "participant", record_id), *entries]
    )
    # A dictionary replaces every form of a project. An instrument's ZIP adds one.
    _write_dictionary(instrument := folder / "instrument.csv", entries)
    with zipfile.ZipFile(folder / "redcap_instrument.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo(instrument.name), instrument.read_bytes())
    instrument.unlink()


def _fields(titles: dict[str, str], disclosure: Disclosure) -> Iterator[tuple[str, Column]]:
    for record in (Keys, ScreeningRow, Versions):
        yield from ((f"vx_{column.name}", column) for column in columns_of(record, disclosure))
    for subtest, title in titles.items():
        for column in columns_of(SubtestRow, disclosure):
            if column.name in SUBTEST_SUFFIXES:
                yield _field(subtest, column.name), replace(column, meaning=f"{title}: {column.meaning}")


def _cells(case: Case, disclosure: Disclosure) -> dict[str, Cell]:
    records = (Keys.of(case), *ScreeningRow.all_of(case), Versions.of(case))
    cells = {f"vx_{name}": cell for record in records for name, cell in cells_of(record, disclosure).items()}
    for row in SubtestRow.all_of(case):
        own = cells_of(row, disclosure)
        cells |= {_field(row.subtest, name): own[name] for name in own.keys() & SUBTEST_SUFFIXES.keys()}
    return cells


def _further(case: Case) -> Iterator[tuple[str, str, Column, Cell]]:
    """The fields that vary, each with what it is of: markers, details, and an imported table's columns."""
    for row in MeasureRow.all_of(case):
        label = MARKERS[row.measure].label if row.measure in MARKERS else row.measure.replace("_", " ")
        yield (
            f"vx_{_stem(row.subtest)}_m_{row.measure}",
            row.subtest,
            Column(row.measure, "number", label),
            row.value,
        )
    for name, cell in case.table_columns.items():
        kind = "name" if IDENTIFYING.search(name) else "passed"
        yield f"vx_t_{_stem(name)}", "From the imported table", Column(kind, "text", name), cell


def _record_name(participant: str) -> str:
    """REDCap refuses a few characters, among them the quote that would guard a formula."""
    plain = re.sub(r"['&+#]|^\s*[=@-]", "_", participant)
    return plain if plain == participant else f"{plain}_{_mark(participant)}"


def _field(subtest: str, column: str) -> str:
    return f"vx_{_stem(subtest)}_{SUBTEST_SUFFIXES[column]}"


@cache
def _stem(name: str) -> str:
    """It depends on the name alone, so that it is the same in every export."""
    stem = re.sub(r"[^a-z0-9]+", "_", fold(name)).strip("_")
    if stem != name or len(stem) > LONGEST_STEM:
        stem = f"{stem[: LONGEST_STEM - 5].rstrip('_')}_{_mark(name)}"
    return stem.lstrip("_")


def _mark(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:4]


def _entry(name: str, form: str, column: Column) -> dict[str, str]:
    return {
        "Variable / Field Name": name,
        "Form Name": form,
        "Field Type": "notes"
        if column.name in ("transcript", "consent_wording")
        else FIELD_TYPES.get(column.kind, "text"),
        "Field Label": html.escape(column.meaning, quote=False),
        "Choices, Calculations, OR Slider Labels": " | ".join(
            f"{choice}, {choice.replace('_', ' ')}" for choice in column.choices
        ),
        "Text Validation Type OR Show Slider Number": VALIDATIONS.get(column.kind, ""),
        "Identifier?": "y" if column.name in IDENTIFIERS else "",
    }


def _write_dictionary(path: Path, entries: list[dict[str, str]]) -> None:
    with csv_file(path, DICTIONARY_HEADER) as write:
        for entry in entries:
            write(map(entry.get, DICTIONARY_HEADER))
