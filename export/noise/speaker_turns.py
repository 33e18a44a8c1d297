"""Exports the model that notices two voices at once."""

import shutil
from pathlib import Path

import numpy as np

from ...models.bundle import Part, PartFacts
from ...models.errors import VoxcogError
from ...models.speaker_turns import (
    FAST_FILE,
    MOST_ERROR,
    PART_NAME,
    REFERENCE_FILE,
    SELF_TEST_FILE,
    SpeakerTurns,
)
from ..parts import ParityError, ensure_part
from ..sources import PINNED, fetch_file
from ..voices import speak, voice_sources

SOURCE = "onnx-community/pyannote-segmentation-3.0"
RECIPE_VERSION = 1


def export_speaker_turns(bundle_folder: Path) -> Part:
    return ensure_part(bundle_folder, PART_NAME, f"{SOURCE} v{RECIPE_VERSION}", _build)


def _build(folder: Path) -> PartFacts:
    from .graphs import quantize

    try:
        shutil.copyfile(fetch_file(SOURCE, "onnx/model.onnx"), folder / REFERENCE_FILE)
    except OSError as error:
        raise VoxcogError(f"Could not download {SOURCE}: {error}") from error
    quantize(folder / REFERENCE_FILE, folder / FAST_FILE)
    samples = speak("It is Tuesday. No, Wednesday.")
    reference, fast = (SpeakerTurns(folder / name).activity(samples) for name in (REFERENCE_FILE, FAST_FILE))
    gap = float(np.abs(reference - fast).mean())
    if not gap <= MOST_ERROR:
        raise ParityError(f"The int8 speaker model is off by {gap:.3f} (at most {MOST_ERROR}).")
    np.savez(folder / SELF_TEST_FILE, samples=samples, activity=fast)
    return PartFacts(
        source=SOURCE, sources=(PINNED[SOURCE], *voice_sources()), parity={"mean_probability_error": gap}
    )
