"""Whisper's encoder and decoder as ONNX graphs. `models.whisper.network` feeds them."""

from collections.abc import Sequence

import numpy as np
from onnx import TensorProto

from ...models.whisper.network import HEAD_WIDTH, KEY_WIDTH, WINDOW_POSITIONS
from .graph import END, FUSED, Graph, Linear
from .merging import Merges, merge_alike
from .token_table import TokenTable
from .weights import Weights, side_by_side, with_bias_channel

QUERY_SCALE = HEAD_WIDTH**-0.5
_UNMERGED = np.ones((1, WINDOW_POSITIONS, 1), np.float32)


def encoder_graph(weights: Weights, int8: bool, merges: Merges) -> bytes:
    """From a spectrogram and the padding memory to the states and each decoder layer's keys and values."""
    graph = Graph(int8)
    stream = _stem(graph, weights)
    lengths = graph.op("Slice", graph.constant(_UNMERGED), *_as_long_as(graph, stream))
    layers = weights.layers("encoder")
    for index, layer in enumerate(layers):
        if index in merges:
            stream, lengths = merge_alike(graph, stream, lengths, weights.width, merges[index])
        normed = graph.norm(stream, weights.norm(f"{layer}.self_attn_layer_norm"))
        name = f"{layer}.self_attn"
        query = graph.linear(normed, _query(weights, name))
        keys, values = _keys_and_values(graph, weights, name, normed, lengths)
        mixed = graph.op(
            "MultiHeadAttention", query, keys, values, domain=FUSED, num_heads=weights.heads, scale=1.0
        )
        update = graph.linear(mixed, weights.linear(f"{name}.out_proj"))
        stream = graph.op("Add", *_feed_forward(graph, weights, layer, stream, update))
    states = graph.norm(stream, weights.norm("encoder.layer_norm"))
    if len(layers) in merges:
        states, lengths = merge_alike(graph, states, lengths, weights.width, merges[len(layers)])
    outputs = {"states": states, "lengths": lengths}
    for index, layer in enumerate(weights.layers("decoder")):
        keys, values = _keys_and_values(graph, weights, f"{layer}.encoder_attn", states, lengths)
        outputs[f"audio_keys_{index}"] = _by_head(graph, keys, weights.heads, KEY_WIDTH, (1, 2, 0))
        outputs[f"audio_values_{index}"] = _by_head(graph, values, weights.heads, HEAD_WIDTH, (1, 0, 2))
    return graph.finish(outputs)


def decoder_graph(
    weights: Weights,
    int8: bool,
    alignment_heads: Sequence[Sequence[int]],
    suppressed: Sequence[int],
    tokens: int,
) -> bytes:
    """Takes any number of new tokens, each with its own position and its own view of the earlier ones.

    Only the first `tokens` of the vocabulary are kept, which leaves out the timestamps.
    """
    graph = Graph(int8)
    table = TokenTable(graph, weights.arrays["decoder.embed_tokens.weight"][:tokens])
    stream = table.rows(graph.input("tokens", [1, "new"], TensorProto.INT64))
    positions = graph.input("positions", [1, "new"], TensorProto.INT64)
    update = graph.op("Gather", graph.constant(weights.arrays["decoder.embed_positions.weight"]), positions)
    view = graph.input("view", [1, 1, "new", "all"])
    caches: dict[str, str] = {}
    alignments = []
    for index, layer in enumerate(weights.layers("decoder")):
        stream, normed = graph.add_and_norm(stream, update, weights.norm(f"{layer}.self_attn_layer_norm"))
        update, *cache = _attend_to_text(graph, weights, index, normed, view)
        caches |= {f"next_keys_{index}": cache[0], f"next_values_{index}": cache[1]}
        stream, normed = graph.add_and_norm(stream, update, weights.norm(f"{layer}.encoder_attn_layer_norm"))
        update, attention = _attend_to_audio(graph, weights, index, normed)
        if heads := [head for head_layer, head in alignment_heads if head_layer == index]:
            alignments.append(graph.op("Gather", attention, graph.integers(*heads)))
        stream, update = _feed_forward(graph, weights, layer, stream, update)
    _, states = graph.add_and_norm(stream, update, weights.norm("decoder.layer_norm"))
    return graph.finish(
        {
            "log_probs": graph.op("LogSoftmax", table.logits(states, suppressed)),
            "states": states,
            "alignment": graph.op("Concat", *alignments, axis=0),
            **caches,
        }
    )


def _stem(graph: Graph, weights: Weights) -> str:
    """The two convolutions, as matrix products, with the positions added."""
    first = weights.linear("encoder.conv1")
    mel = graph.input("mel", [1, "frames", len(first.weight) // 3])
    # The first is small and sees the raw spectrogram, so it stays exact.
    frames = graph.gelu(graph.linear(_taps(graph, mel, stride=1), first, exact=True))
    stream = graph.gelu(graph.linear(_taps(graph, frames, stride=2), weights.linear("encoder.conv2")))
    table = graph.constant(weights.arrays["encoder.embed_positions.weight"][None])
    return graph.op("Add", stream, graph.op("Slice", table, *_as_long_as(graph, stream)))


def _as_long_as(graph: Graph, stream: str) -> tuple[str, str, str]:
    """The start, end and axis of a slice."""
    return graph.integers(0), graph.op("Shape", stream, start=1, end=2), graph.integers(1)


def _taps(graph: Graph, frames: str, stride: int) -> str:
    padded = graph.op("Pad", frames, graph.integers(0, 1, 0, 0, 1, 0))
    shifted = [graph.rows(padded, start, stop, stride) for start, stop in ((0, -2), (1, -1), (2, END))]
    return graph.op("Concat", *shifted, axis=-1)


def _query(weights: Weights, attention: str) -> Linear:
    return with_bias_channel(weights.linear(f"{attention}.q_proj"), 1.0, QUERY_SCALE)


def _keys_and_values(graph: Graph, weights: Weights, attention: str, source: str, lengths: str) -> list[str]:
    """Those of the real audio, followed by the padding memory's. A key weighs as much as it is long."""
    key_layer = with_bias_channel(weights.linear(f"{attention}.k_proj"), 0.0)
    keys = graph.linear(source, key_layer)
    channels = graph.constant(np.tile(np.eye(KEY_WIDTH, dtype=np.float32)[-1], weights.heads))
    keys = graph.op("Add", keys, graph.op("Mul", graph.op("Log", lengths), channels))
    values = graph.linear(source, weights.linear(f"{attention}.v_proj"))
    return [
        graph.op("Concat", own, graph.input(f"{attention}.{role}", [1, "clusters", width]), axis=1)
        for role, own, width in (("keys", keys, len(key_layer.bias)), ("values", values, weights.width))
    ]


def _by_head(graph: Graph, values: str, heads: int, width: int, order: tuple[int, ...]) -> str:
    return graph.op("Transpose", graph.reshape(values, -1, heads, width), perm=order)


def _feed_forward(graph: Graph, weights: Weights, layer: str, stream: str, update: str) -> tuple[str, str]:
    stream, normed = graph.add_and_norm(stream, update, weights.norm(f"{layer}.final_layer_norm"))
    hidden = graph.gelu(graph.linear(normed, weights.linear(f"{layer}.fc1")))
    return stream, graph.peaky_linear(hidden, weights.linear(f"{layer}.fc2"))


def _attend_to_text(graph: Graph, weights: Weights, index: int, normed: str, view: str) -> list[str]:
    name = f"decoder.layers.{index}.self_attn"
    projected = graph.linear(normed, side_by_side([weights.linear(f"{name}.{role}_proj") for role in "qkv"]))
    shape: list[int | str] = [1, weights.heads, "earlier", HEAD_WIDTH]
    cache = [graph.input(f"text_{role}_{index}", shape) for role in ("keys", "values")]
    inputs = (*graph.split(projected, [weights.width] * 3), "", "", view, *cache)
    mixed, *cache = graph.ops("MultiHeadAttention", *inputs, results=3, domain=FUSED, num_heads=weights.heads)
    return [graph.linear(mixed, weights.linear(f"{name}.out_proj")), *cache]


def _attend_to_audio(graph: Graph, weights: Weights, index: int, normed: str) -> tuple[str, str]:
    name = f"decoder.layers.{index}.encoder_attn"
    query = _by_head(graph, graph.linear(normed, _query(weights, name)), weights.heads, KEY_WIDTH, (1, 0, 2))
    keys = graph.input(f"audio_keys_{index}", [weights.heads, KEY_WIDTH, "heard"])
    values = graph.input(f"audio_values_{index}", [weights.heads, "heard", HEAD_WIDTH])
    attention = graph.op("Softmax", graph.op("MatMul", query, keys))
    mixed = graph.op("Transpose", graph.op("MatMul", attention, values), perm=(1, 0, 2))
    return graph.linear(
        graph.reshape(mixed, 1, -1, weights.width), weights.linear(f"{name}.out_proj")
    ), attention
