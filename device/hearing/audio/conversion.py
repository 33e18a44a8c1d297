"""From whatever a microphone or file offers to mono at our rate, block by block."""

import av
import numpy as np
from numpy.typing import NDArray

from ....models.speech import SAMPLE_RATE_HZ, Samples

SILENT_CHANNEL_POWER = 0.01  # Of the loudest channel's: 20 dB down.
OPPOSED_CORRELATION = -0.5


class Converter:
    """Mixes and resamples one recording. Its blocks are `[frames, channels]`, of any length."""

    def __init__(self, rate_hz: int) -> None:
        self._rate_hz = rate_hz
        self._resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE_HZ)
        self._products: NDArray[np.float64] = np.zeros((1, 1))

    def feed(self, block: NDArray[np.float32]) -> Samples:
        if not len(block):
            return np.zeros(0, np.float32)
        mono = block[:, 0] if block.shape[1] == 1 else block @ self._weights(block)
        if self._rate_hz == SAMPLE_RATE_HZ:
            return mono.copy()
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(mono)[None], format="flt", layout="mono")
        frame.sample_rate = self._rate_hz
        return _joined(self._resampler.resample(frame))

    def finish(self) -> Samples:
        """The last few samples, which the resampler held back."""
        return _joined(self._resampler.resample(None))

    def _weights(self, block: NDArray[np.float32]) -> NDArray[np.float32]:
        """A mean that silent channels do not dilute, with any channel that would cancel turned over."""
        self._products = self._products + block.T @ block
        power = self._products.diagonal()
        loudest = power.argmax()
        opposed = self._products[loudest] < OPPOSED_CORRELATION * np.sqrt(power * power[loudest])
        signs = np.where(opposed == opposed[0], 1, -1)
        sounding = np.count_nonzero(power >= SILENT_CHANNEL_POWER * power[loudest])
        return (signs / sounding).astype(np.float32)


def resample(samples: NDArray[np.float32], rate_hz: int) -> Samples:
    """A whole mono recording at our rate."""
    converter = Converter(rate_hz)
    return np.concatenate([converter.feed(samples[:, None]), converter.finish()])


def _joined(frames: list[av.AudioFrame]) -> Samples:
    blocks = [np.zeros(0, np.float32), *(frame.to_ndarray()[0] for frame in frames)]
    return np.concatenate(blocks, dtype=np.float32)
