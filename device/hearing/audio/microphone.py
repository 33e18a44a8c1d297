"""Records from one chosen microphone, and notices when it fails."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....models.speech import SAMPLE_RATE_HZ, Samples
from .conversion import Converter
from .devices import Connection, EquipmentError, Fault, connect

BUFFER_S = 0.3  # How long the models may keep the audio thread waiting before sound is lost.
BLOCK_FRAMES = 4096
CATCH_UP_BLOCKS = 10
STALL_S = 3.0
SETTLE_S = 1.0  # Recording makes a Bluetooth headset change its profile. Nobody is asked to speak meanwhile.
LAST_SYLLABLE_S = 0.1
METER_RANGE_DB = (-60.0, -15.0)
METER_DECAY = 0.8


class Block(NamedTuple):
    frames: NDArray[np.float32]
    """`[frames, channels]`."""
    arrived_s: float
    overflowed: bool


class Capture:
    """The sound that reaches an open microphone, block by block."""

    def __init__(self, connection: Connection, blocks: SimpleQueue[Block]) -> None:
        self._connection = connection
        self._blocks = blocks
        self._rate_hz = round(connection.stream.samplerate)
        self._converter = Converter(self._rate_hz)
        self._read_until_s = math.inf
        self._arrived_s = self._skip_until_s = 0.0

    def read(self) -> Samples:
        """The next tenth of a second or so, or more if a busy device has fallen behind."""
        while True:
            try:
                blocks = [self._blocks.get(timeout=STALL_S)]
            except Empty:
                raise EquipmentError(Fault.STALLED) from None
            blocks += [self._blocks.get() for _ in range(min(self._blocks.qsize(), CATCH_UP_BLOCKS))]
            self._connection.check()
            if len(frames := np.concatenate([self._wanted(block) for block in blocks])):
                return self._converter.feed(frames)

    def read_for(self, duration_s: float) -> Samples:
        blocks = [self.read()]
        while sum(map(len, blocks)) < duration_s * SAMPLE_RATE_HZ:
            blocks.append(self.read())
        return np.concatenate(blocks)

    def read_to_now(self) -> Samples:
        """All that is still on its way, and the syllable that a quick press would cut."""
        until_s = time.monotonic() + LAST_SYLLABLE_S
        blocks = [self.read()]
        while self._read_until_s < until_s:
            # However long the reading takes, only sound that never came may end it, and that is a fault.
            if self._arrived_s > until_s + STALL_S:
                raise EquipmentError(Fault.OVERFLOW)
            blocks.append(self.read())
        return np.concatenate(blocks)

    def skip_to_now(self) -> None:
        """Drops the sound made so far, which holds the device's own voice."""
        self._skip_until_s = time.monotonic()

    def _wanted(self, block: Block) -> NDArray[np.float32]:
        """Its frames that are not to be skipped."""
        if block.overflowed:
            self._read_until_s = math.inf
        # Blocks arrive late and in bursts, so the one that came soonest tells when sound was made.
        self._read_until_s = min(self._read_until_s + len(block.frames) / self._rate_hz, block.arrived_s)
        self._arrived_s = block.arrived_s
        count = round((self._read_until_s - self._skip_until_s) * self._rate_hz)
        if count > 0 and block.overflowed:
            raise EquipmentError(Fault.OVERFLOW)
        return block.frames[max(0, len(block.frames) - count) :]


class Microphone:
    def __init__(self, name: str = "") -> None:
        self.name = name
        self._last_opened = name

    def keep(self) -> None:
        """From now on only the one that was last open will do, whatever becomes the system's default."""
        self.name = self._last_opened

    @contextmanager
    def open(self) -> Iterator[Capture]:
        blocks: SimpleQueue[Block] = SimpleQueue()
        settled = Event()

        def take(frames: NDArray[np.float32], _count: int, _time: object, status: Any) -> None:
            if settled.is_set():
                lost = bool(status.input_overflow) or connection.away.is_set()
                blocks.put(Block(frames.copy(), time.monotonic(), lost))

        options = {"callback": take, "latency": BUFFER_S, "blocksize": BLOCK_FRAMES}
        with connect("input", self.name, **options) as connection:
            self._last_opened = connection.identity
            connection.stream.start()
            if connection.wireless:
                time.sleep(SETTLE_S)
                connection.check()
            settled.set()
            yield Capture(connection, blocks)


def meter_level(samples: Samples, before: float = 0.0) -> float:
    """From 0 for a quiet room to 1 for a loud voice. It falls slowly from `before`, against flicker."""
    power = float(np.dot(samples, samples)) / max(1, len(samples))
    return max(METER_DECAY * before, float(np.interp(10 * np.log10(power + 1e-12), METER_RANGE_DB, (0, 1))))
