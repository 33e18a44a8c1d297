"""Where a device keeps its things."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    """`VOXCOG_HOME`, or the user's data folder."""
    return Path(os.environ.get("VOXCOG_HOME") or platformdirs.user_data_path("voxcog", appauthor=False))


def default_bundle_folder() -> Path:
    return home_folder() / "bundle"
