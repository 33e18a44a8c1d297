"""A cheaper encoder for the fast path, fitted to a site's unlabelled recordings."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from ....models.bundle import file_sha256
from ...noise.clips import NoiseClip
from .recordings import SiteRecording

RECIPE_VERSION = 2


@dataclass(frozen=True)
class Distillation:
    recordings: Sequence[SiteRecording]
    saving: float
    """The least share of the encoder's multiply-adds to take out."""
    gate_points: float
    """How many more errors in a hundred words the student may make than the undistilled encoder."""
    language: str = "en"
    """The recordings may be in this one and in the built-in ones."""
    noise: Sequence[NoiseClip] = ()

    def recipe(self) -> str:
        content = [(each.speaker, file_sha256(each.path)) for each in self.recordings]
        noise = [file_sha256(clip.path) for clip in self.noise]
        asked = content, noise, self.saving, self.gate_points, self.language, RECIPE_VERSION
        return hashlib.sha256(repr(asked).encode()).hexdigest()
