"""Copies, packs and installs bundles, so that a half-made copy never takes the place of a working one."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from pathlib import Path, PureWindowsPath

import msgspec
from filelock import FileLock
from msgspec.structs import replace

from ...models.bundle import MANIFEST_NAME, Bundle, BundleError, Manifest, Part, PartEntry, read_manifest
from .files import free_bytes, replacing, sync

LARGEST_MANIFEST_BYTES = 20_000_000


def copy_bundle(
    source: Path, target: Path, without: tuple[str, ...] = (), needed: Collection[str] = ()
) -> Bundle:
    """New parts go beside the old ones and are checked there. Then one rename of the manifest swaps them.

    `source` is a folder or a packed file. Parts whose names begin with one of `without` are left behind.
    A source that lacks a part of `needed` is refused.
    """
    with _opened(source, target) as root:
        parts = {name: one for name, one in read_manifest(root).parts.items() if not name.startswith(without)}
        if not parts:
            raise BundleError(f"The bundle in {source} is empty.")
        if lacking := sorted(set(needed) - parts.keys()):
            raise BundleError(
                f"{source} lacks this site's own {', '.join(lacking)}. "
                "Give --drop-site-models to go on without."
            )
        target.mkdir(parents=True, exist_ok=True)
        with FileLock(target / ".manifest.lock"):
            before = set(target.glob("*@*"))
            try:
                entries = {name: _copy_part(name, entry, root, target) for name, entry in parts.items()}
            except (BundleError, OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
                for folder in set(target.glob("*@*")) - before:
                    shutil.rmtree(folder)
                raise BundleError(f"Nothing in {target} was replaced. {error}") from error
            with replacing(target / MANIFEST_NAME) as draft:
                draft.write_bytes(_manifest_of(entries))
                draft.chmod(target.stat().st_mode & 0o666)
            for folder in before - {target / entry.folder for entry in entries.values()}:
                shutil.rmtree(folder, ignore_errors=True)  # Windows keeps a file that a running app has open.
    return Bundle.open(target)


def pack_bundle(bundle: Bundle, path: Path, without: tuple[str, ...] = ()) -> None:
    """As a zip file that `copy_bundle` takes. Each file's hash is checked on the way in."""
    parts = [part for part in bundle.parts() if not part.name.startswith(without)]
    if not parts:
        raise BundleError(f"The bundle in {bundle.folder} is empty.")
    if path.is_dir() or not path.absolute().parent.is_dir():
        raise BundleError(f"{path} must be a file, in a folder that exists.")
    if path.exists() and not _is_packed(path):
        raise BundleError(f"{path} is there already, and is not a packed bundle. Choose another name.")
    with replacing(path) as draft:
        # Weights hardly shrink, so the quickest level gains nearly all that there is to gain.
        with zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            archive.writestr(MANIFEST_NAME, _manifest_of({part.name: part.entry for part in parts}))
            for part in parts:
                for name in part.entry.sha256:
                    archive.write(part.file(name), f"{part.entry.folder}/{name}")
        draft.chmod(0o644)  # It is made to be handed over, and holds no screening.


def _is_packed(path: Path) -> bool:
    return zipfile.is_zipfile(path) and (zipfile.Path(path) / MANIFEST_NAME).is_file()


@contextmanager
def _opened(source: Path, target: Path) -> Iterator[Traversable]:
    if not source.exists():
        raise BundleError(f"There is no file or folder {source}.")
    if source.is_dir():
        yield source
        return
    try:
        with zipfile.ZipFile(source) as archive:
            if archive.getinfo(MANIFEST_NAME).file_size > LARGEST_MANIFEST_BYTES:
                raise BundleError(f"The manifest in {source} is too large to be one.")
            _check_room(sum(member.file_size for member in archive.infolist()), target)
            yield zipfile.Path(archive)
    except (KeyError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise BundleError(f"{source} is not a packed bundle, or not all of one. Copy it again.") from error


def _check_room(size_bytes: int, target: Path) -> None:
    if size_bytes > (free := free_bytes(target)):
        raise BundleError(
            f"The bundle needs {size_bytes // 10**6:,} MB, and {target} has {free // 10**6:,} MB free."
        )


def _manifest_of(entries: dict[str, PartEntry]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(Manifest(parts=entries)))


def _copy_part(name: str, entry: PartEntry, root: Traversable, target: Path) -> PartEntry:
    """The entry for a sound copy in `target`, which may have been there already."""
    for named in (name, entry.folder, *entry.sha256):
        # Windows' reading takes both kinds of slash, and drives too.
        if (path := PureWindowsPath(named)).anchor or ".." in path.parts:
            raise BundleError(f"The manifest names {named}, which is outside the bundle.")
    for folder in target.glob(f"{name}@*"):
        if not Part(name, folder, entry).problems():
            return replace(entry, folder=folder.name)
    folder = Path(tempfile.mkdtemp(prefix=f"{name}@", dir=target))
    shutil.copymode(target, folder)
    for file in entry.sha256:
        if (original := root / entry.folder / file).is_file():  # If not, the check below says so.
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            with original.open("rb") as reader, (folder / file).open("wb") as writer:
                shutil.copyfileobj(reader, writer)
    for path_made in (*folder.rglob("*"), folder):
        sync(path_made)
    if problems := Part(name, folder, entry).problems():
        raise problems[0]
    return replace(entry, folder=folder.name)
