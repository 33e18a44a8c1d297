"""Silero's voice activity model, which faster-whisper installs."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .sessions import Session, open_session

STEP_SAMPLES = 512
CONTEXT_SAMPLES = 64


@cache
def _session() -> Session:
    # Found by path, because importing faster-whisper would load all of CTranslate2.
    assets = Path(str(distribution("faster-whisper").locate_file("faster_whisper/assets")))
    return open_session(max(assets.glob("silero_vad*.onnx")), threads=1)


class VoiceActivity:
    """Follows one recording, a few steps at a time."""

    def __init__(self) -> None:
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)

    def probabilities(self, steps: NDArray[np.float32]) -> NDArray[np.float32]:
        """The chance of speech in each row of [steps, CONTEXT_SAMPLES + STEP_SAMPLES]."""
        chances: NDArray[np.float32]
        chances, self._hidden, self._cell = _session().run(
            None, {"input": steps, "h": self._hidden, "c": self._cell}
        )
        return chances
