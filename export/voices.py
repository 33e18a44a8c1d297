"""Synthetic speech from Piper, for prompts, self-tests and simulated people."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig

from ..models.sessions import open_session
from ..models.speech import SAMPLE_RATE_HZ, Samples

DEFAULT_VOICE = "en_US-ljspeech-medium"
SENTENCE_GAP_S = 0.35


def speak(text: str, voice: str = DEFAULT_VOICE, slowness: float = 1.0) -> Samples:
    """`text` in a Piper voice, given by name or as an .onnx file. The same call gives the same samples."""
    model = _load(voice)
    # Piper's noise cannot be seeded, so it is switched off.
    style = SynthesisConfig(length_scale=slowness, noise_scale=0.0, noise_w_scale=0.0, volume=0.5)
    gap = np.zeros(round(SENTENCE_GAP_S * model.config.sample_rate), np.float32)
    stretches = [part for chunk in model.synthesize(text, style) for part in (gap, chunk.audio_float_array)]
    samples: Samples = soxr.resample(np.concatenate(stretches[1:]), model.config.sample_rate, SAMPLE_RATE_HZ)
    return samples


@cache
def _load(voice: str) -> Any:
    model, config = (Path(voice), Path(f"{voice}.json")) if voice.endswith(".onnx") else _download(voice)
    return PiperVoice(open_session(model), PiperConfig.from_dict(msgspec.json.decode(config.read_bytes())))


def _download(voice: str) -> tuple[Path, Path]:
    locale, speaker, quality = voice.split("-")
    stem = f"{locale.split('_')[0]}/{locale}/{speaker}/{quality}/{voice}.onnx"
    model, config = (Path(hf_hub_download("rhasspy/piper-voices", name)) for name in (stem, f"{stem}.json"))
    return model, config
