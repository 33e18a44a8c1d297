"""Writes reports. They are not encrypted, so only their owner may read them, and no file name tells whose."""

from collections.abc import Sequence
from pathlib import Path

import platformdirs

from ..records.result import Result
from ..store.files import replacing
from ..store.locations import default_reports_folder
from .describe import SHORT_ID, one_page
from .document import Report


def doctors_page(screening_id: str) -> Path:
    return default_reports_folder() / f"voxcog-{screening_id[:SHORT_ID]}.pdf"


def remove_doctors_page(screening_id: str) -> None:
    """Also from Documents, where version 0.1 saved it."""
    page = doctors_page(screening_id)
    for folder in (page.parent, platformdirs.user_documents_path()):
        (folder / page.name).unlink(missing_ok=True)


def write_doctors_page(result: Result, history: Sequence[Result], path: Path) -> None:
    """The PDF that someone at home takes to their doctor."""
    from .pdf import as_pdf

    _write(path, as_pdf(one_page(result, result.protocol.language, history, for_staff=False)))


def write_staff_reports(result: Result, history: Sequence[Result], full: Report, folder: Path) -> Path:
    """The page to print, whose path is returned, and `full` beside it as HTML."""
    from .html import as_html
    from .pdf import as_pdf

    revision = f"-{len(result.corrections)}" if result.corrections else ""
    path = folder / f"voxcog-{result.id[:SHORT_ID]}{revision}.pdf"
    _write(path, as_pdf(one_page(result, full.language, history, for_staff=True)))
    _write(path.with_suffix(".html"), as_html(full).encode())
    return path


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(content)
