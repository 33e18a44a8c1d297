"""PortAudio and all that it needs for arm64, as a small apt repository.

apt on the Pi then takes only what the Pi lacks. This computer's own apt settings and lists are not touched.
"""

import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ...models.bundle import file_sha256
from .systems import StickError, System, run_tool

PACKAGES = ("libportaudio2", "libpulse0")
MIRROR = "http://deb.debian.org/debian"  # Its lists are signed.
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


def check_apt() -> None:
    if not shutil.which("apt-get") or not KEYRING.is_file():
        raise StickError(
            "PortAudio's packages are fetched with apt, so this needs Debian or Ubuntu (WSL or a container "
            "will do), after: sudo apt install debian-archive-keyring"
        )


def write_debs(folder: Path, system: System, packages: Sequence[str] = PACKAGES) -> None:
    folder.mkdir()
    with tempfile.TemporaryDirectory() as name:
        state = Path(name)
        environment = {**os.environ, "APT_CONFIG": str(_private_apt(state, system))}
        run_tool(
            f"read Debian's {system.codename} list",
            "apt-get",
            "update",
            "--error-on=any",
            environment=environment,
        )
        download = ("install", "--download-only", "--no-install-recommends", "--yes", *packages)
        run_tool("download PortAudio", "apt-get", *download, environment=environment)
        stanzas = [_add(deb, folder) for deb in sorted(state.glob("archives/*.deb"))]
    (folder / "Packages").write_text("\n".join(stanzas), "utf-8")


def _private_apt(state: Path, system: System) -> Path:
    """The settings of an arm64 system on which nothing is installed."""
    for name in ("lists/partial", "archives/partial", "none"):
        (state / name).mkdir(parents=True)
    (state / "status").touch()
    (state / "sources.list").write_text(f"deb [signed-by={KEYRING}] {MIRROR} {system.codename} main\n")
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "Acquire::Languages": "none",
        "Debug::NoLocking": "true",
        "Dir::Cache": state,
        "Dir::State": state,
        "Dir::State::status": state / "status",
        "Dir::Etc::SourceList": state / "sources.list",
        "Dir::Etc::SourceParts": state / "none",
        "Dir::Etc::Preferences": state / "status",
        "Dir::Etc::PreferencesParts": state / "none",
        "Dir::Etc::Parts": state / "none",  # They hold hooks that would act on this computer.
    }
    (path := state / "apt.conf").write_text("".join(f'{key} "{value}";\n' for key, value in settings.items()))
    return path


def _add(deb: Path, folder: Path) -> str:
    """Copy a package in, and give its entry for the index."""
    copy = folder / f"{deb.name.partition('_')[0]}.deb"  # A version may hold what FAT or a URL cannot.
    shutil.copyfile(deb, copy)
    fields = run_tool(f"read {deb.name}", "dpkg-deb", "--field", copy).rstrip()
    return f"{fields}\nFilename: ./{copy.name}\nSize: {copy.stat().st_size}\nSHA256: {file_sha256(copy)}\n"
