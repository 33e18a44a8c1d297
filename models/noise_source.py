"""Names a noise: Whisper's first layers describe it, and it is compared with the labelled clips."""

from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .bundle import Part
from .paths import SelfTestError, TwoPaths
from .sessions import open_session
from .speech import SAMPLE_RATE_HZ, Samples
from .whisper.spectrogram import HOP_SAMPLES, log_mel

Floats = NDArray[np.float32]

PART_NAME = "noise-source"
FAST_FILE = "fast.onnx"
REFERENCE_FILE = "reference.onnx"
FILTERS_FILE = "mel_filters.npy"
NAMER_FILE = "namer.npz"
SELF_TEST_FILE = "self_test.npy"

SOMETHING_ELSE = "something else"
CLIP_SAMPLES = 5 * SAMPLE_RATE_HZ
CLIP_FRAMES = CLIP_SAMPLES // HOP_SAMPLES
RANGE_DB = 60  # Fainter than this is the recorder, not the source.
MEL_UNIT_DB = 40
RHYTHM_EDGES = (1, 2, 4, 8, 16, 32, 64, 128)  # In cycles for each clip.
SHARPNESS = 1.5
BAND_STATISTICS = 180
"""How many numbers at the end of a description come straight from the spectrogram."""
LEAST_COSINE = 0.98


class Describer:
    def __init__(self, model: Path, mel_filters: Path) -> None:
        self._session = open_session(model)
        self._filters: Floats = np.load(mel_filters)

    def describe(self, samples: Samples) -> Floats:
        """Of the first 5 s, at any level. Less is repeated."""
        mel = log_mel(np.resize(samples, CLIP_SAMPLES), self._filters)[:CLIP_FRAMES]
        mel = np.maximum(mel, mel.max() - RANGE_DB / MEL_UNIT_DB)
        # Loud moments count most, so that a single bark is not lost in the silence around it.
        loudness = (10 ** (mel * MEL_UNIT_DB / 10)).reshape(CLIP_FRAMES // 2, -1).sum(axis=1) ** 0.3
        states = self._session.run(None, {"mel": mel.T[None], "weights": loudness / loudness.sum()})[0]
        return np.concatenate([states, _band_statistics(mel)], dtype=np.float32)


def _band_statistics(mel: Floats) -> Floats:
    """How loud, how changeable and how rhythmic each part of the spectrum is."""
    bands = mel.reshape(CLIP_FRAMES, -1, 4).mean(axis=2)
    steps = np.diff(bands, axis=0)
    wide = bands.reshape(CLIP_FRAMES, -1, 4).mean(axis=2)
    rhythm = np.log(np.add.reduceat(np.abs(np.fft.rfft(wide, axis=0)), RHYTHM_EDGES) + 0.01)
    levels = [bands.mean(axis=0), bands.std(axis=0), *np.percentile(bands, [10, 90, 99], axis=0)]
    return np.concatenate([*levels, steps.std(axis=0), np.abs(steps).mean(axis=0), *rhythm], dtype=np.float32)


def damped(standard: Floats, nuisances: Floats) -> Floats:
    """As unit vectors."""
    left = standard - standard @ nuisances.T @ nuisances
    unit: Floats = left / np.linalg.norm(left, axis=1, keepdims=True)
    return unit


def likeness(points: Floats, examples: Floats) -> Floats:
    """A Gaussian kernel on unit vectors, as [points, examples]."""
    return np.exp(SHARPNESS * (points @ examples.T - 1))


@dataclass(frozen=True)
class Namer:
    """A kernel ridge regression. Its scores fall away from the examples, so it can refuse to name."""

    labels: NDArray[np.str_]
    mean: Floats
    spread: Floats
    nuisances: Floats
    """The ways in which clips of one class differ most, which are damped, as [directions, description]."""
    axes: Floats
    """[description, components]"""
    examples: Floats
    """[examples, components]"""
    weights: Floats
    """[examples, labels]"""
    least_score: Floats

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(*(arrays[field.name] for field in fields(cls)))

    def scores(self, descriptions: Floats) -> Floats:
        points = damped((descriptions - self.mean) / self.spread, self.nuisances) @ self.axes
        return likeness(points, self.examples) @ self.weights

    def names(self, descriptions: Floats) -> NDArray[np.str_]:
        scores = self.scores(descriptions)
        return np.where(
            scores.max(axis=1) >= self.least_score, self.labels[scores.argmax(axis=1)], SOMETHING_ELSE
        )


class NoiseSource:
    def __init__(self, part: Part) -> None:
        self._namer = Namer.load(part.file(NAMER_FILE))
        self._paths = TwoPaths(partial(_load_fast, part), partial(_load, part, REFERENCE_FILE))

    def name(self, samples: Samples) -> str:
        """A class that it was trained on, or `SOMETHING_ELSE`."""
        return str(self._namer.names(self._paths.load().describe(samples)[None])[0]).replace("_", " ")


def self_test_sound() -> Samples:
    """A rising whistle."""
    return np.sin(np.linspace(0, 250, CLIP_SAMPLES) ** 2).astype(np.float32)


def cosine(first: Floats, second: Floats) -> float:
    return float(first @ second / np.linalg.norm(first) / np.linalg.norm(second))


def _load(part: Part, model_file: str) -> Describer:
    return Describer(part.file(model_file), part.file(FILTERS_FILE))


def _load_fast(part: Part) -> Describer:
    model = _load(part, FAST_FILE)
    if not cosine(model.describe(self_test_sound()), np.load(part.file(SELF_TEST_FILE))) >= LEAST_COSINE:
        raise SelfTestError(part.name)
    return model
