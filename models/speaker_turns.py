"""Who speaks when: pyannote's segmentation model, which tells up to three voices apart within 10 s."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .bundle import Part
from .paths import SelfTestError, TwoPaths
from .sessions import open_session
from .speech import Samples

PART_NAME = "speaker-turns"
FAST_FILE = "fast.onnx"
REFERENCE_FILE = "reference.onnx"
SELF_TEST_FILE = "self_test.npz"

WINDOW_SAMPLES = 160_000
STEP_SAMPLES = 270
VIEW_SAMPLES = 991  # What the first step sees.
LEAST_SAMPLES = 32_000  # On a word alone, it hears two people at once.
MOST_ERROR = 0.05  # Mean difference of the probabilities, between paths or between CPUs.

# The model's seven classes: nobody, each voice alone, and each pair.
_VOICES_OF_CLASS = np.array(
    [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1]], np.float32
)


class SpeakerTurns:
    def __init__(self, model: Path) -> None:
        self._session = open_session(model, threads=1)

    def activity(self, samples: Samples) -> NDArray[np.float32]:
        """The probability that each voice is speaking, as [steps, 3]. Step n is at n * `STEP_SAMPLES`."""
        centred = np.pad(samples, (VIEW_SAMPLES // 2, max(VIEW_SAMPLES, LEAST_SAMPLES - len(samples))))
        log_probabilities = self._session.run(None, {"input_values": centred[None, None]})[0][0]
        activity: NDArray[np.float32] = np.exp(log_probabilities) @ _VOICES_OF_CLASS
        return activity


def speaker_turns(part: Part) -> TwoPaths[SpeakerTurns]:
    return TwoPaths(partial(_load_fast, part), lambda: SpeakerTurns(part.file(REFERENCE_FILE)))


def _load_fast(part: Part) -> SpeakerTurns:
    model = SpeakerTurns(part.file(FAST_FILE))
    with np.load(part.file(SELF_TEST_FILE)) as case:
        if not np.abs(model.activity(case["samples"]) - case["activity"]).mean() <= MOST_ERROR:
            raise SelfTestError(part.name)
    return model
