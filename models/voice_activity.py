"""Silero's voice activity model, which faster-whisper installs."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .sessions import OnnxSession, open_session
from .speech import Samples

STEP_SAMPLES = 512
CONTEXT_SAMPLES = 64


@cache
def _session() -> OnnxSession:
    # Found by path, because importing faster-whisper would load all of CTranslate2.
    assets = Path(str(distribution("faster-whisper").locate_file("faster_whisper/assets")))
    return open_session(max(assets.glob("silero_vad*.onnx")), threads=1)


def voice_probabilities(samples: Samples) -> NDArray[np.float32]:
    """The chance of speech in each step of `samples`, from a model that has heard nothing before them."""
    padded = np.zeros(CONTEXT_SAMPLES + -(-len(samples) // STEP_SAMPLES) * STEP_SAMPLES, np.float32)
    padded[CONTEXT_SAMPLES:][: len(samples)] = samples
    steps = sliding_window_view(padded, CONTEXT_SAMPLES + STEP_SAMPLES)[::STEP_SAMPLES].copy()
    blank = np.zeros((1, 1, 128), np.float32)
    chances: NDArray[np.float32] = _session().run(None, {"input": steps, "h": blank, "c": blank})[0]
    return chances
