"""What a table says of people and their visits, and what in it was of no use."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from ...store.labels import bare_words, plain_key
from ..tables import MISSING_NUMBERS, Row, Table
from .visits import KNOWN_COLUMNS, OF_A_FILE, read_visit, visit_cell, visit_label

Cells = dict[str, str]

LASTING = ("schooling", "sex")
PAPERWORK = ("device", "examiner", "consent")
MOST_LISTED = 20


class Details:
    """A row is about one visit or, if it names none, about the person."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._rows: dict[str, list[Row]] = defaultdict(list)
        self._rowless: dict[str, str] = {}
        self._undated: dict[str, str] = {}
        for row in table.rows:
            self._rows[plain_key(row["participant"])].append(row)
        self._used = {row.number for row in table.rows if row["file"]}

    def for_file(self, own: Mapping[str, str], is_only_visit: bool) -> Cells:
        """`own`, which is from a file's name or row, with what other rows add."""
        own, participant = _filled(own), own["participant"]
        rows, label = self._rows.get(plain_key(participant), []), visit_label(visit_cell(own))
        if self._table.columns and not rows:
            self._rowless[plain_key(participant)] = participant
        by_visit = [(visit_label(visit_cell(row.cells)), row) for row in rows if not row["file"]]
        of_person = [row for visit, row in by_visit if not visit]
        of_visit = [row for visit, row in by_visit if visit and visit == (label or "1")]
        others = [row for visit, row in by_visit if visit and row not in of_visit]
        if others and not of_visit and "file" not in own:
            self._rowless[f"{plain_key(participant)}\n{label}"] = f"{participant}, visit {label or 1}"
        cells: Cells = {}
        for row in of_person:
            cells |= _of_visit(row)
        dropped = not is_only_visit and cells.pop("date", "")
        if dropped and not any("date" in _filled(one) for one in (own, *(row.cells for row in of_visit))):
            self._undated[plain_key(participant)] = participant
        for row in of_visit:
            cells |= _of_visit(row)
        self._used.update(row.number for row in (*of_person, *of_visit))
        cells |= own
        return self._carried([row for row in rows if row not in of_visit], cells) | cells

    def rows_of(self, own: Mapping[str, str]) -> list[Row]:
        """Those about this name's visit that name no file. They may say where a subtest is."""
        label = visit_label(visit_cell(own)) or "1"
        rows = self._rows.get(plain_key(own["participant"]), [])
        return [row for row in rows if not row["file"] and visit_label(visit_cell(row.cells)) in ("", label)]

    def notes(self, participants: Collection[str]) -> Iterator[str]:
        """`participants` are those that files are named after."""
        if unknown := [name for name in self._table.columns if name not in (*KNOWN_COLUMNS, *PAPERWORK)]:
            yield f"Columns that are not understood, and only go into exports: {_listed(unknown)}."
        alike = {_gist(code): code for code in participants}
        unused = []
        for row in (row for row in self._table.rows if row.number not in self._used):
            code, visit = row["participant"], visit_cell(row.cells)
            near = alike.get(_gist(code), code)
            hint = f"; is it {near}?" if plain_key(near) != plain_key(code) else ""
            unused.append(f"row {row.number} ({code}{f', visit {visit}' if visit else ''}{hint})")
        if unused:
            yield f"Rows that match no file: {_listed(unused)}."
        if self._rowless:
            yield f"Files that have no row: {_listed(self._rowless.values())}."
        if self._undated:
            yield (
                "A date that names no visit was not used, since there are several: "
                f"{_listed(self._undated.values())}. Give each visit a row."
            )

    def _carried(self, rows: list[Row], cells: Cells) -> Cells:
        """Many studies ask for sex, schooling and age at the first visit only."""
        carried: Cells = {}
        for name in (name for name in (*LASTING, "age") if name not in cells):
            given = [row for row in rows if name in _filled(row.cells)]
            if name == "age":
                day = read_visit(Row(0, cells)).day if given and "date" in cells else None
                visits = (read_visit(row) for row in given)
                ages = (
                    one.age_years + (day - one.day).days // 365
                    for one in visits
                    if day and one.day and one.age_years
                )
                values = {str(age) for age in list(ages)[:1]}
            else:
                values = {row[name].casefold() for row in given}
            if len(values) == 1:
                carried[name] = values.pop()
                self._used.update(row.number for row in given if not visit_cell(row.cells))
        return carried


def _of_visit(row: Row) -> Cells:
    return {name: cell for name, cell in _filled(row.cells).items() if name not in OF_A_FILE}


def _filled(cells: Mapping[str, str]) -> Cells:
    return {
        name: cell
        for name, cell in cells.items()
        if name == "participant" or cell.casefold() not in MISSING_NUMBERS
    }


def _gist(code: str) -> str:
    """What is left of a code after a spreadsheet or a prefix: the same for 007, 7, 7e+00 and sub-7."""
    try:
        return f"{float(code):.0f}"
    except ValueError:
        words = "".join(bare_words(code))
        return "".join(filter(str.isdecimal, words)).lstrip("0") or words


def _listed(items: Collection[str]) -> str:
    more = f", and {len(items) - MOST_LISTED} more" if len(items) > MOST_LISTED else ""
    return ", ".join(list(items)[:MOST_LISTED]) + more
