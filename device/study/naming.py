"""Finds the stored screening that a table's row means."""

import re

from ..store.entries import Entry
from ..store.store import Store
from .importing.visits import read_person, read_visit, visit_cell, visit_label
from .tables import Row

SHORTEST_ID = 4


def cell_text(cell: str) -> str:
    """Without the quote that an export puts before what a spreadsheet would run."""
    return re.sub(r"^'(?=\s*[=+@-])", "", cell)


def entry_for(row: Row, store: Store) -> Entry | None:
    """By `screening`, or by `participant` with `visit` or `date`. Raises ValueError, worded for a person."""
    if start := row["screening"].lower():
        found = store.entries_starting(start) if len(start) >= SHORTEST_ID else []
        if len(found) > 1:
            raise ValueError(f"several screenings have an id that starts with {start}")
        return found[0] if found else None
    code = read_person(Row(row.number, {"participant": cell_text(row["participant"])})).code
    if len(people := store.people.called(code)) > 1:
        raise ValueError(f"several people have the code {code}. See `voxcog data conflicts`")
    entries = store.entries_of(people[0].person.id) if people else []
    if label := visit_label(row["visit_label"] or visit_cell(row.cells)):
        # An import's own label comes first: the only visit so far may be "2".
        is_counted = not row["visit_label"] and not any(one.visit_label.isdecimal() for one in entries)
        entries = [one for one in entries if one.visit_label == label] or [
            one for one in entries if is_counted and str(one.visit) == label
        ]
    elif len(entries) > 1 and (day := read_visit(Row(0, {"participant": code, "date": row["date"]})).day):
        entries = [one for one in entries if (at := one.summary.started_at) and at.date() == day.date()]
    if len(entries) > 1:
        raise ValueError(f"{code} has {len(entries)} screenings. Say which, in a visit or date column")
    return entries[0] if entries else None
