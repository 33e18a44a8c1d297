"""Writes a part into a bundle so that an interruption at any point leaves the bundle whole."""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import msgspec
from filelock import FileLock

from ..models.bundle import MANIFEST_NAME, Bundle, Manifest, Part, PartEntry, PartFacts, file_sha256
from ..models.errors import VoxcogError
from .sources import NOTICE_FILE, is_superseded, notice


class ParityError(VoxcogError):
    """A fast model does not match its reference, so it stays out of the bundle."""


def ensure_part(bundle_folder: Path, name: str, recipe: str, build: Callable[[Path], PartFacts]) -> Part:
    """The part `name`, built by `build` in an empty folder unless a sound one from `recipe` is there."""
    bundle_folder.mkdir(parents=True, exist_ok=True)
    with FileLock(bundle_folder / f".{name}.lock"):
        bundle = Bundle.if_any(bundle_folder)
        if name in bundle and _is_current(part := bundle.part(name), recipe):
            _remove_other_builds(bundle_folder, name, keep=part.folder)
            return part
        # The manifest names the folder, so replacing the manifest is the one step that swaps builds.
        folder = Path(tempfile.mkdtemp(prefix=f"{name}@", dir=bundle_folder))
        folder.chmod(0o755)
        try:
            facts = build(folder)
            (folder / NOTICE_FILE).write_text(notice(name, facts.sources), encoding="utf-8", newline="\n")
        except BaseException:
            shutil.rmtree(folder)
            raise
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        hashes = {path.relative_to(folder).as_posix(): file_sha256(path) for path in files}
        _set_entry(
            bundle_folder, name, PartEntry(folder=folder.name, recipe=recipe, facts=facts, sha256=hashes)
        )
        _remove_other_builds(bundle_folder, name, keep=folder)
        return Bundle.open(bundle_folder).part(name)


def _is_current(part: Part, recipe: str) -> bool:
    """A part without a notice was built before downloads were pinned."""
    pinned = NOTICE_FILE in part.entry.sha256 and not any(map(is_superseded, part.entry.facts.sources))
    return pinned and part.entry.recipe == recipe and not part.problems()


def recipe_of(bundle_folder: Path, name: str) -> str:
    """What the part `name` was last built from, or nothing if it is not there."""
    entry = Bundle.if_any(bundle_folder).manifest.parts.get(name)
    return entry.recipe if entry else ""


def remove_part(bundle_folder: Path, name: str) -> None:
    _set_entry(bundle_folder, name, None)
    _remove_other_builds(bundle_folder, name, keep=None)


def _set_entry(bundle_folder: Path, name: str, entry: PartEntry | None) -> None:
    with FileLock(bundle_folder / ".manifest.lock"):
        entries = {**Bundle.if_any(bundle_folder).manifest.parts, name: entry}
        manifest = Manifest(parts={key: value for key, value in entries.items() if value})
        draft = bundle_folder / f".{MANIFEST_NAME}"
        with draft.open("wb") as file:
            file.write(msgspec.json.format(msgspec.json.encode(manifest)))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(bundle_folder / MANIFEST_NAME)


def _remove_other_builds(bundle_folder: Path, name: str, keep: Path | None) -> None:
    for folder in bundle_folder.glob(f"{name}@*"):
        if folder != keep:
            shutil.rmtree(folder)
