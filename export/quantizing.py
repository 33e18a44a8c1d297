"""Turns a float32 ONNX graph that torch wrote into its int8 form."""

import logging
from collections.abc import Sequence
from pathlib import Path

from onnxruntime.quantization import quantize_dynamic


def write_int8(reference: Path, fast: Path, operators: Sequence[str], exact: Sequence[str] = ()) -> None:
    """The nodes named in `exact` stay in float32."""
    logging.disable(logging.WARNING)  # It advises a preprocessing that these graphs do not need.
    try:
        quantize_dynamic(reference, fast, list(operators), per_channel=True, nodes_to_exclude=list(exact))
    finally:
        logging.disable(logging.NOTSET)
