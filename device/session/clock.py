"""Time on a device whose clock may be wrong, run backward, or be set to another place's time."""

import subprocess
import sys
import time
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from ..records.evidence import Moment
from ..store.clock_log import ClockLog, read_clock_log, write_clock_log

BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
SYSTEM = Path("/sys")
EARLIEST = datetime(2026, 1, 1, tzinfo=UTC)  # No voxcog is older.
LONGEST_UNUSED = timedelta(days=20 * 365)  # A flat battery often gives 2080 or 2099.
SMALL_CORRECTION = timedelta(minutes=10)
LEAST_BATTERY_MICROVOLTS = 1_000_000

ClockDoubt = Literal["impossible", "denied", "backward", "unsynchronised", "other-zone", "unknown-zone"]


@dataclass(frozen=True)
class ClockState:
    now: datetime
    doubt: ClockDoubt | None
    """Why an answer that differs from this clock cannot count as wrong."""
    ever_confirmed: bool

    @property
    def needs_asking(self) -> bool:
        return bool(self.doubt) or not self.ever_confirmed

    @property
    def zone(self) -> str:
        """Such as "EST, UTC-05:00"."""
        offset = f"{self.now:%z}"
        return f"{self.now:%Z}, UTC{offset[:3]}:{offset[3:5]}"


def read_clock(trusted: bool) -> Moment:
    return Moment(_now(), trusted, _boot(), _since_boot_s())


def examine_clock(store_folder: Path | None) -> ClockState:
    """It changes nothing. Without a store, there is no past to compare the clock with."""
    now, log = _now(), read_clock_log(store_folder) if store_folder else ClockLog()
    return ClockState(now, _doubt(now, log), log.confirmed)


def trust_clock(store_folder: Path | None) -> bool:
    """For a screening that is about to start. The store remembers a trusted time and its zone."""
    state = examine_clock(store_folder)
    if store_folder and not state.doubt:
        log = replace(read_clock_log(store_folder), latest=state.now, offsets_s=_offsets_s())
        write_clock_log(store_folder, log)
    return not state.doubt


def confirm_clock(store_folder: Path, is_right: bool) -> None:
    """Someone has compared the local time with another clock."""
    if is_right:
        now = _now()
        log = ClockLog(latest=now, offsets_s=_offsets_s(), confirmed=True, confirmed_during=_shift(now))
    else:
        log = replace(read_clock_log(store_folder), denied=True)
    write_clock_log(store_folder, log)


def clock_is_synchronised() -> bool:
    """As systemd sees it."""
    command = ["timedatectl", "show", "--property=NTPSynchronized", "--value"]
    try:
        return subprocess.run(command, capture_output=True, timeout=2).stdout.strip() == b"yes"
    except (OSError, subprocess.TimeoutExpired):
        return False


def keeps_own_time() -> bool:
    """Every PC and Mac does. A board, which Linux knows by its device tree, needs a clock with a battery."""
    if not (SYSTEM / "firmware/devicetree/base").exists():
        return True
    # A Raspberry Pi 5 has a clock whether or not a battery is fitted, and says what voltage it finds.
    return any(
        _number(chip / "hctosys", 0)
        and _number(chip / "battery_voltage", LEAST_BATTERY_MICROVOLTS) >= LEAST_BATTERY_MICROVOLTS
        for chip in SYSTEM.glob("class/rtc/rtc*")
    )


def _doubt(now: datetime, log: ClockLog) -> ClockDoubt | None:
    if not EARLIEST <= now <= (log.latest or EARLIEST) + LONGEST_UNUSED:
        return "impossible"
    if log.denied:
        return "denied"
    if log.latest and now < log.latest - SMALL_CORRECTION and not clock_is_synchronised():
        return "backward"
    if log.offsets_s not in (None, _offsets_s()):
        return "other-zone"
    if keeps_own_time() or log.confirmed_during == _shift(now):
        return None
    if not clock_is_synchronised():
        return "unsynchronised"
    # A board comes set to London, and nobody sees its clock.
    return None if log.confirmed else "unknown-zone"


def _now() -> datetime:
    if sys.platform != "win32":
        time.tzset()  # A kiosk runs for weeks, and would keep the zone that it started in.
    return datetime.now().astimezone()


def _offsets_s() -> tuple[int, ...]:
    """In January and in July, so that the start of summer time is no change of zone."""
    return tuple(time.localtime(EARLIEST.replace(month=month).timestamp()).tm_gmtoff for month in (1, 7))


def _shift(now: datetime) -> str:
    """A clock with no battery is as good as confirmed until the day ends or the power goes."""
    return f"{now.date()} {_boot()}"


def _number(path: Path, otherwise: int) -> int:
    try:
        return int(path.read_text("ascii"))
    except (OSError, ValueError):
        return otherwise


def _since_boot_s() -> float:
    """By the clock that goes on while the device sleeps. Only on Windows is that `time.monotonic`."""
    if sys.platform == "win32":
        return time.monotonic()
    elif sys.platform == "darwin":  # noqa: RET505 - mypy follows only this form
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        return time.clock_gettime(time.CLOCK_BOOTTIME)


@cache
def _boot() -> str:
    """Without a boot id, each run of the program counts as a restart."""
    return BOOT_ID.read_text("ascii").strip() if BOOT_ID.exists() else uuid.uuid4().hex
