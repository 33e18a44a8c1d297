"""Where a recording holds speech. A model tells voice from other sound, and the waveform gives the edges."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ....models.speech import SAMPLE_RATE_HZ, Samples, Span
from ....models.voice_activity import STEP_SAMPLES, voice_probabilities
from .voice import voice_of

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

FRAME_SAMPLES = 128
FRAME_S = FRAME_SAMPLES / SAMPLE_RATE_HZ
BAND_EDGES_HZ = (125, 500, 1500, 3750)  # Apart, so that a hum or a hiss hides only its own band.
CHUNK_FRAMES = 1024  # Bounds the memory that a long recording needs.

SURE_VOICE = 0.5
MAYBE_VOICE = 0.12
COMPANY_BLOCKS = 40  # A sound that may be a word counts as one within about 10 s of sure speech.
FAINTEST_COMPANY_DB = 20.0
STRETCH_FRAMES = 375
LEAD_FRAMES = 24
TRAIL_FRAMES = 16
STRETCH_POWER = 20.0  # About -28 dBFS, where the model best tells words from household sounds.
VOICE_REACH_S = 0.2  # The model notices a word late, and can miss a weak consonant at either end.

ABOVE_FLOOR_DB = (15.0, 11.0, 9.0, 9.0)  # Steady noise strays this far above its own minimum in each band.
FAINTEST_DB = 32.0  # Below the peak nearby. Anything fainter is breath or echo.
SURELY_LOUD_DB = 10.0  # This near the peak counts where there is too little silence to give a floor.
BLOCK_FRAMES = 32
NEARBY_BLOCKS = 4
SILENT_POWER = 1e-9

SHORTEST_GAP_S = 0.09
SHORTEST_SPAN_S = 0.06

_WINDOW = np.hanning(2 * FRAME_SAMPLES).astype(np.float32)
_BAND_BINS = [edge * len(_WINDOW) // SAMPLE_RATE_HZ for edge in BAND_EDGES_HZ]


def find_speech(samples: Samples) -> tuple[Span, ...]:
    return SpeechFinder().spans(samples)


def voice_certainty(samples: Samples) -> float:
    """The model's highest chance of speech in any of the sounds in `samples`."""
    finder = SpeechFinder()
    finder.spans(samples)
    return finder.certainty


class SpeechFinder:
    """Follows one recording as it grows, and measures each part of it only once."""

    def __init__(self) -> None:
        self._power = np.zeros((0, len(BAND_EDGES_HZ)), np.float32)
        self._voice: dict[tuple[int, int], Floats] = {}

    @property
    def certainty(self) -> float:
        return max((float(chances.max()) for chances in self._voice.values()), default=0.0)

    def spans(self, samples: Samples) -> tuple[Span, ...]:
        """`samples` is the whole recording so far."""
        self._measure(samples)
        if not len(self._power):
            return ()
        audible = _audible(self._power)
        voice = self._voice_in(samples, _bridged(audible))
        voiced = _runs_touching(voice > MAYBE_VOICE, _in_company(voice > SURE_VOICE, self._power.sum(axis=1)))
        sounding = _bridged(audible & _widened(voiced, round(VOICE_REACH_S / FRAME_S)))
        # A frame's window is two frames long, so its sound lies half a frame later than its index.
        return tuple(
            Span(round((start + 0.5) * FRAME_S, 3), round((stop + 0.5) * FRAME_S, 3))
            for start, stop in _runs(_runs_touching(sounding, voiced))
            if (stop - start) * FRAME_S >= SHORTEST_SPAN_S
        )

    def _measure(self, samples: Samples) -> None:
        measured = [self._power]
        for frame in range(len(self._power), len(samples) // FRAME_SAMPLES - 1, CHUNK_FRAMES):
            chunk = samples[frame * FRAME_SAMPLES : (frame + CHUNK_FRAMES + 1) * FRAME_SAMPLES]
            spectrum = np.fft.rfft(sliding_window_view(chunk, len(_WINDOW))[::FRAME_SAMPLES] * _WINDOW)
            measured.append(np.add.reduceat(spectrum.real**2 + spectrum.imag**2, _BAND_BINS, axis=1))
        self._power = np.concatenate(measured)

    def _voice_in(self, samples: Samples, sounds: Flags) -> Floats:
        """The chance of speech in each frame.

        The model hears each sound afresh and at one level. Run over a whole recording, it tunes itself
        to what came before, and can then miss every word of a list.
        """
        voice = np.zeros(len(sounds), np.float32)
        for start, stop in _runs(sounds):
            for at in range(start, stop, STRETCH_FRAMES):
                stretch = (at - LEAD_FRAMES, min(stop, at + STRETCH_FRAMES) + TRAIL_FRAMES)
                first, last = max(0, stretch[0]), min(stretch[1], len(voice))
                if (first, last) not in self._voice:
                    self._voice[first, last] = self._judge(
                        samples, first, last, (first - stretch[0], stretch[1] - last)
                    )
                voice[first:last] = np.maximum(voice[first:last], self._voice[first, last])
        return voice

    def _judge(self, samples: Samples, first: int, last: int, missing: tuple[int, int]) -> Floats:
        """`missing` is the frames before and after that the recording lacks. Silence stands in for them."""
        gain = (STRETCH_POWER / (self._power[first:last].sum(axis=1).max() + SILENT_POWER)) ** 0.5
        stretch = np.pad(
            samples[first * FRAME_SAMPLES : last * FRAME_SAMPLES], np.multiply(missing, FRAME_SAMPLES)
        )
        chances = np.repeat(voice_probabilities(stretch * gain), STEP_SAMPLES // FRAME_SAMPLES)[missing[0] :]
        if chances.max() <= MAYBE_VOICE and voice_of(stretch).could_be_a_vowel:
            chances[:] = 2 * MAYBE_VOICE  # The model misses about one short, muffled word in a hundred.
        return np.append(chances[: last - first - 1], chances[last - first - 1 :].max())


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
    above_floor = (smooth > floor * 10 ** (np.array(ABOVE_FLOOR_DB) / 10)).any(axis=1)
    loud_enough, surely_loud = (total > peak / 10 ** (db / 10) for db in (FAINTEST_DB, SURELY_LOUD_DB))
    # In steady noise every frame is near the peak, so that counts only where something does stand out.
    eventful = _nearby(np.maximum, np.where(above_floor | silent, np.float32(1), np.float32(0))) > 0
    audible: Flags = (above_floor & loud_enough | surely_loud & eventful) & (total > SILENT_POWER)
    return audible


def _in_company(sure: Flags, power: Floats) -> Flags:
    """The frames of sure speech, and those that are near it in time and in level."""
    speech_power = _nearby(np.maximum, np.where(sure, power, 0), COMPANY_BLOCKS)
    below_db = 10 * np.log10((speech_power + SILENT_POWER) / (power + SILENT_POWER))
    near: Flags = (speech_power > 0) & (below_db < np.where(sure, FAINTEST_DB, FAINTEST_COMPANY_DB))
    return near


def _nearby(extreme: np.ufunc, values: Floats, reach: int = NEARBY_BLOCKS) -> Floats:
    """For each frame, the least or greatest value within `reach` blocks."""
    blocks = extreme.reduceat(values, np.arange(0, len(values), BLOCK_FRAMES), axis=0)
    around = np.arange(len(blocks))[:, None] + np.arange(-reach, reach + 1)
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
