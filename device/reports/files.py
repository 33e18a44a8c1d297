"""Writes reports. They are not encrypted, so only their owner may read them, and no file name tells whose."""

from collections.abc import Sequence
from pathlib import Path

from ..records.result import Result
from ..store.files import replacing
from .describe import SHORT_ID, one_page
from .document import Report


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
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(content)
