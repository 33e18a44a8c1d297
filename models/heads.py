"""Small networks on Whisper's states: one corrects a subtest's score, and one estimates a total."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from .bundle import Part
from .messages import Message
from .paths import SelfTestError, TwoPaths
from .sessions import OnnxSession, open_session

Floats = NDArray[np.float32]
Inputs = dict[str, Floats]

STRETCHES = 16
SELF_TEST_TOLERANCE = 0.05  # Of the largest output. Other CPUs round a few int8 steps differently.


def in_stretches(states: Floats) -> NDArray[np.float16]:
    """[time, width] averaged over `STRETCHES` equal parts, so a head costs the same for any answer."""
    edges = np.linspace(0, len(states), STRETCHES + 1)
    starts, stops = np.floor(edges[:-1]).astype(int), np.ceil(edges[1:]).astype(int)
    means = [states[start:stop].mean(axis=0) for start, stop in zip(starts, stops, strict=True)]
    return np.array(means, np.float16)


def run_head(session: OnnxSession, inputs: Inputs) -> Floats:
    """For one person. The estimate comes first, in the score's own unit, and then the hidden layer."""
    return np.asarray(session.run(None, inputs)[0], np.float32)


def head_paths(part: Part, name: str, reference_reason: Message | None = None) -> TwoPaths[OnnxSession]:
    return TwoPaths(
        partial(_load_fast, part, name),
        lambda: open_session(part.file(f"reference/{name}.onnx"), threads=1),
        reference_reason,
    )


def _load_fast(part: Part, name: str) -> OnnxSession:
    session = open_session(part.file(f"fast/{name}.onnx"), threads=1)
    with np.load(part.file(f"fast/{name}.npz")) as case:
        inputs = dict(case)
    expected = inputs.pop("expected")
    if not np.abs(run_head(session, inputs) - expected).max() <= SELF_TEST_TOLERANCE * np.abs(expected).max():
        raise SelfTestError(f"{part.name}/{name}")
    return session
