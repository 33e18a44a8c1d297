"""Synthetic speech for prompts, self-tests and simulated people."""

import re
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig

from ..device.hearing.audio.conversion import resample
from ..device.hearing.audio.files import read_audio
from ..models.errors import VoxcogError
from ..models.sessions import open_session
from ..models.speech import Samples

DEFAULT_VOICE = "en_US-ljspeech-medium"
DEFAULT_VOICES = {"en": DEFAULT_VOICE, "de": "de_DE-thorsten-medium"}
ESPEAK = "espeak-ng"
ESPEAK_WORDS_PER_MINUTE = 150
SENTENCE_GAP_S = 0.35
CHOICES = f"a Piper voice such as {DEFAULT_VOICE}, a Piper .onnx file, or {ESPEAK}"


class VoiceError(VoxcogError):
    """A voice is unknown, or cannot be had."""


def voice_for(language: str, chosen: str | None = None) -> str:
    """The name that `speak` takes for the voice that was chosen for `language`, or for its default."""
    if chosen == ESPEAK:
        return f"{ESPEAK}:{language}"
    if not (voice := chosen or DEFAULT_VOICES.get(language)):
        raise VoiceError(f"There is no default voice for {language!r}. Give --voice: {CHOICES}.")
    if (named := re.match(r"([a-z]{2})_[A-Z]{2}-", Path(voice).name)) and named[1] != language:
        raise VoiceError(f"The voice {voice} does not speak {language!r}.")
    return voice


def speak(text: str, voice: str = DEFAULT_VOICE, slowness: float = 1.0) -> Samples:
    """`text` in a Piper voice, by name or as an .onnx file, or in one such as "espeak-ng:de".

    The same call gives the same samples.
    """
    if voice.startswith(f"{ESPEAK}:"):
        return _espeak(text, voice.removeprefix(f"{ESPEAK}:"), slowness)
    model = _load(voice)
    # Piper's noise cannot be seeded, so it is switched off.
    style = SynthesisConfig(length_scale=slowness, noise_scale=0.0, noise_w_scale=0.0, volume=0.5)
    gap = np.zeros(round(SENTENCE_GAP_S * model.config.sample_rate), np.float32)
    stretches = [part for chunk in model.synthesize(text, style) for part in (gap, chunk.audio_float_array)]
    return resample(np.concatenate(stretches[1:]), model.config.sample_rate)


def _espeak(text: str, voice: str, slowness: float) -> Samples:
    if not shutil.which(ESPEAK):
        raise VoiceError(f"{ESPEAK} is not installed. On Debian: sudo apt install {ESPEAK}")
    with tempfile.TemporaryDirectory() as folder:
        path, rate = Path(folder, "speech.wav"), round(ESPEAK_WORDS_PER_MINUTE / slowness)
        command = [ESPEAK, "--stdin", "-b", "1", "-a", "60", "-v", voice, "-s", str(rate), "-w", str(path)]
        if (done := subprocess.run(command, input=text.encode(), capture_output=True)).returncode:
            raise VoiceError(f"{ESPEAK} cannot speak {voice!r}: {done.stderr.decode().strip()}")
        return read_audio(path)


@cache
def _load(voice: str) -> Any:
    model, config = (Path(voice), Path(f"{voice}.json")) if voice.endswith(".onnx") else _download(voice)
    if not (model.is_file() and config.is_file()):
        raise VoiceError(f"A Piper voice is two files, {model} and {config}, and they are not both there.")
    return PiperVoice(open_session(model), PiperConfig.from_dict(msgspec.json.decode(config.read_bytes())))


def _download(voice: str) -> tuple[Path, Path]:
    if not (named := re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", voice)):
        raise VoiceError(f"{voice!r} is not a voice. Expected {CHOICES}.")
    stem = f"{named[2]}/{named[1]}/{named[3]}/{named[4]}/{voice}.onnx"
    try:
        model, config = (hf_hub_download("rhasspy/piper-voices", name) for name in (stem, f"{stem}.json"))
    except OSError as error:
        raise VoiceError(
            f"The voice {voice} could not be downloaded ({type(error).__name__}). Check its name and the "
            f"connection, or give --voice: {CHOICES}."
        ) from error
    return Path(model), Path(config)
