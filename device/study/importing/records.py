"""What is known of a file before it is heard, and what became of it."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from ....models.errors import VoxcogError
from ...records.cuts import WHOLE, Excerpt
from ...records.person import Person
from ...records.scores import Status
from ..whole.stated import Stated

FileStatus = (
    Status | Literal["planned", "rescored", "already_imported", "duplicate", "skipped", "withdrawn", "error"]
)


class MappingError(VoxcogError):
    """A folder, pattern or table does not say whose recordings these are."""


class Visit(Struct, frozen=True, kw_only=True):
    """One person's recordings on one occasion. They become one screening."""

    participant: str
    label: str = "1"
    is_labelled: bool = False
    """A name or a table gave it a label or a date."""
    day: datetime | None = None
    """Its local midnight."""
    at: datetime | None = None
    """With the time of day, if that was given."""
    form: int | None = None
    age_years: int | None = None
    schooling_years: int | None = None
    sex: Literal["female", "male"] | None = None
    paperwork: tuple[tuple[str, str], ...] = ()
    """The table's other cells, by column."""

    @property
    def person(self) -> Person:
        return Person(
            code=self.participant,
            age_years=self.age_years,
            schooling_years=self.schooling_years,
            sex=self.sex,
        )


class Recording(Struct, frozen=True):
    path: Path
    visit: Visit
    subtest: str
    """Or `SESSION`, for a file that holds several."""
    excerpt: Excerpt = WHOLE
    stated: Stated = field(default_factory=Stated)
    sha256: str = ""
    real_path: Path = Path()
    has_twin: bool = False
    """The same bytes are also filed under another person or visit."""
    refusal: tuple[FileStatus, str] | None = None
    """Why it is not heard."""

    @property
    def name(self) -> str:
        return _name(Path(self.path.name))


class FileReport(Struct, frozen=True, kw_only=True):
    file: str
    status: FileStatus
    """The subtest's status if the file was scored now. Otherwise, why it was not."""
    participant: str = ""
    visit: str = ""
    subtest: str = ""
    score: float | None = None
    message: str = ""
    elapsed_s: float = 0.0


def report_on(
    file: Recording | Path,
    status: FileStatus,
    message: str = "",
    score: float | None = None,
    elapsed_s: float = 0.0,
) -> FileReport:
    if isinstance(file, Path):
        return FileReport(file=_name(file), status=status, message=message)
    return FileReport(
        file=_name(file.path),
        status=status,
        participant=file.visit.participant,
        visit=file.visit.label,
        subtest=file.subtest,
        score=score,
        message=message.encode(errors="replace").decode(),
        elapsed_s=round(elapsed_s, 6),
    )


def _name(path: Path) -> str:
    """Printable even if an old recorder did not name the file in UTF-8."""
    return str(path).encode(errors="replace").decode()
