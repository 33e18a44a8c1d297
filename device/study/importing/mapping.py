"""Says whose answer to which subtest each file in a folder is, by its name or by a table."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from ...hearing.audio.files import is_recording
from ...hearing.transcripts import TranscriptError, is_transcript
from ...records.cuts import WHOLE, Excerpt
from ...records.protocol import Protocol
from ...store.labels import is_first_visit, plain_key
from ..tables import Row, Table, column_name, read_table, refuse_problems
from ..whole.grids import grid_name, read_grid
from ..whole.stated import SESSION, Stated
from .details import Details
from .patterns import DEFAULT_PATTERNS, compile_pattern, fields_in
from .records import FileReport, MappingError, Recording, Visit, report_on
from .visits import (
    COLUMN_ALIASES,
    KNOWN_COLUMNS,
    OF_A_FILE,
    read_excerpt,
    read_visit,
    visit_cell,
    visit_label,
)

MOST_FILES = 200_000

Mapped = Recording | FileReport
Named = tuple[Path, Mapping[str, str], tuple[Row, ...]] | FileReport
"""A file with the fields of its name or the cells of its first row, and all the rows that name it."""


@dataclass(frozen=True)
class Naming:
    """How a study labels its files."""

    pattern: str = ""
    table: Path | None = None
    """With a `file` column it replaces the pattern. Without, it adds ages and dates to what names say."""
    subtests: Mapping[str, str] = field(default_factory=dict)
    """The protocol's name for each of the study's: `{"Craft_R": "story"}`."""
    cuts: Path | None = None
    """A folder for each whole visit's TextGrid, which is written if it is not there, and else obeyed."""


def map_files(folder: Path, naming: Naming, protocol: Protocol) -> tuple[list[Mapped], list[str]]:
    """An item for each file in `folder` and each that the table names in vain, and notes on the table."""
    files, subtests = _files_in(folder), _subtest_names(naming.subtests, protocol)
    table = read_table(Path(naming.table), ["participant"], COLUMN_ALIASES) if naming.table else Table((), ())
    if naming.table:
        refuse_problems(naming.table, _problems(table, subtests))
    named = list(
        _by_table(folder, files, table)
        if "file" in table.columns
        else _by_pattern(folder, files, naming.pattern)
    )
    visits: dict[str, set[str]] = defaultdict(set)
    for _, cells, _ in (one for one in named if not isinstance(one, FileReport)):
        if _subtest_in(cells, subtests):
            visits[plain_key(cells["participant"])].add(_visit_key(cells)[1] or "1")
    details = Details(table)
    own_files = {
        (*_visit_key(one[1]), _subtest_in(one[1], subtests))
        for one in named
        if not isinstance(one, FileReport)
    }

    def mapped(path: Path, cells: Mapping[str, str], rows: Sequence[Row]) -> Mapped:
        unknown = [row for row in rows if not _subtest_in(row.cells, subtests)]
        if 0 < len(unknown) < len(rows):
            why = f"Row {unknown[0].number} names no subtest of the protocol. Mend it, or leave it out."
            return report_on(path, "error", why)
        if not (subtest := _subtest_in(cells, subtests)):
            name = cells.get("subtest", "").encode(errors="replace").decode()
            return report_on(
                path, "skipped", f'The protocol has no subtest "{name}". --subtest can rename it.'
            )
        own = visits[plain_key(cells["participant"])]
        is_only_visit = len(own) == 1 and all(map(is_first_visit, own))
        try:
            visit = read_visit(Row(0, details.for_file(cells, is_only_visit)))
        except ValueError as error:
            return report_on(path, "error", f"In its name, {error}.")
        parts = [(part, read_excerpt(row)) for row in rows if (part := _subtest_in(row.cells, subtests))]
        for row in details.rows_of(cells):
            meant = _subtest_in(row.cells, subtests) or subtest
            if meant == subtest or (subtest == SESSION and (*_visit_key(cells), meant) not in own_files):
                parts += [(meant, one) for one in [read_excerpt(row)] if one != WHOLE]
        return _with_parts(Recording(path, visit, subtest), parts, naming.cuts, subtests)

    items = [one if isinstance(one, FileReport) else mapped(*one) for one in named]
    return items, list(details.notes({one.visit.participant for one in items if isinstance(one, Recording)}))


def grid_path(recording: Path, cuts: Path | None, visit: Visit) -> Path:
    """Beside the recording, unless there is a folder for them."""
    if not cuts:
        return recording.with_suffix(".TextGrid")
    return Path(cuts) / grid_name(visit.participant, visit.label)


def _with_parts(
    one: Recording, parts: Sequence[tuple[str, Excerpt]], cuts: Path | None, subtests: Mapping[str, str]
) -> Mapped:
    """With what rows, and a TextGrid, say of where its answers are."""
    excerpts = dict(sorted(parts, key=lambda part: part[1] != WHOLE))
    spans = tuple((name, part.span) for name, part in excerpts.items() if part.span and name != SESSION)
    is_searched = SESSION in (one.subtest, *excerpts) or (
        bool(spans) and SESSION in column_name(one.path.stem).split("_")
    )
    if len(excerpts) <= 1 and not is_searched:
        return replace(one, excerpt=excerpts.get(one.subtest, WHOLE))
    if uncut := [name for name, part in excerpts.items() if not part.span and name != SESSION]:
        return report_on(one, "error", f"It holds several subtests, so {uncut[0]} needs a start and an end.")
    speaker = next((part.speaker for _, part in parts if part.speaker), "")
    one = replace(one, subtest=SESSION, excerpt=replace(excerpts.get(SESSION, WHOLE), speaker=speaker))
    path = grid_path(one.path, cuts, one.visit)
    try:
        names = {key: name for key, name in subtests.items() if name != SESSION}
        grid = read_grid(path, names) if path != one.path and path.is_file() else None
    except (TranscriptError, OSError) as error:
        return report_on(one, "error", f"{path}: {error}")
    return replace(one, stated=Stated(spans, None if grid is None else tuple(grid.items()), is_searched))


def _files_in(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise MappingError(f"{error.filename} cannot be listed as a folder: {error.strerror}.")

    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names]
        if len(files) > MOST_FILES:
            raise MappingError(f"{folder} holds more than {MOST_FILES:,} files. Import it in parts.")
    if not files:
        raise MappingError(f"There are no files in {folder}.")
    return sorted(files, key=str)


def _subtest_names(theirs: Mapping[str, str], protocol: Protocol) -> dict[str, str]:
    names = {SESSION: SESSION} | {
        column_name(subtest.name): subtest.name for subtest in protocol.spoken_subtests
    }
    if unknown := [ours for ours in theirs.values() if column_name(ours) not in names]:
        raise MappingError(
            f"The protocol {protocol.name} has no subtest {unknown[0]}. It has {', '.join(names.values())}."
        )
    return names | {column_name(name): names[column_name(ours)] for name, ours in theirs.items()}


def _problems(table: Table, subtests: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    names_files = "file" in table.columns
    seen: dict[object, Row] = {}
    if names_files and "subtest" not in table.columns:
        yield 0, "it has a file column, so it needs a subtest column too"
    for row in (row for row in table.rows if row["file"] or row["participant"] or not names_files):
        try:
            read_visit(row)
            is_cut = read_excerpt(row).span
        except ValueError as error:
            yield row.number, str(error)
        else:
            if is_cut and not _subtest_in(row.cells, subtests) and not row["file"]:
                yield row.number, "it has a start or an end, so it needs one of the protocol's subtests"
        if row.overflows:
            yield row.number, "it has more cells than the header"
        key = _loose(row["file"]) or _visit_key(row.cells)
        firsts = seen.setdefault(key, row), seen.setdefault((key, column_name(row["subtest"])), row)
        shared = KNOWN_COLUMNS - {"redcap_repeat_instrument"}
        if first := next(
            (
                one
                for one, names in zip(firsts, (shared - set(OF_A_FILE), shared), strict=True)
                if any(one[name] and row[name] and one[name] != row[name] for name in names)
            ),
            None,
        ):
            yield row.number, f"row {first.number} says something else of the same file or visit"


def _by_pattern(folder: Path, files: list[Path], pattern: str) -> Iterator[Named]:
    patterns = [compile_pattern(one) for one in ([pattern] if pattern else DEFAULT_PATTERNS)]
    for path in files:
        if not _is_answer(path):
            yield report_on(path, "skipped", "It is not a recording or a transcript.")
        elif fields := fields_in(path.relative_to(folder), patterns):
            yield path, fields, ()
        else:
            yield report_on(path, "skipped", f"Its name is not like {pattern or DEFAULT_PATTERNS[0]}.")


def _by_table(folder: Path, files: list[Path], table: Table) -> Iterator[Named]:
    # People write a file with or without its folder and extension, and in any letter case.
    spellings: dict[str, set[Path]] = defaultdict(set)
    for path in files:
        below = PurePosixPath(path.relative_to(folder))
        bare = (below.with_suffix(""), below.stem) if _is_answer(path) else ()
        for spelling in (path.absolute(), folder.name / below, below, below.name, *bare):
            spellings[_loose(str(spelling))].add(path)
    listed: dict[Path, Named] = {}
    for row in (row for row in table.rows if row["file"]):
        found, exact = spellings[_loose(row["file"])], folder / row["file"]
        found = {path for path in found if not is_transcript(path)} or found
        if len(found) != 1 and exact not in found:
            problem = f"{len(found)} files have that name" if found else f"it is not in {folder}"
            yield report_on(exact, "error", f"Row {row.number} names this file, but {problem}.")
            continue
        path = exact if exact in found else next(iter(found))
        first = listed.setdefault(path, (path, row.cells, ()))
        if isinstance(first, FileReport) or _visit_key(first[1]) != _visit_key(row.cells):
            listed[path] = report_on(path, "error", f"Row {row.number} and an earlier row disagree about it.")
        else:
            listed[path] = (
                path,
                {**row.cells, **{name: cell for name, cell in first[1].items() if cell}},
                (*first[2], row),
            )
    for path in files:
        yield listed.get(path) or report_on(path, "skipped", "The table does not name it.")


def _subtest_in(cells: Mapping[str, str], subtests: Mapping[str, str]) -> str | None:
    return subtests.get(column_name(plain_key(cells.get("subtest", ""))))


def _is_answer(path: Path) -> bool:
    # A Mac leaves a hidden "._name.mp3" beside each file on a USB stick.
    return (is_recording(path) or is_transcript(path)) and not path.name.startswith(".")


def _visit_key(cells: Mapping[str, str]) -> tuple[str, str]:
    return plain_key(cells["participant"]), visit_label(visit_cell(cells))


def _loose(file: str) -> str:
    return plain_key(file).replace("\\", "/").removeprefix("./")
