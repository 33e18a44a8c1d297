"""Puts the icon among a system's programs, and on the desktop."""

import platform
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from ...device.store.locations import home_folder
from .picture import write_picture

NAME = "voxcog"
PURPOSE = "A spoken check of memory and thinking"


def add_icons(arguments: Sequence[str]) -> list[Path]:
    remove_icons()
    command, (among_programs, on_desktop) = [sys.executable, "-m", __package__, *arguments], _places()
    among_programs.parent.mkdir(parents=True, exist_ok=True)
    {"win32": write_shortcut, "darwin": write_app}.get(sys.platform, write_entry)(among_programs, command)
    if not on_desktop.parent.is_dir() or on_desktop.parent == Path.home():
        return [among_programs]
    if among_programs.is_dir():
        on_desktop.symlink_to(among_programs)
    else:
        shutil.copy(among_programs, on_desktop)
    if shutil.which("gio"):  # GNOME starts nothing from the desktop until it has this mark.
        subprocess.run(["gio", "set", on_desktop, "metadata::trusted", "true"], capture_output=True)
    return [among_programs, on_desktop]


def remove_icons() -> list[Path]:
    found = [path for path in _places() if path.is_symlink() or path.exists()]
    for path in found:
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    return found


def write_entry(path: Path, command: Sequence[str]) -> None:
    """For Linux desktops, by freedesktop.org's Desktop Entry Specification."""
    quoted = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"' for word in command)
    keys = {
        "Type": "Application",
        "Name": NAME,
        "Comment": PURPOSE,
        "Exec": " ".join(quoted),
        "Icon": str(write_picture(home_folder().absolute() / "icon.png")),
        "Categories": "Utility;",
    }
    lines = (key + "=" + value.replace("\\", "\\\\").replace("\n", "\\n") for key, value in keys.items())
    path.write_text("\n".join(("[Desktop Entry]", *lines, "")), "utf-8")
    path.chmod(0o755)


def write_app(path: Path, command: Sequence[str]) -> None:
    """For macOS. Its script ends at once, since a second click on a running app would start nothing."""
    write_picture(path / "Contents/Resources/icon.icns")
    (script := path / "Contents/MacOS" / NAME).parent.mkdir()
    script.write_text(f"#!/bin/sh\nnohup {shlex.join(command)} >/dev/null 2>&1 &\n", "utf-8")
    script.chmod(0o755)
    facts = {
        "CFBundleExecutable": NAME,
        "CFBundleIconFile": "icon.icns",
        "CFBundleIdentifier": f"local.{NAME}",
        "CFBundleName": NAME,
        "CFBundlePackageType": "APPL",
        "LSArchitecturePriority": [platform.machine()],  # A script would otherwise be started under Rosetta.
        "NSMicrophoneUsageDescription": PURPOSE,
    }
    (path / "Contents/Info.plist").write_bytes(plistlib.dumps(facts))


def write_shortcut(path: Path, command: Sequence[str]) -> None:
    """For Windows. pythonw opens no console."""
    from win32com.client import Dispatch

    shortcut = Dispatch("WScript.Shell").CreateShortcut(str(path))
    shortcut.TargetPath = str(Path(command[0]).with_name("pythonw.exe"))
    shortcut.Arguments = subprocess.list2cmdline(command[1:])
    shortcut.IconLocation = f"{write_picture(home_folder().absolute() / 'icon.ico')},0"
    shortcut.Save()


def _places() -> tuple[Path, Path]:
    """Among the programs, and on the desktop."""
    programs, suffix = {
        "win32": (platformdirs.user_data_path(roaming=True) / "Microsoft/Windows/Start Menu/Programs", "lnk"),
        "darwin": (Path.home() / "Applications", "app"),
    }.get(sys.platform, (platformdirs.user_data_path() / "applications", "desktop"))
    return programs / f"{NAME}.{suffix}", platformdirs.user_desktop_path() / f"{NAME}.{suffix}"
