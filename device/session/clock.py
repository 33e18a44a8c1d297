"""Time on a device whose clock may be wrong or run backward."""

import subprocess
import time
import uuid
from datetime import datetime
from functools import cache
from pathlib import Path

from ..records.evidence import Moment

BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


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
