"""Folders of readable data that are being written. The store knows of each, and removes those left behind."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..records.person import new_id
from .files import sync

WARNING_FILE = "UNFINISHED - DELETE THIS FOLDER.txt"
WARNING = "An export was interrupted here. These files are incomplete, and they are not encrypted.\n"


@contextmanager
def drafting(store_folder: Path, folder: Path) -> Iterator[Path]:
    """An owner-only folder, which becomes `folder` once the block ends well."""
    name = new_id()[:8]
    draft, note = folder.with_name(f"{folder.name}.unfinished-{name}"), store_folder / f"{name}.draft"
    with _lock(note):
        note.touch(0o600)
        note.write_bytes(os.fsencode(draft))
        sync(note)
        try:
            draft.mkdir(0o700)
            (draft / WARNING_FILE).write_text(WARNING, "utf-8")
            yield draft
            (draft / WARNING_FILE).unlink()
            if folder.is_dir():
                folder.rmdir()  # Windows renames nothing onto a folder, not even an empty one.
            draft.replace(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
            note.unlink()
    note.with_suffix(".lock").unlink(missing_ok=True)


def clear_drafts(store_folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each that a killed process left, and whether it could be removed. Its disk may be unplugged."""
    for note in store_folder.glob("*.draft"):
        with suppress(Timeout, FileNotFoundError):
            with _lock(note):
                draft = Path(os.fsdecode(note.read_bytes()))
                was_there = draft.name.endswith(f".unfinished-{note.stem}") and draft.is_dir()
                if was_there:
                    shutil.rmtree(draft, ignore_errors=True)
                note.unlink()
            note.with_suffix(".lock").unlink(missing_ok=True)
            if was_there or not draft.parent.is_dir():
                yield draft, was_there and not draft.exists()


def _lock(note: Path) -> FileLock:
    return FileLock(note.with_suffix(".lock"), timeout=0, mode=0o600)
