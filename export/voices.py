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
from piper import PiperConfig, PiperVoice, SynthesisConfig

from ..device.hearing.audio.conversion import resample
from ..device.hearing.audio.files import read_audio
from ..models.bundle import Source
from ..models.errors import VoxcogError
from ..models.sessions import open_session
from ..models.speech import Samples
from .sources import PINNED, PIPER_VOICES, UNCHECKED, fetch_file

DEFAULT_VOICE = "en_US-ljspeech-medium"
DEFAULT_VOICES = {"en": DEFAULT_VOICE, "de": "de_DE-eva_k-x_low"}
_LIBRIVOX = "Bryce Beattie, from public-domain recordings by LibriVox's readers"
_M_AILABS = "Michael Hansen, from the M-AILABS Speech Dataset (Copyright (c) 2017-2019 its original creators)"
OPEN_VOICES = {
    DEFAULT_VOICE: "Bryce Beattie, from the public-domain LJ Speech Dataset of Keith Ito and Linda Johnson",
    "en_US-john-medium": _LIBRIVOX,
    "en_US-kristin-medium": _LIBRIVOX,
    "en_US-norman-medium": _LIBRIVOX,
    "en_GB-cori-high": _LIBRIVOX,
    "de_DE-eva_k-x_low": _M_AILABS,
    "de_DE-ramona-low": _M_AILABS,
}
"""Those whose recordings allow any use, and their makers. Most others are tuned from a non-commercial one."""
PIPER_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")
ESPEAK = "espeak-ng"
ESPEAK_WORDS_PER_MINUTE = 150
SENTENCE_GAP_S = 0.35
CHOICES = f"{', '.join(OPEN_VOICES)}, {ESPEAK}, or the .onnx file of a Piper voice that you may use"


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
    if not is_usable(voice):
        raise VoiceError(f"The terms of {voice} are not known to allow every use. Give --voice: {CHOICES}.")
    return voice


def is_usable(voice: str) -> bool:
    """A file is the site's own choice. By name, only a voice that anyone may use for anything is fetched."""
    return voice in OPEN_VOICES or not PIPER_NAME.fullmatch(voice)


def voice_sources(voice: str = DEFAULT_VOICE) -> tuple[Source, ...]:
    """For the facts of a part that holds speech in `voice`."""
    if voice in OPEN_VOICES:
        collection = PINNED[PIPER_VOICES]
        return Source(voice, collection.revision, "any use", OPEN_VOICES[voice]), collection
    if voice.startswith(f"{ESPEAK}:"):
        return (Source(voice, "", "any use: the program is GPL, and its speech is not", "eSpeak NG"),)
    return (Source(Path(voice).name, "", UNCHECKED),)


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
    if not (named := PIPER_NAME.fullmatch(voice)):
        raise VoiceError(f"{voice!r} is not a voice. Expected {CHOICES}.")
    folder = f"{named[2]}/{named[1]}/{named[3]}/{named[4]}"
    try:
        # These allow any use only if they were not tuned from another voice, which their card says.
        if OPEN_VOICES.get(voice) == _M_AILABS:
            card = fetch_file(PIPER_VOICES, f"{folder}/MODEL_CARD").read_text(encoding="utf-8")
            if "from scratch" not in card.lower():
                raise VoiceError(f"By its card, {voice} derives from another voice. Give --voice: {CHOICES}.")
        model, config = (fetch_file(PIPER_VOICES, f"{folder}/{voice}.{end}") for end in ("onnx", "onnx.json"))
    except OSError as error:
        raise VoiceError(
            f"The voice {voice} could not be downloaded ({type(error).__name__}). Check the "
            f"connection, or give --voice: {CHOICES}."
        ) from error
    return model, config
