"""A Whisper checkpoint's weights, arranged as the graphs want them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ...models.whisper.network import HEAD_WIDTH
from .graph import Floats, LayerNorm, Linear


@dataclass(frozen=True)
class Weights:
    """By their names in `transformers`, without the leading `model.`."""

    arrays: Mapping[str, Floats]

    @classmethod
    def of(cls, checkpoint: Any) -> Self:
        return cls({name: tensor.numpy() for name, tensor in checkpoint.model.state_dict().items()})

    @property
    def width(self) -> int:
        return len(self.arrays["encoder.layer_norm.weight"])

    @property
    def heads(self) -> int:
        return self.width // HEAD_WIDTH

    def layers(self, side: str) -> list[str]:
        count = sum(name.startswith(side) and name.endswith("fc1.weight") for name in self.arrays)
        return [f"{side}.layers.{index}" for index in range(count)]

    def linear(self, name: str) -> Linear:
        weight = self.arrays[f"{name}.weight"]
        bias = self.arrays.get(f"{name}.bias", np.zeros(len(weight), np.float32))
        # A convolution's [outputs, inputs, taps] becomes a linear layer over its taps laid side by side.
        return Linear(np.ascontiguousarray(weight.T).reshape(-1, len(weight)), bias)

    def norm(self, name: str) -> LayerNorm:
        return LayerNorm(self.arrays[f"{name}.weight"], self.arrays[f"{name}.bias"])


def side_by_side(layers: Sequence[Linear]) -> Linear:
    return Linear(np.hstack([layer.weight for layer in layers]), np.hstack([layer.bias for layer in layers]))


def with_bias_channel(layer: Linear, value: float, scale: float = 1.0) -> Linear:
    """`layer` times `scale`, with one more output for each head, which is always `value`.

    A query's extra channel is 1, so a key's own is added to its logit.
    That spares a bias tensor, with which ONNX Runtime would not use its fused attention.
    """
    ends = np.arange(HEAD_WIDTH, len(layer.bias) + 1, HEAD_WIDTH)
    return Linear(
        np.insert(layer.weight * scale, ends, 0, axis=1), np.insert(layer.bias * scale, ends, value)
    )
