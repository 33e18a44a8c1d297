"""A screening from a folder of recordings that are named after its subtests."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from ...models.errors import VoxcogError
from ..audio.files import AudioFileError, read_audio
from ..protocols.records import Protocol
from .clock import read_clock
from .engine import Screening
from .examiner import Examiner
from .records import Person, Progress
from .result import Result

SIDECARS = {".txt", ".json", ".toml", ".csv", ".md", ".textgrid", ".cha", ".xml", ".ini", ".db"}


class RecordingsError(VoxcogError):
    """A folder does not say which recording answers which subtest."""


@dataclass(frozen=True)
class Recordings:
    files: dict[str, Path]
    """By subtest."""
    unused: tuple[Path, ...]


def find_recordings(folder: Path, protocol: Protocol) -> Recordings:
    """`Months Backward.MP3` and `07-months-backward.wav` both answer `months_backward`."""
    if not folder.is_dir():
        raise RecordingsError(f"{folder} is not a folder.")
    names = {_plain(subtest.name): subtest.name for subtest in protocol.subtests}
    found: dict[str | None, list[Path]] = defaultdict(list)
    for path in sorted(folder.iterdir()):
        if path.is_file() and not path.name.startswith(".") and path.suffix.lower() not in SIDECARS:
            stem = _plain(path.stem)
            found[names.get(stem) or names.get(stem.lstrip("0123456789"))].append(path)
    unused = tuple(found.pop(None, ()))
    if not found:
        raise RecordingsError(
            f"No recording in {folder} is named after a subtest. Expected {', '.join(names.values())}."
        )
    for name, paths in found.items():
        if len(paths) > 1:
            raise RecordingsError(f"Both {paths[0].name} and {paths[1].name} answer {name}. Keep only one.")
    return Recordings({name: paths[0] for name, paths in found.items() if name}, unused)


def screen_recordings(
    examiner: Examiner,
    person: Person,
    protocol: Protocol,
    files: Mapping[str, Path],
    recorded_at: datetime | None = None,
) -> Result:
    """A file that cannot be read is an equipment fault, with the cause among its answer's warnings.

    Without `recorded_at`, each file's own time stands in as a clock that nobody confirmed.
    """
    trusted = recorded_at is not None
    state = Progress(
        person=person,
        protocol=protocol,
        source="simulated" if examiner.simulated else "recordings",
        started_at=recorded_at or min(map(_saved_at, files.values())),
        clock_trusted=trusted,
        recorded=True,
    )
    screening = Screening(examiner, state, partial(read_clock, trusted))
    screening.watch.learn_voice(files.values())
    while step := screening.step:
        if screening.state.pending:
            screening.keep_last_try()
        elif path := files.get(step.subtest.name):
            try:
                screening.answer(read_audio(path), recorded_at or _saved_at(path))
            except AudioFileError as error:
                screening.skip("equipment_fault", f"{path.name}: {error}")
        else:
            screening.skip("not_given")
    return screening.finish()


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _saved_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime).astimezone()
