"""A Whisper checkpoint's weights, arranged as the graphs want them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...models.whisper.network import HEAD_WIDTH
from .graph import Floats, Linear, Norm

SMOOTHING = 0.5  # How much of an activation's outliers moves into the weights (SmoothQuant's alpha).


@dataclass(frozen=True)
class Weights:
    """By their names in `transformers`, without the leading `model.`."""

    arrays: Mapping[str, Floats]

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

    def norm(self, name: str) -> Norm:
        return Norm(self.arrays[f"{name}.weight"], self.arrays[f"{name}.bias"])

    def smoothed(self, peaks: Mapping[str, Floats]) -> "Weights":
        """The same function, with each norm's loudest channels turned down and its readers' turned up.

        Activations share one int8 scale, so a few loud channels would leave no steps for the rest.
        `peaks` holds each norm's largest output for each channel.
        """
        arrays = dict(self.arrays)
        for norm, readers in self._readers().items():
            names = [f"{reader}.weight" for reader in readers]
            weight_peak = np.max([np.abs(arrays[name]).max(axis=0) for name in names], axis=0)
            factor = (peaks[norm] + 1e-3) ** SMOOTHING / (weight_peak + 1e-5) ** (1 - SMOOTHING)
            arrays |= {name: arrays[name] / factor for name in (f"{norm}.weight", f"{norm}.bias")}
            arrays |= {name: arrays[name] * factor for name in names}
        return Weights(arrays)

    def _readers(self) -> dict[str, list[str]]:
        readers = {}
        for layer in self.layers("encoder") + self.layers("decoder"):
            readers[f"{layer}.self_attn_layer_norm"] = [f"{layer}.self_attn.{role}_proj" for role in "qkv"]
            readers[f"{layer}.final_layer_norm"] = [f"{layer}.fc1"]
        for layer in self.layers("decoder"):
            readers[f"{layer}.encoder_attn_layer_norm"] = [f"{layer}.encoder_attn.q_proj"]
        return readers


def side_by_side(layers: Sequence[Linear]) -> Linear:
    return Linear(np.hstack([layer.weight for layer in layers]), np.hstack([layer.bias for layer in layers]))


def with_bias_channel(layer: Linear, value: float, scale: float = 1.0) -> Linear:
    """`layer` times `scale`, with one more output for each head, which is always `value`.

    A query's extra channel is 1 and a real key's is 0, so a padding key's own is added to its logit.
    That spares a bias tensor, with which ONNX Runtime would not use its fused attention.
    """
    ends = np.arange(HEAD_WIDTH, len(layer.bias) + 1, HEAD_WIDTH)
    return Linear(
        np.insert(layer.weight * scale, ends, 0, axis=1), np.insert(layer.bias * scale, ends, value)
    )
