"""Whisper in torch as the device runs it: on the real length of the audio, with the padding memory."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import torch
from torch import Tensor
from torch.nn import functional

from ....models.whisper.network import HEAD_WIDTH, KEY_WIDTH, PaddingMemory
from ..weights import FIRST_FACTOR, Weights

Tensors = dict[str, Tensor]


def quick_arithmetic() -> torch.autocast:
    """bfloat16 products take half the time on a CPU that has them, and far longer on any other."""
    return torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))


@dataclass(frozen=True)
class Model:
    tensors: Tensors
    """Named as in `Weights`."""
    memory: PaddingMemory | None
    """None for the teacher, which gets the whole window."""
    watch: Callable[[str, Tensor, Tensor], None] = lambda name, inputs, outputs: None
    """Is shown every linear layer at work."""

    @classmethod
    def of(cls, weights: Weights, memory: PaddingMemory | None) -> Self:
        return cls({name: torch.from_numpy(array) for name, array in weights.arrays.items()}, memory)

    @property
    def weights(self) -> Weights:
        return Weights({name: tensor.detach().numpy() for name, tensor in self.tensors.items()})

    def changed(self, tensors: Tensors) -> Self:
        return replace(self, tensors=self.tensors | tensors)

    def encode(self, mel: Tensor) -> Tensor:
        """From [frames, bands] to [positions, width]."""
        frames = functional.gelu(functional.conv1d(mel.T, *self._pair("encoder.conv1"), padding=1))
        stream = functional.gelu(functional.conv1d(frames, *self._pair("encoder.conv2"), 2, padding=1)).T
        stream = (stream + self.tensors["encoder.embed_positions.weight"][: len(stream)]).contiguous()
        padding = self._padding(len(stream))
        for layer in self.weights.layers("encoder"):
            normed = self._norm(f"{layer}.self_attn_layer_norm", stream)
            stream = stream + self._attend(f"{layer}.self_attn", normed, normed, padding)
            stream = stream + self._feed_forward(layer, stream)
        return self._norm("encoder.layer_norm", stream)

    def decode(self, states: Tensor, tokens: Tensor) -> Tensor:
        """The decoder's last layer at each of `tokens`, as [tokens, width]."""
        stream = self.tensors["decoder.embed_tokens.weight"][tokens]
        stream = stream + self.tensors["decoder.embed_positions.weight"][: len(tokens)]
        padding = self._padding(len(states))
        for layer in self.weights.layers("decoder"):
            normed = self._norm(f"{layer}.self_attn_layer_norm", stream)
            stream = stream + self._attend(f"{layer}.self_attn", normed, normed, {}, causal=True)
            normed = self._norm(f"{layer}.encoder_attn_layer_norm", stream)
            stream = stream + self._attend(f"{layer}.encoder_attn", normed, states, padding)
            stream = stream + self._feed_forward(layer, stream)
        return self._norm("decoder.layer_norm", stream)

    def _padding(self, positions: int) -> Tensors:
        arrays = self.memory.after(positions) if self.memory else {}
        return {name: torch.from_numpy(array[0]) for name, array in arrays.items()}

    def _attend(
        self, name: str, asking: Tensor, source: Tensor, padding: Tensors, causal: bool = False
    ) -> Tensor:
        query = _by_head(self._linear(f"{name}.q_proj", asking))
        keys, values = (_by_head(self._linear(f"{name}.{role}_proj", source)) for role in "kv")
        bias = None
        if padding:
            stored = _by_head(padding[f"{name}.keys"], KEY_WIDTH)
            keys = torch.cat([keys, stored[..., :HEAD_WIDTH].to(keys.dtype)], dim=2)
            values = torch.cat([values, _by_head(padding[f"{name}.values"]).to(values.dtype)], dim=2)
            bias = functional.pad(stored[..., HEAD_WIDTH], (len(source), 0))[:, :, None]
        mixed = functional.scaled_dot_product_attention(query, keys, values, bias, is_causal=causal)
        return self._linear(f"{name}.out_proj", mixed[0].transpose(0, 1).flatten(1))

    def _feed_forward(self, layer: str, stream: Tensor) -> Tensor:
        normed = self._norm(f"{layer}.final_layer_norm", stream)
        return self._linear(f"{layer}.fc2", functional.gelu(self._linear(f"{layer}.fc1", normed)))

    def _linear(self, name: str, inputs: Tensor) -> Tensor:
        if (first := self.tensors.get(f"{name}.{FIRST_FACTOR}.weight")) is not None:
            inputs = functional.linear(inputs, first)
        outputs = functional.linear(inputs, *self._pair(name))
        self.watch(name, inputs, outputs)
        return outputs

    def _norm(self, name: str, stream: Tensor) -> Tensor:
        return functional.layer_norm(stream, stream.shape[-1:], *self._pair(name))

    def _pair(self, name: str) -> tuple[Tensor, Tensor | None]:
        return self.tensors[f"{name}.weight"], self.tensors.get(f"{name}.bias")


def _by_head(values: Tensor, width: int = HEAD_WIDTH) -> Tensor:
    return values.reshape(1, len(values), -1, width).transpose(1, 2)
