"""Copies a bundle so that a half-made copy never takes the place of a working one."""

import shutil
import tempfile
from pathlib import Path, PurePath

import msgspec
from filelock import FileLock
from msgspec.structs import replace

from ...models.bundle import MANIFEST_NAME, Bundle, BundleError, Manifest, Part, PartEntry
from .files import replacing, sync


def copy_bundle(source: Path, target: Path, without: tuple[str, ...] = ()) -> Bundle:
    """New parts go beside the old ones and are checked there. Then one rename of the manifest swaps them.

    Parts whose names begin with one of `without` are left behind.
    """
    parts = [part for part in Bundle.open(source).parts() if not part.name.startswith(without)]
    if not parts:
        raise BundleError(f"The bundle in {source} is empty.")
    target.mkdir(parents=True, exist_ok=True)
    with FileLock(target / ".manifest.lock"):
        before = set(target.glob("*@*"))
        try:
            entries = {part.name: _copy_part(part, target) for part in parts}
        except (BundleError, OSError) as error:
            for folder in set(target.glob("*@*")) - before:
                shutil.rmtree(folder)
            raise BundleError(f"Nothing in {target} was replaced. {error}") from error
        with replacing(target / MANIFEST_NAME) as draft:
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(Manifest(parts=entries))))
            shutil.copymode(source / MANIFEST_NAME, draft)
        for folder in before - {target / entry.folder for entry in entries.values()}:
            shutil.rmtree(folder)
    return Bundle.open(target)


def _copy_part(part: Part, target: Path) -> PartEntry:
    """The entry for a sound copy in `target`, which may have been there already."""
    for name in (part.name, *part.entry.sha256):
        if PurePath(name).is_absolute() or ".." in PurePath(name).parts:
            raise BundleError(f"The manifest names {name}, which is outside the bundle.")
    for folder in target.glob(f"{part.name}@*"):
        if not Part(part.name, folder, part.entry).problems():
            return replace(part.entry, folder=folder.name)
    folder = Path(tempfile.mkdtemp(prefix=f"{part.name}@", dir=target))
    shutil.copymode(target, folder)
    for name in part.entry.sha256:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(part.file(name), folder / name)
    for path in (*folder.rglob("*"), folder):
        sync(path)
    if problems := Part(part.name, folder, part.entry).problems():
        raise problems[0]
    return replace(part.entry, folder=folder.name)
