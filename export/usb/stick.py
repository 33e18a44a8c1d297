"""Puts the stick together."""

import shutil
from collections.abc import Callable
from pathlib import Path

from ...device.store.bundle_copy import copy_bundle
from ...device.store.files import sync
from ...models.bundle import Bundle, file_sha256
from .debs import check_apt, write_debs
from .systems import StickError, System
from .wheels import write_wheels

SUMS_FILE = "SHA256SUMS"
INSTALLER_FILES = ("install.sh", "kiosk.sh", "voxcog-kiosk.service", "voxcog-stick.rules")


def write_stick(
    folder: Path, system: System, bundle: Bundle, protocols: Path | None, say: Callable[[str], object]
) -> None:
    """`protocols` is a folder of the site's own TOML files, pictures and recordings."""
    check_apt()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise StickError(f"{folder} is not empty. Name a new folder, such as {folder / 'voxcog'}.")
    if protocols and (not protocols.is_dir() or folder.resolve().is_relative_to(protocols.resolve())):
        raise StickError(f"{protocols} must be a folder, and not one that holds the stick.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        say(f"Fetching aarch64 wheels for Python {system.python}")
        extras = {extra for part in bundle.parts() for extra in part.entry.facts.extras}
        write_wheels(folder / "wheels", system, extras)
        say(f"Fetching PortAudio for {system.codename}")
        write_debs(folder / "debs", system)
        say("Copying the bundle")
        copy_bundle(bundle.folder, folder / "bundle")
        if protocols:
            shutil.copytree(protocols, folder / "protocols", copy_function=shutil.copyfile)
        write_installer(folder, system)
    except BaseException:
        for path in folder.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        raise


def write_installer(folder: Path, system: System) -> None:
    """Last, with the hash of every file: the installer refuses a stick that was pulled out too soon."""
    for name in INSTALLER_FILES:
        shutil.copyfile(Path(__file__).with_name(name), folder / name)
    (folder / "system.env").write_text(f"codename={system.codename}\npython=python{system.python}\n")
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    sums = (f"{file_sha256(path)}  {path.relative_to(folder).as_posix()}\n" for path in files)
    (folder / SUMS_FILE).write_text("".join(sums), "utf-8")
    for path in (*folder.rglob("*"), folder):
        sync(path)
