"""The microphone, speaker, clock, disk and memory."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import psutil

from ...models.errors import VoxcogError
from ...models.speech import SAMPLE_RATE_HZ
from ..audio.devices import EquipmentError, Fault
from ..audio.microphone import Microphone
from ..audio.speaker import START_TONE, Speaker
from ..screening.clock import clock_is_synchronised
from .check import DoubtError

LISTEN_S = 1.0
EARLIEST_YEAR = 2026  # No voxcog is older.
GB = 1_000_000_000
LEAST_DISK_BYTES, AMPLE_DISK_BYTES = GB // 10, GB
LEAST_MEMORY_BYTES, AMPLE_MEMORY_BYTES = GB // 2, 3 * GB // 2


def check_microphone(name: str) -> str:
    with Microphone(name).open() as capture:
        samples = capture.read()
        while len(samples) < LISTEN_S * SAMPLE_RATE_HZ:
            samples = np.concatenate((samples, capture.read()))
    if not samples.any():
        raise EquipmentError(Fault.MUTED)
    return (
        f"{name or 'The default microphone'} hears the room at {10 * np.log10(np.mean(samples**2)):.0f} dBFS."
    )


def check_speaker(name: str) -> str:
    Speaker(name).play(START_TONE)
    return f"{name or 'The default speaker'} played two notes. If you heard none, turn it up."


def check_clock() -> str:
    now = datetime.now(UTC).astimezone()
    reading = f"{now:%Y-%m-%d %H:%M %Z}"
    fix = (
        'set it with: sudo date -s "YYYY-MM-DD HH:MM". A Pi needs a clock battery to keep the time when off.'
    )
    if now.year < EARLIEST_YEAR:
        raise VoxcogError(f"It says {reading}, which is in the past. Please {fix}")
    if not clock_is_synchronised():
        raise DoubtError(f"It says {reading}, and is not synchronised. If that is wrong, {fix}")
    return f"{reading}, synchronised."


def check_disk(home: Path) -> str:
    nearest = next(folder for folder in (home, *home.absolute().parents) if folder.exists())
    fix = "Delete files that are not needed, or use a larger card."
    return _enough(shutil.disk_usage(nearest).free, LEAST_DISK_BYTES, AMPLE_DISK_BYTES, fix)


def check_memory() -> str:
    fix = "Close other programs, or export a smaller recogniser."
    return _enough(psutil.virtual_memory().available, LEAST_MEMORY_BYTES, AMPLE_MEMORY_BYTES, fix)


def _enough(free_bytes: int, least_bytes: int, ample_bytes: int, fix: str) -> str:
    found = f"{free_bytes / GB:.1f} GB free."
    if free_bytes < ample_bytes:
        kind = VoxcogError if free_bytes < least_bytes else DoubtError
        raise kind(f"{found} It should be at least {ample_bytes / GB:g} GB. {fix}")
    return found
