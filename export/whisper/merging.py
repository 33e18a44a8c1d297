"""Merges neighbouring positions of the encoder that say nearly the same, so that later layers have fewer."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from onnx import TensorProto

from .graph import END, Graph
from .weights import Weights

Merges: TypeAlias = Mapping[int, float]
"""The share of the positions, up to a half, to merge away before a layer. Past the last lies the decoder."""


def default_merges(weights: Weights) -> Merges:
    """What the decoder sees is read again for every token. Merging any earlier costs words."""
    return {len(weights.layers("encoder")): 0.35}


def merge_alike(graph: Graph, stream: str, lengths: str, width: int, share: float) -> tuple[str, str]:
    """`stream` is [1, positions, width], and `lengths` [1, positions, 1] says how many each stands for.

    Only the pairs that start at an even place may merge. Whole runs would shorten the long vowels,
    which changes several times as many words.
    """
    (first, second), (first_length, second_length) = _pairs(graph, stream), _pairs(graph, lengths)
    apart = graph.op("Sub", second, first)
    pull = graph.op("Div", second_length, graph.op("Add", first_length, second_length))
    distance = graph.op("ReduceSumSquare", apart, axes=[-1])
    merged = _least(graph, graph.op("Mul", distance, graph.op("Mul", pull, first_length)), 2 * share)
    first = graph.op("Add", first, graph.op("Mul", apart, graph.op("Mul", pull, merged)))
    moved = graph.op("Mul", second_length, merged)
    both = graph.op("Add", first_length, moved), graph.op("Sub", second_length, moved)
    lengths = graph.op("Concat", *both, axis=-1)
    left = graph.op("Cast", graph.reshape(lengths, -1), to=TensorProto.BOOL)

    def kept(pairs: str, size: int) -> str:
        return graph.op("Compress", graph.reshape(pairs, 1, -1, size), left, axis=1)

    return kept(graph.op("Concat", first, second, axis=-1), width), kept(lengths, 1)


def _pairs(graph: Graph, values: str) -> tuple[str, str]:
    """An odd one out gets a partner of no length."""
    padded = graph.op("Pad", values, graph.integers(0, 0, 0, 0, 1, 0))
    return graph.rows(padded, 0, -1, 2), graph.rows(padded, 1, END, 2)


def _least(graph: Graph, costs: str, share: float) -> str:
    """1 for the lowest `share` of [1, pairs, 1], and 0 for the rest."""
    pairs = graph.op("Cast", graph.op("Shape", costs, start=1, end=2), to=TensorProto.FLOAT)
    count = graph.op("Ceil", graph.op("Mul", pairs, graph.constant(np.array([share], np.float32))))
    count = graph.op("Cast", count, to=TensorProto.INT64)
    lowest, _ = graph.ops("TopK", costs, count, results=2, axis=1, largest=0)
    chosen = graph.op("LessOrEqual", costs, graph.op("ReduceMax", lowest))
    return graph.op("Cast", chosen, to=TensorProto.FLOAT)
