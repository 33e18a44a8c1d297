"""Exports the model that tells the person's voice from another."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...models.bundle import Part, PartFacts, file_sha256
from ...models.errors import VoxcogError
from ...models.speech import SAMPLE_RATE_HZ
from ...models.voiceprint import (
    BANDS,
    FAST_FILE,
    FILTERS_FILE,
    LEAST_COSINE,
    PART_NAME,
    REFERENCE_FILE,
    SELF_TEST_FILE,
    VoiceEncoder,
)
from ...models.whisper.spectrogram import WINDOW_SAMPLES
from ..parts import ParityError, ensure_part
from ..sources import PINNED
from ..voices import speak, voice_sources

PACKAGE = PINNED["resemblyzer"]
SOURCE = f"{PACKAGE.name}=={PACKAGE.revision}"
WEIGHTS_SHA256 = "39373b86598fa3da9fcddee6142382efe09777e8d37dc9c0561f41f0070f134e"
RECIPE_VERSION = 1


def export_voiceprint(bundle_folder: Path) -> Part:
    return ensure_part(bundle_folder, PART_NAME, f"{SOURCE} v{RECIPE_VERSION}", _build)


def _build(folder: Path) -> PartFacts:
    from librosa.filters import mel

    from .graphs import quantize, write_voice_encoder

    with TemporaryDirectory() as package:
        write_voice_encoder(_download(Path(package)), folder / REFERENCE_FILE)
        shutil.copy(next(Path(package).glob("*.dist-info/LICENSE")), folder)
    quantize(folder / REFERENCE_FILE, folder / FAST_FILE)
    np.save(folder / FILTERS_FILE, mel(sr=SAMPLE_RATE_HZ, n_fft=WINDOW_SAMPLES, n_mels=BANDS).T)
    samples = speak("It is Tuesday.")
    reference, fast = (
        VoiceEncoder(folder / name, folder / FILTERS_FILE).prints([samples])[0]
        for name in (REFERENCE_FILE, FAST_FILE)
    )
    if not (cosine := float(reference @ fast)) >= LEAST_COSINE:
        raise ParityError(f"The int8 voice model has a cosine of {cosine:.3f} (at least {LEAST_COSINE}).")
    np.savez(folder / SELF_TEST_FILE, samples=samples, print=fast)
    return PartFacts(source=SOURCE, sources=(PACKAGE, *voice_sources()), parity={"fast_cosine": cosine})


def _download(folder: Path) -> Path:
    """Its makers publish the weights in their package, whose own dependencies need a C compiler."""
    install = (sys.executable, "-m", "pip", "install", SOURCE, "--no-deps", "--only-binary=:all:")
    done = subprocess.run([*install, f"--target={folder}"], capture_output=True, text=True)
    if done.returncode:
        raise VoxcogError(f"Could not download {SOURCE}: {done.stderr.strip()}")
    weights = folder / "resemblyzer" / "pretrained.pt"
    if file_sha256(weights) != WEIGHTS_SHA256:
        raise VoxcogError(f"The weights that came with {SOURCE} are not the published ones.")
    return weights
