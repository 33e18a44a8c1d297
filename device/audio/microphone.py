"""Records from one chosen microphone, and notices when it fails."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...models.speech import SAMPLE_RATE_HZ, Samples
from .conversion import Converter
from .devices import Connection, EquipmentError, Fault, connect

BUFFER_S = 0.3  # How long the models may keep the audio thread waiting before sound is lost.
BLOCK_FRAMES = 4096
STALL_S = 3.0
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
        self._skip_until_s = 0.0

    def read(self) -> Samples:
        """The next tenth of a second or so."""
        while True:
            try:
                block = self._blocks.get(timeout=STALL_S)
            except Empty:
                raise EquipmentError(Fault.STALLED) from None
            self._connection.check()
            if block.overflowed:
                self._read_until_s = math.inf
            # Blocks arrive late and in bursts, so the one that came soonest tells when sound was made.
            self._read_until_s = min(self._read_until_s + len(block.frames) / self._rate_hz, block.arrived_s)
            wanted_frames = round((self._read_until_s - self._skip_until_s) * self._rate_hz)
            if wanted_frames <= 0:
                continue
            if block.overflowed:
                raise EquipmentError(Fault.OVERFLOW)
            return self._converter.feed(block.frames[-wanted_frames:])

    def read_for(self, duration_s: float) -> Samples:
        blocks = [self.read()]
        while sum(map(len, blocks)) < duration_s * SAMPLE_RATE_HZ:
            blocks.append(self.read())
        return np.concatenate(blocks)

    def read_to_now(self) -> Samples:
        """All that is still on its way, and the syllable that a quick press would cut."""
        until_s = time.monotonic() + LAST_SYLLABLE_S
        blocks = [self.read()]
        while self._read_until_s < until_s and time.monotonic() < until_s + STALL_S:
            blocks.append(self.read())
        return np.concatenate(blocks)

    def skip_to_now(self) -> None:
        """Drops the sound made so far, which holds the device's own voice."""
        self._skip_until_s = time.monotonic()


class Microphone:
    def __init__(self, name: str = "") -> None:
        self.name = name

    @contextmanager
    def open(self) -> Iterator[Capture]:
        blocks: SimpleQueue[Block] = SimpleQueue()

        def keep(frames: NDArray[np.float32], _count: int, _time: object, status: Any) -> None:
            blocks.put(Block(frames.copy(), time.monotonic(), bool(status.input_overflow)))

        options = {"callback": keep, "latency": BUFFER_S, "blocksize": BLOCK_FRAMES}
        with connect("input", self.name, **options) as connection:
            connection.stream.start()
            yield Capture(connection, blocks)


def meter_level(samples: Samples, before: float = 0.0) -> float:
    """From 0 for a quiet room to 1 for a loud voice. It falls slowly from `before`, against flicker."""
    power = float(np.dot(samples, samples)) / max(1, len(samples))
    return max(METER_DECAY * before, float(np.interp(10 * np.log10(power + 1e-12), METER_RANGE_DB, (0, 1))))
