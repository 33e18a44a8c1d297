"""The table that turns tokens into the decoder's input, and its states into the logits of the next."""

from collections.abc import Sequence

import numpy as np
from onnx import TensorProto

from ...models.whisper.network import NEVER
from .graph import Floats, Graph, Linear, in_int8

RESCORED_TOKENS = 16


class TokenTable:
    def __init__(self, graph: Graph, table: Floats) -> None:
        """`table` is [tokens, width]."""
        self._graph = graph
        self._table = table
        if graph.int8:
            levels, steps = in_int8(table.T)
            self._levels, self._steps = graph.constant(levels.T), graph.constant(steps[:, None])
        else:
            self._levels = graph.constant(table)

    def rows(self, tokens: str) -> str:
        graph = self._graph
        rows = graph.op("Cast", graph.op("Gather", self._levels, tokens), to=TensorProto.FLOAT)
        return graph.op("Mul", rows, graph.op("Gather", self._steps, tokens)) if graph.int8 else rows

    def logits(self, states: str, suppressed: Sequence[int]) -> str:
        """The table outweighs all the decoder's layers, and reading it for each token is what takes time.

        So the fast graph reads a copy in four bits, and works out only the likeliest tokens in eight.
        """
        graph = self._graph
        bias = np.zeros(len(self._table), np.float32)
        bias[list(suppressed)] = NEVER
        if not graph.int8:
            logits = graph.op("Gemm", graph.reshape(states, -1, self._table.shape[1]), self._levels, transB=1)
            return graph.op("Add", logits, graph.constant(bias[None, None]))
        # What all tokens share would use up most of the four bits, and no softmax sees it.
        shared = self._table.mean(axis=0)
        rough = graph.int4_linear(states, Linear((self._table - shared).T, bias))
        _, likeliest = graph.ops("TopK", rough, graph.integers(RESCORED_TOKENS), results=2, sorted=0)
        rows = graph.op("Sub", self.rows(likeliest), graph.constant(shared))
        fine = graph.op("MatMul", rows, graph.op("Unsqueeze", states, graph.integers(-1)))
        return graph.op(
            "ScatterElements", rough, likeliest, graph.op("Squeeze", fine, graph.integers(-1)), axis=-1
        )
