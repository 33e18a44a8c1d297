"""The ONNX graphs that describe a noise and a voice."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import gelu, normalize
from transformers import WhisperFeatureExtractor, WhisperModel

from ...models.errors import VoxcogError
from ...models.noise_source import CLIP_FRAMES, FAST_FILE, FILTERS_FILE, REFERENCE_FILE
from ...models.voiceprint import BANDS, WINDOW_FRAMES
from ..quantizing import write_int8
from ..sources import load_pinned

LAYERS = 3  # Whisper's first layers know more about background sound than its last.
VOICE_WIDTH = 256
SETTLING_FRAMES = 15


class _EarlyStates(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, mel: Any, weights: Any) -> Any:
        """The weighted mean and spread over time of each layer's states."""
        states = gelu(self.encoder.conv2(gelu(self.encoder.conv1(mel)))).transpose(1, 2)
        states = states + self.encoder.embed_positions.weight[: CLIP_FRAMES // 2].detach()
        pooled = []
        for layer in self.encoder.layers[:LAYERS]:
            states = layer(states, None, None)[0]
            mean = weights @ states[0]
            pooled += [mean, (weights @ (states[0] - mean) ** 2).sqrt()]
        return torch.cat(pooled)


class _Voice(torch.nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.lstm = torch.nn.LSTM(BANDS, VOICE_WIDTH, num_layers=3, batch_first=True)
        self.linear = torch.nn.Linear(VOICE_WIDTH, VOICE_WIDTH)

    def forward(self, mel: torch.Tensor) -> torch.Tensor:
        """The mean over time. Resemblyzer takes the last frame's, which is far less sure on one word."""
        states = self.lstm(mel)[0][:, SETTLING_FRAMES::4]
        return normalize(self.linear(states).relu(), dim=2).mean(dim=1)


def write_voice_encoder(weights: Path, path: Path) -> None:
    model, state = _Voice(), torch.load(weights, "cpu", weights_only=True)["model_state"]
    model.load_state_dict({name: state[name] for name in model.state_dict()})
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model,
            (torch.zeros(1, WINDOW_FRAMES, BANDS),),
            path,
            input_names=["mel"],
            output_names=["voice"],
            dynamic_axes={"mel": [0], "voice": [0]},
            dynamo=False,
        )


def write_describer(source: str, folder: Path) -> None:
    try:
        encoder = load_pinned(WhisperModel, source, attn_implementation="eager").encoder.float().eval()
    except OSError as error:
        raise VoxcogError(f"Could not load {source}: {error}") from error
    filters = WhisperFeatureExtractor().mel_filters.astype(np.float32)
    np.save(folder / FILTERS_FILE, filters)
    example = (torch.zeros(1, filters.shape[1], CLIP_FRAMES), torch.ones(CLIP_FRAMES // 2))
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _EarlyStates(encoder),
            example,
            folder / REFERENCE_FILE,
            input_names=["mel", "weights"],
            dynamo=False,
        )
    quantize(folder / REFERENCE_FILE, folder / FAST_FILE)


def quantize(reference: Path, fast: Path) -> None:
    """int8 for the matrix products and recurrent layers. What sees the spectrogram itself stays exact."""
    write_int8(reference, fast, ["LSTM", "MatMul"], exact=["/lstm/LSTM"])
