"""Writes a head as ONNX, in int8 and in float32, and checks both against torch."""

from pathlib import Path

import numpy as np
from torch import nn

from ...models.heads import Floats, Inputs, run_head
from ...models.sessions import open_session
from ..parts import ParityError
from ..whisper.graph import Graph, Linear
from .networks import COMPONENTS, Head, TotalHead, outputs_of

TOLERANCES = {"fast": 0.1, "reference": 1e-3}
"""The largest difference from torch, as a share of the spread of what the head learnt."""


def write_head(
    network: Head | TotalHead, inputs: Inputs, folder: Path, stem: str, name: str
) -> dict[str, float]:
    """`inputs` are the cohort's. Returns each path's largest difference from torch, in the score's unit."""
    expected = outputs_of(network, *inputs.values())[:, 0]
    people = [{key: values[at] for key, values in inputs.items()} for at in range(len(expected))]
    differences = {}
    for path, tolerance in TOLERANCES.items():
        graph = Graph(int8=path == "fast")
        first, second = (graph.input(key, values.shape[1:]) for key, values in inputs.items())
        if isinstance(network, Head):
            outputs = _head(graph, network, first, second)
        else:
            outputs = _total_head(graph, network, first, second)
        file = folder / path / f"{stem}.onnx"
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(graph.finish({"estimate": graph.reshape(outputs, -1)}))
        session = open_session(file, threads=1)
        difference = float(np.abs([run_head(session, one)[0] for one in people] - expected).max())
        if not difference <= tolerance * network.spread + 1e-4:
            raise ParityError(f"The {path} head for {name} differs from torch by {difference:.3g}.")
        differences[f"{name}, {path}"] = difference
        if path == "fast":
            # The cohort's average, since one person's states are personal data.
            case = {key: values.mean(axis=0) for key, values in inputs.items()}
            np.savez(file.with_suffix(".npz"), allow_pickle=False, expected=run_head(session, case), **case)
    return differences


def _head(graph: Graph, head: Head, states: str, rule: str) -> str:
    reduced = graph.linear(states, _weights(head.reduce), exact=True)
    projected = graph.linear(reduced, _weights(head.attend), exact=True)
    query, key, value = graph.split(projected, [COMPONENTS] * 3)
    scores = graph.op("Gemm", query, key, transB=1, alpha=COMPONENTS**-0.5)
    pooled = graph.op("ReduceMean", graph.op("MatMul", graph.op("Softmax", scores), value), axes=[0])
    norm = (graph.constant(_array(one)) for one in (head.norm.weight, head.norm.bias))
    widened = graph.linear(graph.op("LayerNormalization", pooled, *norm), _weights(head.widen_states))
    rule = graph.reshape(rule, 1, -1)
    standard = graph.linear(rule, _weights(head.standardise), exact=True)
    branches = graph.op(
        "Concat", widened, graph.linear(standard, _weights(head.widen_rule), exact=True), axis=1
    )
    hidden = graph.op("Relu", graph.linear(graph.op("Relu", branches), _weights(head.fuse)))
    estimate = _regress(graph, head, hidden)
    if head.from_rule:
        estimate = graph.op("Add", estimate, graph.rows(rule, 0, 1))
    return graph.op("Concat", estimate, hidden, axis=1)


def _total_head(graph: Graph, head: TotalHead, outputs: str, given: str) -> str:
    centred = graph.op("Sub", outputs, graph.constant(_array(head.middle)))
    gain = graph.op("Mul", graph.constant(_array(head.gain)), graph.reshape(given, -1, 1))
    known = graph.reshape(graph.op("Mul", centred, gain), 1, -1)
    joined = graph.op("Concat", known, graph.reshape(given, 1, -1), axis=1)
    return _regress(graph, head, graph.op("Relu", graph.linear(joined, _weights(head.mix))))


def _regress(graph: Graph, head: Head | TotalHead, hidden: str) -> str:
    layer, spread, centre = _weights(head.regress), np.float32(head.spread), np.float32(head.centre)
    return graph.linear(hidden, Linear(layer.weight * spread, layer.bias * spread + centre), exact=True)


def _weights(layer: nn.Linear) -> Linear:
    return Linear(_array(layer.weight).T.copy(), _array(layer.bias))


def _array(tensor: nn.Parameter) -> Floats:
    return np.asarray(tensor.detach(), np.float32)
