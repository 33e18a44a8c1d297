"""The microphone, speaker, clock, disk and memory."""

from pathlib import Path

import numpy as np
import psutil

from ....models.messages import Message, message
from ...hearing.audio.devices import EquipmentError, Fault
from ...hearing.audio.microphone import Microphone
from ...hearing.audio.speaker import START_TONE, Speaker
from ...languages.wording import WordedError
from ...store.files import free_bytes
from ...store.site import store_folder
from ..clock import examine_clock, keeps_own_time
from .check import DoubtError

LISTEN_S = 1.0
GB = 1_000_000_000
LEAST_DISK_BYTES, AMPLE_DISK_BYTES = GB // 10, GB
LEAST_MEMORY_BYTES, AMPLE_MEMORY_BYTES = GB // 2, 3 * GB // 2


def check_microphone(name: str) -> Message:
    with Microphone(name).open() as capture:
        samples = capture.read_for(LISTEN_S)
    if not samples.any():
        raise EquipmentError(Fault.MUTED)
    dbfs = round(10 * float(np.log10(np.mean(samples**2))))
    return message("doctor-microphone-ok", name=name or message("doctor-default-microphone"), dbfs=dbfs)


def check_speaker(name: str) -> Message:
    Speaker(name).play(START_TONE)
    return message("doctor-speaker-ok", name=name or message("doctor-default-speaker"))


def check_clock() -> Message:
    state = examine_clock(store_folder())
    fix = message("clock-fix-settings" if keeps_own_time() else "clock-fix-board")
    found = message(f"clock-{state.doubt or 'ok'}", now=f"{state.now:%Y-%m-%d %H:%M} ({state.zone})", fix=fix)
    if state.doubt:
        raise (WordedError if state.doubt == "impossible" else DoubtError)(found)
    return found


def check_disk(home: Path) -> Message:
    return _enough("disk", free_bytes(home), LEAST_DISK_BYTES, AMPLE_DISK_BYTES)


def check_memory() -> Message:
    return _enough("memory", psutil.virtual_memory().available, LEAST_MEMORY_BYTES, AMPLE_MEMORY_BYTES)


def _enough(what: str, left_bytes: int, least_bytes: int, ample_bytes: int) -> Message:
    free = round(left_bytes / GB, 1)
    if left_bytes < ample_bytes:
        kind = WordedError if left_bytes < least_bytes else DoubtError
        raise kind(message(f"doctor-{what}-low", free=free, ample=ample_bytes / GB))
    return message("doctor-free", free=free)
