"""What a voice sounds like, whatever it says: Resemblyzer's speaker encoder, an LSTM trained by GE2E."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .bundle import Part
from .paths import SelfTestError, TwoPaths
from .sessions import open_session
from .speech import Samples
from .whisper.spectrogram import HOP_SAMPLES, log_mel

Floats = NDArray[np.float32]

PART_NAME = "voiceprint"
FAST_FILE = "fast.onnx"
REFERENCE_FILE = "reference.onnx"
FILTERS_FILE = "mel_filters.npy"
SELF_TEST_FILE = "self_test.npz"

WINDOW_FRAMES = 160  # What it was trained on.
BANDS = 40
BATCH_PHRASES = 8  # Bounds the memory that a long answer needs.
MEL_UNIT_DB = 40
QUIET_FRAME = 0.02  # Against the mean. Quieter frames are the room, and are not brought up.
FORWARD_POWER, BACKWARD_POWER = 0.015, 0.045
LEAST_COSINE = 0.99


class VoiceEncoder:
    def __init__(self, model: Path, mel_filters: Path) -> None:
        self._session = open_session(model, threads=1)
        self._filters: Floats = np.load(mel_filters)

    def prints(self, phrases: Sequence[Samples]) -> Floats:
        """A unit vector for the first 1.6 s of each phrase, at any level. Less is repeated."""
        batches = []
        for start in range(0, len(phrases), BATCH_PHRASES):
            views = np.concatenate([self._views(phrase) for phrase in phrases[start : start + BATCH_PHRASES]])
            batches.append(self._session.run(None, {"mel": views})[0])
        both = np.concatenate(batches).reshape(len(phrases), 2, -1).sum(axis=1)
        # The root keeps a few large features, which follow the vowel, from deciding alone.
        prints: Floats = np.sqrt(both / both.sum(axis=1, keepdims=True))
        return prints

    def _views(self, samples: Samples) -> Floats:
        """Forwards and softly, and backwards and loudly: the two make different mistakes."""
        power = 10 ** (log_mel(samples, self._filters)[: len(samples) // HOP_SAMPLES + 1] * MEL_UNIT_DB / 10)
        # The model takes powers, not their logarithms, and would hear only the loudest vowel.
        power /= np.sqrt(power.mean(axis=1, keepdims=True) / power.mean() + QUIET_FRAME)
        window = np.resize(power / power.mean(), (WINDOW_FRAMES, BANDS))
        return np.stack([window * FORWARD_POWER, window[::-1] * BACKWARD_POWER])


def voice_encoder(part: Part) -> TwoPaths[VoiceEncoder]:
    return TwoPaths(partial(_load_fast, part), partial(_load, part, REFERENCE_FILE))


def _load(part: Part, model_file: str) -> VoiceEncoder:
    return VoiceEncoder(part.file(model_file), part.file(FILTERS_FILE))


def _load_fast(part: Part) -> VoiceEncoder:
    model = _load(part, FAST_FILE)
    with np.load(part.file(SELF_TEST_FILE)) as case:
        if not model.prints([case["samples"]])[0] @ case["print"] >= LEAST_COSINE:
            raise SelfTestError(part.name)
    return model
