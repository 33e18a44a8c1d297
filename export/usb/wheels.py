"""voxcog's own wheel, and an aarch64 wheel of everything that it needs."""

import sys
import zipfile
from collections.abc import Collection
from importlib.metadata import distribution, distributions
from pathlib import Path

from ... import __version__
from .systems import System, run_tool

PIP = (sys.executable, "-m", "pip")
OLDEST_GLIBC_MINOR = 17  # The first for which there are aarch64 wheels.
INSTALLERS_NOTES = {"INSTALLER", "REQUESTED", "direct_url.json"}


def write_wheels(folder: Path, system: System, extras: Collection[str]) -> None:
    """Also writes `requirements.txt` there, which pins every one."""
    folder.mkdir()
    wheel, wanted, pins = own_wheel(folder), folder / "requirements.in", folder / "requirements.txt"
    with_extras = f"[{','.join(sorted(extras))}]" if extras else ""
    # pip is among them because Raspberry Pi OS Lite has none.
    wanted.write_text(f"pip\nvoxcog{with_extras} @ {wheel.resolve().as_uri()}\n")
    # uv keeps to the versions in its output file where it can. These are the ones that made the bundle.
    pins.write_text("".join(f"{one.name}=={one.version.partition('+')[0]}\n" for one in distributions()))
    # pip would judge a dependency's conditions by this computer's Python and CPU. uv goes by the Pi's.
    resolved = run_tool(
        f"find an aarch64 wheel of every library for Python {system.python}",
        *(
            sys.executable,
            "-m",
            "uv",
            "pip",
            "compile",
            wanted,
            "--only-binary=:all:",
            "--no-emit-package=voxcog",
        ),
        *(f"--python={sys.executable}", f"--python-version={system.python}", "--no-header", "--no-annotate"),
        f"--output-file={pins}",
        f"--python-platform=aarch64-manylinux_2_{system.glibc_minor}",
    )
    wanted.unlink()
    pins.write_text(resolved)
    tags = [
        "manylinux2014",
        *(f"manylinux_2_{n}" for n in range(system.glibc_minor, OLDEST_GLIBC_MINOR - 1, -1)),
    ]
    run_tool(
        "download the wheels",
        *(*PIP, "download", "--no-deps", "--only-binary=:all:", f"--requirement={pins}", f"--dest={folder}"),
        f"--python-version={system.python}",
        *(f"--platform={tag}_aarch64" for tag in tags),
    )
    pins.write_text(f"{resolved}voxcog{with_extras}=={__version__}\n")


def own_wheel(folder: Path) -> Path:
    """Built from the checkout that this runs from, or else packed again from the installed files."""
    wheel = folder / f"voxcog-{__version__}-py3-none-any.whl"
    if (root := Path(__file__).resolve().parents[2]).joinpath("pyproject.toml").is_file():
        run_tool("build voxcog's wheel", *PIP, "wheel", "--no-deps", f"--wheel-dir={folder}", root)
        return wheel
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in distribution("voxcog").files or ():
            if (
                file.parts[0].startswith("voxcog")
                and file.suffix != ".pyc"
                and file.name not in INSTALLERS_NOTES
            ):
                archive.write(file.locate(), file.as_posix())
    return wheel
