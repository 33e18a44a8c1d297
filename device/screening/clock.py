"""Time on a device whose clock may be wrong or run backward."""

import subprocess
import time
import uuid
from datetime import datetime
from functools import cache
from pathlib import Path

from msgspec import Struct

BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class Moment(Struct, frozen=True):
    local: datetime
    """By the device's clock, with its time zone."""
    trusted: bool
    """That clock is synchronised, or staff confirmed it."""
    boot: str
    since_boot_s: float

    def since_s(self, earlier: "Moment") -> float | None:
        """None if the device has restarted in between and its clock cannot bridge the gap."""
        if self.boot == earlier.boot:
            return self.since_boot_s - earlier.since_boot_s
        elapsed_s = (self.local - earlier.local).total_seconds()
        return elapsed_s if self.trusted and earlier.trusted and elapsed_s >= 0 else None


def read_clock(trusted: bool) -> Moment:
    # Unlike Linux's monotonic clock, its boot clock goes on while a tablet sleeps.
    boot_clock = getattr(time, "CLOCK_BOOTTIME", None)
    since_boot_s = time.monotonic() if boot_clock is None else time.clock_gettime(boot_clock)
    return Moment(datetime.now().astimezone(), trusted, _boot(), since_boot_s)


def clock_is_synchronised() -> bool:
    """As systemd sees it. Any other system's clock counts only once staff confirm it."""
    command = ["timedatectl", "show", "--property=NTPSynchronized", "--value"]
    try:
        return subprocess.run(command, capture_output=True, timeout=2).stdout.strip() == b"yes"
    except (OSError, subprocess.TimeoutExpired):
        return False


@cache
def _boot() -> str:
    """Without a boot id, each run of the program counts as a restart."""
    return BOOT_ID.read_text().strip() if BOOT_ID.exists() else uuid.uuid4().hex
