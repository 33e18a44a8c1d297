"""An offline spoken screening for cognitive impairment."""

import os

# onnxruntime reports usage and writes a device id unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

__version__ = "0.2.0"
