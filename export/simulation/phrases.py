"""Synthetic speech that is kept between runs."""

import hashlib
import tempfile
from pathlib import Path

import numpy as np

from ...models.speech import Samples
from ..voices import speak

CACHE = Path(tempfile.gettempdir(), "voxcog-phrases")
TUNING_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
UNSEEN_VOICES = ("en_GB-cori-high", "en_US-kristin-medium")


def spoken(phrase: str, voice: str) -> Samples:
    CACHE.mkdir(exist_ok=True)
    path = CACHE / f"{hashlib.sha256(f'{voice} {phrase}'.encode()).hexdigest()[:20]}.npy"
    if not path.exists():
        np.save(path, speak(phrase, voice, slowness=1.1))
    samples: Samples = np.load(path)
    return samples
