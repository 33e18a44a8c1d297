"""What a device remembers of its own clock. It names nobody, and no backup takes it to another device."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from .files import replacing

LOG_FILE = "clock.json"


class ClockLog(Struct, frozen=True, kw_only=True):
    latest: Annotated[datetime, Meta(tz=True)] | None = None
    """The last time that was trusted."""
    offsets_s: tuple[int, ...] | None = None
    """From UTC at that time, in winter and in summer."""
    confirmed: bool = False
    """Someone has said that the local time is right."""
    confirmed_during: str = ""
    """The day and the boot in which they last did."""
    denied: bool = False
    """Since then, someone has said that it is wrong."""


def read_clock_log(store_folder: Path) -> ClockLog:
    try:
        return msgspec.json.decode((store_folder / LOG_FILE).read_bytes(), type=ClockLog)
    except FileNotFoundError:
        return ClockLog()
    except (OSError, msgspec.DecodeError):
        return ClockLog(denied=True)  # It may have said so. Someone is asked again.


def write_clock_log(store_folder: Path, log: ClockLog) -> None:
    # On a full disk, the store's own next write says so, in words that a person can act on.
    with suppress(OSError), replacing(store_folder / LOG_FILE) as draft:
        draft.write_bytes(msgspec.json.encode(log))
