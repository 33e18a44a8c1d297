"""Files that only their owner can read, and that a power cut leaves either old or new."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty, owner-only draft, which takes the place of `path` once it is whole and on the disk."""
    handle, name = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        sync(draft)
        draft.replace(path)
        sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def sync(path: Path) -> None:
    """Wait until a file's content, or a folder's list of names, is on the disk."""
    on_windows = os.name == "nt"  # It flushes no folder, and only files that are open for writing.
    if on_windows and path.is_dir():
        return
    handle = os.open(path, os.O_RDWR if on_windows else os.O_RDONLY)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # It empties the drive's own cache, which a share cannot be asked to do.
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)


def free_bytes(folder: Path) -> int:
    """On the disk where `folder` is, or would be."""
    return shutil.disk_usage(next(one for one in (folder, *folder.absolute().parents) if one.exists())).free


def shred(path: Path) -> None:
    """Overwrite a small file before removing it."""
    with path.open("r+b") as file:
        file.write(bytes(path.stat().st_size))
    sync(path)
    path.unlink()
