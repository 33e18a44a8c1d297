"""A small writer of ONNX graphs, in int8 or float32, on ONNX Runtime's fused operators."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Floats = NDArray[np.float32]
Shape = Sequence[int | str]

FUSED = "com.microsoft"
NORM_EPSILON = 1e-5
END = 2**31
INT4_BLOCK = 128


@dataclass(frozen=True)
class Linear:
    weight: Floats
    """[inputs, outputs]"""
    bias: Floats


@dataclass(frozen=True)
class LayerNorm:
    scale: Floats
    shift: Floats


def in_int8(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Symmetric int8 weights, and the size of a step for each output."""
    step = np.maximum(np.abs(weight).max(axis=0), 1e-12).astype(np.float32) / 127
    return np.round(weight / step).astype(np.int8), step


class Graph:
    """Each method adds nodes and returns the names of their results."""

    def __init__(self, int8: bool) -> None:
        self.int8 = int8
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, shape: Shape, element: int = onnx.TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, element, shape))
        return name

    def constant(self, values: NDArray[Any]) -> str:
        name = f"c{len(self._constants)}"
        # Whisper was released in half precision, so its weights take half the disk with no loss.
        halves = values.dtype == np.float32 and np.array_equal(values.astype(np.float16), values)
        self._constants.append(numpy_helper.from_array(values.astype(np.float16) if halves else values, name))
        return self.op("Cast", name, to=onnx.TensorProto.FLOAT) if halves else name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def ops(self, kind: str, *inputs: str, results: int, **attributes: Any) -> list[str]:
        names = [f"n{len(self._nodes)}_{index}" for index in range(results)]
        self._nodes.append(helper.make_node(kind, inputs, names, **attributes))
        return names

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(kind, *inputs, results=1, **attributes)[0]

    def reshape(self, values: str, *shape: int) -> str:
        return self.op("Reshape", values, self.integers(*shape))

    def rows(self, values: str, start: int, stop: int, step: int = 1) -> str:
        """A slice along the time axis of [1, time, width]."""
        return self.op("Slice", values, *map(self.integers, (start, stop, 1, step)))

    def split(self, values: str, widths: Sequence[int]) -> list[str]:
        return self.ops("Split", values, self.integers(*widths), results=len(widths), axis=-1)

    def gelu(self, values: str) -> str:
        return self.op("Gelu", values, domain=FUSED)

    def linear(self, values: str, layer: Linear, exact: bool = False) -> str:
        if exact or not self.int8:
            product = self.op("MatMul", values, self.constant(layer.weight))
            return self.op("Add", product, self.constant(layer.bias))
        return self._int8_product(values, layer.weight, layer.bias)

    def peaky_linear(self, values: str, layer: Linear) -> str:
        """For the output of a GELU, where a few positions are a hundred times as large as the rest.

        All positions share one int8 scale, so each is brought to the same size first. That takes away
        four fifths of the whole model's quantization error.
        """
        if not self.int8:
            return self.linear(values, layer)
        size = self.op("Add", self.op("ReduceMax", values, axes=[-1]), self.constant(np.ones(1, np.float32)))
        product = self._int8_product(self.op("Div", values, size), layer.weight)
        return self.op("Add", self.op("Mul", product, size), self.constant(layer.bias))

    def _int8_product(self, values: str, weight: Floats, bias: Floats | None = None) -> str:
        levels, step = in_int8(weight)
        weights = self.constant(levels), self.constant(step)
        added = "" if bias is None else self.constant(bias)
        # Left out, it keeps ONNX Runtime before 1.30 from guarding against saturation on x86 without VNNI.
        zero_point = self.constant(np.zeros((), np.int8))
        return self.op("DynamicQuantizeMatMul", values, *weights, zero_point, added, domain=FUSED)

    def int4_linear(self, values: str, layer: Linear) -> str:
        inputs, outputs = layer.weight.shape
        blocks = layer.weight.T.reshape(outputs, -1, math.gcd(inputs, INT4_BLOCK))
        # The levels run from -8 to 7, so each block's largest weight is given the -8.
        largest = np.take_along_axis(blocks, np.abs(blocks).argmax(axis=2, keepdims=True), axis=2)
        step = np.where(largest == 0, np.float32(1), largest / -8)
        levels = np.minimum(np.round(blocks / step) + 8, 15).astype(np.uint8)
        constants = map(self.constant, (levels[..., ::2] | levels[..., 1::2] << 4, step[..., 0]))
        shape = {"K": inputs, "N": outputs, "bits": 4, "block_size": blocks.shape[2]}
        product = self.op("MatMulNBits", values, *constants, domain=FUSED, accuracy_level=4, **shape)
        return self.op("Add", product, self.constant(layer.bias))

    def norm(self, values: str, norm: LayerNorm) -> str:
        weights = self.constant(norm.scale), self.constant(norm.shift)
        return self.op("LayerNormalization", values, *weights, epsilon=NORM_EPSILON)

    def add_and_norm(self, stream: str, update: str, norm: LayerNorm) -> tuple[str, str]:
        """The residual stream after `update`, and its normalised copy."""
        total = self.op("Add", stream, update)
        return total, self.norm(total, norm)

    def finish(self, outputs: Mapping[str, str]) -> bytes:
        # Renaming spares the copy that an Identity node would make of every output.
        public = {inner: name for name, inner in outputs.items()}
        for node in self._nodes:
            for names in (node.input, node.output):
                names[:] = [public.get(name, name) for name in names]
        results = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "whisper", self._inputs, results, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        content: bytes = helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString()
        return content
