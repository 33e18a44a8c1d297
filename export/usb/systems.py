"""The systems that a stick can be made for, and the programs that fetch their packages."""

import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...models.errors import VoxcogError

LINES_OF_FAILURE = 12


class StickError(VoxcogError):
    """The stick cannot be made."""


@dataclass(frozen=True)
class System:
    """A 64-bit Raspberry Pi OS, which has the packages of the Debian release that it is named after."""

    codename: str
    python: str
    glibc_minor: int
    """The newest `manylinux_2_N` that it runs and that uv knows."""


SYSTEMS = {one.codename: one for one in (System("trixie", "3.13", 40), System("bookworm", "3.11", 36))}


def run_tool(purpose: str, *command: str | Path, environment: Mapping[str, str] | None = None) -> str:
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-LINES_OF_FAILURE:])
        raise StickError(f"Could not {purpose}:\n{said}")
    return done.stdout
