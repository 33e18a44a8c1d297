"""Installs voxcog into .venv beside this file. It needs nothing but Python.

  install.py home [FILE]   for use at home, with an icon. FILE is a packed bundle; without one, it builds one
  install.py plain         for a device that is given a bundle
  install.py export        also builds bundles and trains
  install.py dev           also runs the tests

`explain`, `markers` and `egemaps` may be added.
"""

# It must get as far as its own message on an old Python.
from __future__ import annotations

import argparse
import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if sys.platform == "win32" else "bin")
TORCH_PAGE = "https://download.pytorch.org/whl/cpu/torch/"
EXTRAS = ("export", "dev", "explain", "markers", "egemaps")
WITH_TORCH = {"export", "dev"}
WAY_ROUND = (
    "On another computer, run `voxcog export` and `voxcog bundle pack voxcog.bundle`. "
    "Then, here: install.py home voxcog.bundle"
)


def obstacle(extras: set[str], system: str, machine: str, python: tuple[int, ...]) -> str:
    """Why these cannot be installed on such a computer, and what to do. Empty if they can."""
    if python < (3, 11):
        return "voxcog needs Python 3.11 or later."
    if machine.lower() in ("armv6l", "armv7l", "i386", "i686", "x86", "win32"):
        return "voxcog needs a 64-bit system and a 64-bit Python."
    if machine == "win-arm64" and extras & WITH_TORCH:
        return f"Building models needs libraries that are not made for Windows on Arm. {WAY_ROUND}"
    if system == "darwin" and machine == "x86_64" and python >= (3, 14):
        return "On an Intel Mac, use Python 3.13 or earlier: ONNX Runtime has no build there for a later one."
    if system == "darwin" and machine == "x86_64" and extras & WITH_TORCH:
        return f"Building models needs PyTorch, which is no longer made for Intel Macs. {WAY_ROUND}"
    if system == "darwin" and python < (3, 12) and extras & {*WITH_TORCH, "explain"}:
        return (
            "On a Mac, building models needs Python 3.12 or later: "
            "the last XGBoost for 3.11 loads an OpenMP library that clashes with PyTorch's."
        )
    return ""


def install_cpu_torch(pip: list[str]) -> None:
    """PyPI's build for Linux brings about 4 GB of CUDA libraries. Elsewhere it is the CPU build already."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    torch = next(one for one in project["optional-dependencies"]["export"] if one.startswith("torch=="))
    # One page and one package. As an extra index that is out of reach, it would stall every other package.
    page = ["--no-index", "--retries=1", "--find-links", os.environ.get("VOXCOG_TORCH_PAGE", TORCH_PAGE)]
    print("Installing PyTorch's CPU build", file=sys.stderr)
    for source in ([], page):  # It may be installed already, or in pip's own sources.
        if not subprocess.run([*pip, "--no-deps", *source, f"{torch}+cpu"], capture_output=True).returncode:
            return
    print(
        "It could not be had, so the usual build is used. That works too, and is 4 GB larger.",
        file=sys.stderr,
    )


def install(extras: set[str], gpu: bool) -> None:
    run(sys.executable, "-m", "venv", ROOT / ".venv")
    # The newest release of a library may have no build for an older system.
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--prefer-binary"]
    if sys.platform == "linux" and extras & WITH_TORCH and not gpu:
        install_cpu_torch(pip)
    print("Installing voxcog and its libraries, which takes a few minutes", file=sys.stderr)
    run(*pip, "--editable", f"{ROOT}[{','.join(sorted(extras))}]" if extras else ROOT)


def set_up_home(packed: Path | None, language: str) -> None:
    voxcog = (PROGRAMS / "python", "-m", "voxcog")
    if packed:
        run(*voxcog, "bundle", "install", packed)
    else:
        run(*voxcog, "export", "--no-demo", f"--language={language}")
    run(*voxcog, "icon", f"--language={language}")


def run(*command: str | Path) -> None:
    if code := subprocess.run([str(part) for part in command]).returncode:
        print("The set-up stopped. Mend what is named above, and run it again.", file=sys.stderr)
        raise SystemExit(code)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="+", metavar="WHAT")
    parser.add_argument("--language", default="en", choices=("en", "de"), help="at home (default: en)")
    parser.add_argument("--gpu", action="store_true", help="on Linux, take PyTorch with CUDA, for training")
    args = parser.parse_args()
    extras, at_home = {word for word in args.words if word in EXTRAS}, "home" in args.words
    others = [Path(word) for word in args.words if word not in (*EXTRAS, "home", "plain")]
    if len(others) > at_home:
        parser.error(f"expected home, plain, {', '.join(EXTRAS)}, got {others[-1]}")
    packed = others[0] if others else None
    if packed and not packed.exists():
        parser.error(f"there is no file {packed}")
    if at_home and not packed:
        extras.add("export")
    if cause := obstacle(extras, sys.platform, _machine(), sys.version_info[:2]):
        raise SystemExit(cause)
    install(extras, args.gpu)
    if at_home:
        set_up_home(packed, args.language)


def _machine() -> str:
    """What this Python was built for, which under emulation is not what the processor is."""
    if sys.platform == "win32":
        return sysconfig.get_platform()
    return platform.machine() if sys.maxsize > 2**32 else "i386"


if __name__ == "__main__":
    main()
