"""The page's microphone and speaker. Only the audio's own clock says when a sound was made."""

import math
import time
import wave
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from queue import Empty
from threading import Event

import numpy as np

from ...device.hearing.audio.conversion import Converter
from ...device.hearing.audio.devices import MONITOR, EquipmentError, Fault
from ...device.hearing.audio.microphone import CATCH_UP_BLOCKS, LAST_SYLLABLE_S
from ...device.records.evidence import Granted
from ...device.session.guide import CutOffError
from ...models.messages import message
from ...models.speech import SAMPLE_RATE_HZ, Samples
from .link import Link, Order
from .packets import BLOCK_FRAMES, Block, Failed, Marked, Opened, Played, Reply

OUT_OF_REACH_S = 30.0  # A shorter cut loses nothing.
PERMISSION_S = 120.0  # To find the browser's question about the microphone, and answer it.
LOOK_UP_S = 0.1  # So long can a press have to wait while no sound arrives.
FULL_SCALE = 32768


class RefusedError(EquipmentError):
    def __init__(self) -> None:
        super().__init__(Fault.MUTED)
        self.code = message("page-microphone-refused")


class PageSpeaker:
    def __init__(self, link: Link) -> None:
        self.ended_s = 0.0
        """When its last sound died away."""
        self._link = link
        self._stop = Event()

    def play(self, samples: Samples) -> None:
        stop = self._stop = Event()
        deadline_s = time.monotonic() + len(samples) / SAMPLE_RATE_HZ + OUT_OF_REACH_S
        with self._link.order("play", wav=_as_wav(samples)) as order:
            while not stop.is_set():
                if isinstance(reply := next_reply(order, deadline_s, 0.02), Played):
                    self.ended_s = reply.ended_s
                    return

    def stop(self) -> None:
        self._stop.set()


class PageMicrophone:
    def __init__(self, link: Link, speaker: PageSpeaker) -> None:
        self._link = link
        self._speaker = speaker
        self._last: Opened | None = None
        self._kept_device = ""

    @contextmanager
    def open(self) -> Iterator["Take"]:
        since_s, reply = time.monotonic(), None
        self._speaker.ended_s = 0.0  # After a reload, the clock has started again.
        with self._link.order("record", device=self._kept_device) as order:
            while not isinstance(reply, Opened):
                patience_s = PERMISSION_S if self._link.is_connected else OUT_OF_REACH_S
                reply = next_reply(order, since_s + patience_s)
            if MONITOR.search(reply.label):
                raise EquipmentError(Fault.NO_MICROPHONE)
            self._last = reply
            yield Take(self._link, order, reply, self._speaker)

    def keep(self) -> Granted | None:
        if not (last := self._last):
            return None
        self._kept_device = last.device
        return Granted(last.rate_hz, last.echo_cancellation, last.noise_suppression, last.gain_control)


class Take:
    """What the page records while one order stands. It may arrive late, but never with a gap."""

    def __init__(self, link: Link, order: Order, opened: Opened, speaker: PageSpeaker) -> None:
        self._link = link
        self._order = order
        self._speaker = speaker
        self._rate_hz = opened.rate_hz
        self._converter = Converter(opened.rate_hz)
        self._next_frame: int | None = None
        self._read_until_s = opened.at_s
        self._skip_until_s: float | None = 0.0
        """None stands for the mark."""
        self._marks, self._mark_s = 0, 0.0
        self._deadline_s = math.inf

    def read(self) -> Samples:
        """Up to a second or so, where a busy device has fallen behind. Empty while nothing arrives."""
        self._deadline_s = min(self._deadline_s, time.monotonic() + OUT_OF_REACH_S)
        blocks: list[Samples] = []
        while len(blocks) < CATCH_UP_BLOCKS and not (blocks and self._order.replies.empty()):
            match next_reply(self._order, self._deadline_s):
                case Marked(mark=self._marks, at_s=at_s):
                    self._mark_s = at_s
                case Block() as block if len(samples := self._wanted(block)):
                    blocks.append(samples)
                    self._deadline_s = math.inf
                case None:
                    break
            if time.monotonic() > self._deadline_s and self._order.replies.empty():
                raise CutOffError
        return np.concatenate([np.zeros(0, np.float32), *blocks])

    def read_for(self, duration_s: float) -> Samples:
        blocks = [self.read()]
        while sum(map(len, blocks)) < duration_s * SAMPLE_RATE_HZ:
            blocks.append(self.read())
        return np.concatenate(blocks)

    def read_to_now(self) -> Samples:
        blocks = [self.read()]
        while self._skip_until_s is None:  # The last mark is still on its way.
            blocks.append(self.read())
        self._mark()
        deadline_s = time.monotonic() + OUT_OF_REACH_S
        while self._read_until_s < self._mark_s + LAST_SYLLABLE_S:
            if time.monotonic() > deadline_s:
                raise CutOffError
            blocks.append(self.read())
        return np.concatenate(blocks)

    def skip_to_now(self) -> None:
        """An answer begins where the tone ended, or with no tone when the page learnt of the question."""
        self._deadline_s = math.inf
        if self._speaker.ended_s > self._read_until_s:
            self._skip_until_s = self._speaker.ended_s
        else:
            self._skip_until_s = None
            self._mark()

    def _mark(self) -> None:
        self._marks, self._mark_s = self._marks + 1, math.inf
        self._link.set(mark={"id": self._order.id, "mark": self._marks})

    def _wanted(self, block: Block) -> Samples:
        has_gap = self._next_frame not in (None, block.first_frame)
        self._next_frame = block.first_frame + BLOCK_FRAMES
        self._read_until_s = self._next_frame / self._rate_hz
        if self._skip_until_s is None and self._mark_s < math.inf:
            self._skip_until_s = self._mark_s
        wanted_s = 0.0 if self._skip_until_s is None else self._read_until_s - self._skip_until_s
        count = min(max(0, round(wanted_s * self._rate_hz)), BLOCK_FRAMES)
        if count and has_gap:
            raise EquipmentError(Fault.OVERFLOW)
        frames = np.frombuffer(block.pcm, "<i2")[BLOCK_FRAMES - count :, None]
        return self._converter.feed((frames / FULL_SCALE).astype(np.float32))


def next_reply(order: Order, deadline_s: float, within_s: float = LOOK_UP_S) -> Reply | None:
    with suppress(Empty):
        match reply := order.replies.get(timeout=within_s):
            case Failed(why="refused"):
                raise RefusedError
            case Failed(why="missing"):
                raise EquipmentError(Fault.NO_MICROPHONE)
            case Failed():
                raise CutOffError
        return reply
    if time.monotonic() > deadline_s:
        raise CutOffError
    return None


def _as_wav(samples: Samples) -> bytes:
    with wave.open(file := BytesIO(), "wb") as writer:
        writer.setparams((1, 2, SAMPLE_RATE_HZ, 0, "NONE", ""))
        writer.writeframes((np.clip(samples, -1, 1) * (FULL_SCALE - 1)).astype("<i2").tobytes())
    return file.getvalue()
