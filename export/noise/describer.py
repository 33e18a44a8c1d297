"""Whisper's first three layers as an ONNX graph. They know more about background sound than its last."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import gelu
from transformers import WhisperFeatureExtractor, WhisperModel

from ...models.errors import VoxcogError
from ...models.noise_source import CLIP_FRAMES, FAST_FILE, FILTERS_FILE, REFERENCE_FILE
from .speaker_turns import quantize

LAYERS = 3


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


def write_describer(source: str, folder: Path) -> None:
    try:
        encoder = WhisperModel.from_pretrained(source, attn_implementation="eager").encoder.float().eval()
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
