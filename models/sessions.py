"""ONNX Runtime sessions, set up one way for every model."""

import os
from pathlib import Path
from typing import Any, TypeAlias

OnnxSession: TypeAlias = Any
"""An `onnxruntime.InferenceSession`, which ships without types."""

MOST_THREADS = 4  # These models are too small to gain from more.


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count() -> int:
    """For each model: `VOXCOG_THREADS`, or one for each core."""
    chosen = os.environ.get("VOXCOG_THREADS", "")
    return max(1, int(chosen)) if chosen.isdecimal() else min(core_count(), MOST_THREADS)


def open_session(model: Path | bytes, threads: int | None = None) -> OnnxSession:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or thread_count()
    options.log_severity_level = 4  # Failures arrive as exceptions; a log line would tear the screen.
    # Each session has its own threads, which would otherwise spin while the next model works.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Long enough to span the gap between two operators, and too short to keep a core from other work.
    options.add_session_config_entry("session.intra_op.spin_duration_us", "100")
    # Without VNNI, x86 int8 sums saturate. This picks the exact kernel there, and changes nothing elsewhere.
    options.add_session_config_entry("session.x64quantprecision", "1")
    options.enable_cpu_mem_arena = False  # Each session would keep its own peak for good.
    options.enable_mem_pattern = False  # Input lengths vary, so a pattern is never used twice.
    options.enable_mem_reuse = False  # It holds each buffer until its last use, long after the first.
    # The fused add-and-normalise kernel takes eight times as long as the two that it replaces.
    slower = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], disabled_optimizers=slower)
