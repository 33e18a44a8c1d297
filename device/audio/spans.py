"""Where a recording holds speech. A model tells voice from other sound, and the waveform gives the edges."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ...models.speech import SAMPLE_RATE_HZ, Samples, Span
from ...models.voice_activity import CONTEXT_SAMPLES, STEP_SAMPLES, VoiceActivity

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

FRAME_SAMPLES = 128
FRAME_S = FRAME_SAMPLES / SAMPLE_RATE_HZ
BAND_EDGES_HZ = (125, 500, 1500, 3750)  # Apart, so that a hum or a hiss hides only its own band.
CHUNK_SAMPLES = 10 * SAMPLE_RATE_HZ  # Bounds the memory that a long recording needs.

SURE_VOICE = 0.35
MAYBE_VOICE = 0.12
VOICE_REACH_S = 0.2  # The model notices a word late, and can miss a weak consonant at either end.

ABOVE_FLOOR_DB = 12.0  # Steady noise strays this far above its own minimum.
FAINTEST_DB = 32.0  # Below the peak nearby. Anything fainter is breath or echo.
SURELY_LOUD_DB = 10.0  # This near the peak is speech even if nothing quieter gives a floor.
BLOCK_FRAMES = 32
NEARBY_BLOCKS = 4
SILENT_POWER = 1e-9

SHORTEST_GAP_S = 0.09
SHORTEST_SPAN_S = 0.06
SETTLING_S = (NEARBY_BLOCKS + 1) * BLOCK_FRAMES * FRAME_S
"""Later audio can still move a span that ended less than this long ago."""

_WINDOW = np.hanning(2 * FRAME_SAMPLES).astype(np.float32)
_BAND_BINS = [edge * len(_WINDOW) // SAMPLE_RATE_HZ for edge in BAND_EDGES_HZ]


def find_speech(samples: Samples) -> tuple[Span, ...]:
    finder = SpeechFinder()
    finder.feed(samples)
    return finder.finish()


class SpeechFinder:
    """Takes a recording in blocks of any size, and finds the same spans whatever their size."""

    def __init__(self) -> None:
        self._model = VoiceActivity()
        self._waiting = np.zeros(FRAME_SAMPLES, np.float32)
        self._voice: list[Floats] = []
        self._power: list[Floats] = []
        self.duration_s = 0.0

    def feed(self, samples: Samples) -> None:
        self.duration_s += len(samples) / SAMPLE_RATE_HZ
        for start in range(0, len(samples), CHUNK_SAMPLES):
            self._measure(samples[start : start + CHUNK_SAMPLES])

    def finish(self) -> tuple[Span, ...]:
        # The model needs a moment to notice a word that ends with the recording.
        self._measure(np.zeros(4 * STEP_SAMPLES, np.float32))
        return self.spans()

    def spans(self) -> tuple[Span, ...]:
        if not self._voice:
            return ()
        voice = np.repeat(np.concatenate(self._voice), STEP_SAMPLES // FRAME_SAMPLES)
        voiced = _runs_touching(voice > MAYBE_VOICE, voice > SURE_VOICE)
        near_voice = _widened(voiced, round(VOICE_REACH_S / FRAME_S))
        sounding = _bridged(_audible(np.concatenate(self._power)) & near_voice)
        return tuple(
            Span(round(start * FRAME_S, 3), round(min(stop * FRAME_S, self.duration_s), 3))
            for start, stop in _runs(_runs_touching(sounding, voiced))
            if (stop - start) * FRAME_S >= SHORTEST_SPAN_S
        )

    def _measure(self, samples: Samples) -> None:
        audio = np.concatenate([self._waiting, samples])
        whole = (len(audio) - FRAME_SAMPLES) // STEP_SAMPLES * STEP_SAMPLES
        audio, self._waiting = audio[: FRAME_SAMPLES + whole], audio[whole:]
        if not whole:
            return
        steps = sliding_window_view(audio[FRAME_SAMPLES - CONTEXT_SAMPLES :], CONTEXT_SAMPLES + STEP_SAMPLES)
        self._voice.append(self._model.probabilities(np.ascontiguousarray(steps[::STEP_SAMPLES])))
        spectrum = np.fft.rfft(sliding_window_view(audio, len(_WINDOW))[::FRAME_SAMPLES] * _WINDOW)
        self._power.append(np.add.reduceat(spectrum.real**2 + spectrum.imag**2, _BAND_BINS, axis=1))


def _audible(power: Floats) -> Flags:
    """The frames of [frames, bands] that stand out from the room. Only nearby frames decide."""
    padded = np.pad(power, ((1, 1), (0, 0)), mode="edge")
    before, after = padded[:-2], padded[2:]
    smooth = (before + power + after) / 3
    total = smooth.sum(axis=1)
    # Digital silence is an edit or a noise gate, and says nothing of the room.
    silent = _widened(power.sum(axis=1) < SILENT_POWER, 2)
    floor = _nearby(np.minimum, np.where(silent[:, None], np.inf, smooth))
    peak = _nearby(np.maximum, total)
    above_floor = (smooth > floor * 10 ** (ABOVE_FLOOR_DB / 10)).any(axis=1)
    loud_enough, surely_loud = (total > peak / 10 ** (db / 10) for db in (FAINTEST_DB, SURELY_LOUD_DB))
    audible: Flags = (above_floor & loud_enough | surely_loud) & (total > SILENT_POWER)
    return audible


def _nearby(extreme: np.ufunc, values: Floats) -> Floats:
    """For each frame, the least or greatest value within about a second."""
    blocks = extreme.reduceat(values, np.arange(0, len(values), BLOCK_FRAMES), axis=0)
    around = np.arange(len(blocks))[:, None] + np.arange(-NEARBY_BLOCKS, NEARBY_BLOCKS + 1)
    nearby: Floats = extreme.reduce(blocks.take(around, axis=0, mode="clip"), axis=1)
    return np.repeat(nearby, BLOCK_FRAMES, axis=0)[: len(values)]


def _runs(flags: Flags) -> Iterator[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return zip(edges[::2], edges[1::2], strict=True)


def _runs_touching(flags: Flags, marks: Flags) -> Flags:
    kept = np.zeros_like(flags)
    for start, stop in _runs(flags):
        kept[start:stop] = marks[start:stop].any()
    return kept


def _widened(flags: Flags, frames: int) -> Flags:
    wide = np.zeros_like(flags)
    for start, stop in _runs(flags):
        wide[max(0, start - frames) : stop + frames] = True
    return wide


def _bridged(flags: Flags) -> Flags:
    bridged = flags.copy()
    for start, stop in _runs(~flags):
        bridged[start:stop] = start > 0 and stop < len(flags) and (stop - start) * FRAME_S < SHORTEST_GAP_S
    return bridged
