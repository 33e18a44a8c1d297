"""Plays prompts through one chosen device, and through no other."""

import time
from threading import Event

import av
import numpy as np
from numpy.typing import NDArray

from ....models.speech import SAMPLE_RATE_HZ, Samples
from .devices import PROFILE_CHANGE_S, EquipmentError, Fault, connect

CHECK_EVERY_S = 0.03  # How long a sound server can play to the room after a headset is pulled out.
LATENCY_S = 0.15
ECHO_S = 0.1
STALL_S = 3.0


def _tone(*pitches_hz: float, note_s: float = 0.13) -> Samples:
    phase = 2 * np.pi * np.arange(round(note_s * SAMPLE_RATE_HZ)) / SAMPLE_RATE_HZ
    notes = [0.3 * np.sin(pitch_hz * phase) * np.hanning(len(phase)) ** 0.5 for pitch_hz in pitches_hz]
    return np.concatenate(notes).astype(np.float32)


# Both lie under 1 kHz, which age spares.
START_TONE = _tone(523, 784)
STOP_TONE = _tone(523, 392)


class Speaker:
    def __init__(self, name: str = "") -> None:
        self.name = name
        self._stop = Event()

    def play(self, samples: Samples) -> None:
        """Returns once the last of `samples` has been heard, or on `stop`."""
        stop = self._stop = Event()
        left: Samples
        drained = Event()

        def fill(block: NDArray[np.float32], frames: int, _time: object, _status: object) -> None:
            nonlocal left
            count = 0 if connection.away.is_set() else frames
            now, left = left[:count], left[count:]
            block[: len(now)] = now[:, None]
            block[len(now) :] = 0
            if not len(left):
                drained.set()

        with connect("output", self.name, callback=fill, latency=LATENCY_S) as connection:
            stream = connection.stream
            # The silence at the end pushes the last word out of the device's buffer.
            padded = np.pad(samples, (0, round((stream.latency + ECHO_S) * SAMPLE_RATE_HZ)))
            left = _at_rate(padded, round(stream.samplerate))
            stream.start()
            progress, progress_s = len(left), time.monotonic()
            while not drained.wait(CHECK_EVERY_S) and not stop.is_set():
                if len(left) < progress:
                    progress, progress_s = len(left), time.monotonic()
                elif time.monotonic() - progress_s > STALL_S + PROFILE_CHANGE_S * connection.wireless:
                    raise EquipmentError(Fault.NO_SPEAKER)
                connection.check()

    def stop(self) -> None:
        self._stop.set()


def _at_rate(samples: Samples, rate_hz: int) -> NDArray[np.float32]:
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.sample_rate = SAMPLE_RATE_HZ
    frames = av.AudioResampler("flt", "mono", rate_hz).resample(frame)
    return np.concatenate([part.to_ndarray()[0] for part in frames], dtype=np.float32)
