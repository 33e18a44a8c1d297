"""Whisper in torch as the device runs it: on the real length of the audio, with the padding memory."""

from dataclasses import dataclass, field, replace
from math import ceil
from typing import NamedTuple, Self

import torch
from torch import Tensor
from torch.nn import functional

from ....models.whisper.network import HEAD_WIDTH, KEY_WIDTH, PaddingMemory
from ..merging import Merges
from ..weights import Weights

Tensors = dict[str, Tensor]


def quick_arithmetic() -> torch.autocast:
    """bfloat16 products take half the time on a CPU that has them, and far longer on any other."""
    return torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))


class Stretches(NamedTuple):
    """Rows that each stand for one position or more."""

    rows: Tensor
    lengths: Tensor

    def by_position(self) -> Tensor:
        return self.rows.repeat_interleave(self.lengths, dim=0)

    def merged(self, share: float) -> "Stretches":
        """As `merge_alike` does it in the graph."""
        odd = len(self.rows) % 2
        rows = functional.pad(self.rows, (0, 0, 0, odd)).unflatten(0, (-1, 2))
        lengths = functional.pad(self.lengths, (0, odd)).view(-1, 2)
        apart, pull = rows[:, 1] - rows[:, 0], lengths[:, 1] / lengths.sum(dim=1)
        costs = apart.detach().square().sum(dim=1) * pull * lengths[:, 0]
        merged = costs <= costs.kthvalue(ceil(2 * share * len(costs))).values
        rows = torch.stack([rows[:, 0] + apart * (pull * merged)[:, None], rows[:, 1]], dim=1)
        lengths = lengths + (lengths[:, 1] * merged).outer(torch.tensor([1, -1]))
        return Stretches(rows[lengths > 0], lengths[lengths > 0])


@dataclass(frozen=True)
class EncoderModel:
    tensors: Tensors
    """Named as in `Weights`."""
    memory: PaddingMemory | None
    """None for the teacher, which gets the whole window."""
    merges: Merges = field(default_factory=dict)

    @classmethod
    def of(cls, weights: Weights, memory: PaddingMemory | None) -> Self:
        return cls({name: torch.from_numpy(array) for name, array in weights.arrays.items()}, memory)

    @property
    def weights(self) -> Weights:
        return Weights({name: tensor.detach().numpy() for name, tensor in self.tensors.items()})

    def changed(self, tensors: Tensors) -> Self:
        return replace(self, tensors=self.tensors | tensors)

    def encode(self, mel: Tensor) -> Stretches:
        """`mel` is [frames, bands]."""
        frames = functional.gelu(functional.conv1d(mel.T, *self._pair("encoder.conv1"), padding=1))
        stream = functional.gelu(functional.conv1d(frames, *self._pair("encoder.conv2"), 2, padding=1)).T
        stream = (stream + self.tensors["encoder.embed_positions.weight"][: len(stream)]).contiguous()
        padding, lengths = self._padding(len(stream)), torch.ones(len(stream), dtype=torch.long)
        for index, layer in enumerate(self.weights.layers("encoder")):
            if index in self.merges:
                stream, lengths = Stretches(stream, lengths).merged(self.merges[index])
            normed = self._norm(f"{layer}.self_attn_layer_norm", stream)
            stream = stream + self._attend(f"{layer}.self_attn", normed, Stretches(normed, lengths), padding)
            stream = stream + self._feed_forward(layer, stream)
        return Stretches(self._norm("encoder.layer_norm", stream), lengths)

    def decode(self, states: Stretches, tokens: Tensor) -> Tensor:
        """The decoder's last layer at each of `tokens`, as [tokens, width]."""
        stream = self.tensors["decoder.embed_tokens.weight"][tokens]
        stream = stream + self.tensors["decoder.embed_positions.weight"][: len(tokens)]
        padding = self._padding(int(states.lengths.sum()))
        for layer in self.weights.layers("decoder"):
            normed = self._norm(f"{layer}.self_attn_layer_norm", stream)
            text = Stretches(normed, torch.ones_like(tokens))
            stream = stream + self._attend(f"{layer}.self_attn", normed, text, {}, causal=True)
            normed = self._norm(f"{layer}.encoder_attn_layer_norm", stream)
            stream = stream + self._attend(f"{layer}.encoder_attn", normed, states, padding)
            stream = stream + self._feed_forward(layer, stream)
        return self._norm("decoder.layer_norm", stream)

    def _padding(self, positions: int) -> Tensors:
        arrays = self.memory.after(positions) if self.memory else {}
        return {name: torch.from_numpy(array[0]) for name, array in arrays.items()}

    def _attend(
        self, name: str, asking: Tensor, source: Stretches, padding: Tensors, causal: bool = False
    ) -> Tensor:
        query = _by_head(self._linear(f"{name}.q_proj", asking))
        keys, values = (_by_head(self._linear(f"{name}.{role}_proj", source.rows)) for role in "kv")
        bias = None
        if padding:
            stored = _by_head(padding[f"{name}.keys"], KEY_WIDTH)
            keys = torch.cat([keys, stored[..., :HEAD_WIDTH].to(keys.dtype)], dim=2)
            values = torch.cat([values, _by_head(padding[f"{name}.values"]).to(values.dtype)], dim=2)
            own = source.lengths.log().expand(*stored.shape[:2], -1)
            bias = torch.cat([own, stored[..., HEAD_WIDTH]], dim=2)[:, :, None]
        mixed = functional.scaled_dot_product_attention(query, keys, values, bias, is_causal=causal)
        return self._linear(f"{name}.out_proj", mixed[0].transpose(0, 1).flatten(1))

    def _feed_forward(self, layer: str, stream: Tensor) -> Tensor:
        normed = self._norm(f"{layer}.final_layer_norm", stream)
        return self._linear(f"{layer}.fc2", functional.gelu(self._linear(f"{layer}.fc1", normed)))

    def _linear(self, name: str, inputs: Tensor) -> Tensor:
        return functional.linear(inputs, *self._pair(name))

    def _norm(self, name: str, stream: Tensor) -> Tensor:
        return functional.layer_norm(stream, stream.shape[-1:], *self._pair(name))

    def _pair(self, name: str) -> tuple[Tensor, Tensor | None]:
        return self.tensors[f"{name}.weight"], self.tensors.get(f"{name}.bias")


def _by_head(values: Tensor, width: int = HEAD_WIDTH) -> Tensor:
    return values.reshape(1, len(values), -1, width).transpose(1, 2)
